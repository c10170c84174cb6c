"""Read a table as people really save it. The reader is sure, or it raises a doubt.

`delimited`, `workbook` and `parquet` find the cells; `header`, `body` and `totals` find the rows of
data; `cells` turns each column into numbers, dates or categories. `reading` calls them in that order.
"""

from .options import ReadOptions
from .reading import Table, open_table, read_table, require_numbers

__all__ = ["ReadOptions", "Table", "open_table", "read_table", "require_numbers"]

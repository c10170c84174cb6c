"""Read a table as people really save it: `grid` finds the cells, `layout` the header and the
data rows, and `cells` turns each column into numbers, dates or categories."""

from .grid import sheet_names
from .reading import ReadOptions, Table, read_table

__all__ = ["ReadOptions", "Table", "read_table", "sheet_names"]

"""Read a table as people really save it. The reader is sure, or it raises a doubt.

`reading` takes a file through these steps. A clean CSV skips the first three, by way of `clean`.

1. Cells: `delimited` (with `separators`), `workbook` (with `stray_cells`) or `parquet` makes a `grid`,
   which `sideways` may turn.
2. Header: `header` finds it by the `shape` of the rows, and `names` makes the columns' names of it.
3. Rows: `body` and `interruptions` give each of the others one of the `roles`.
4. Values: `cells` reads each column as `numbers` (with `units`), `dates` or categories.
5. Totals: `totals` finds them by the arithmetic in `summaries`. If there are any, step 4 runs again.

Every step obeys `options`, and writes its notes and doubts there. The words it knows are in `vocabulary`.
"""

from .options import ReadOptions
from .reading import Table, open_table, read_table, require_numbers

__all__ = ["ReadOptions", "Table", "open_table", "read_table", "require_numbers"]

"""How a notebook gets the vectors that are on the page."""

import io
import json

import numpy as np

from core.embeddings.vectors import Vectors
from core.i18n import _

from ..frame.notebook import Cell
from ..widgets.literal import in_markdown

MOST_INSIDE = 5_000  # numbers; more go into files beside the notebook


def array_file(array: np.ndarray) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


def json_file(value: object) -> bytes:
    return json.dumps(value).encode()


def vectors_cell(space: Vectors) -> tuple[Cell, dict[str, bytes]]:
    """A cell that defines `words`, `W` and `row`, and the files that it reads."""
    about = _("The vectors: `W` has a row of numbers for each of the `words`.")
    if space.credit:
        about = _("{first} {second}", first=about, second=in_markdown(space.credit.sentence))
    files = {}
    if space.matrix.size <= MOST_INSIDE:
        code = f"words = {list(space.words)!r}\nW = np.array({space.matrix.tolist()!r}, np.float32)"
    else:
        with np.errstate(over="ignore"):
            halved = space.matrix.astype(np.float16)
        matrix = halved if np.array_equal(halved, space.matrix) else space.matrix
        files = {"words.json": json_file(list(space.words)), "vectors.npy": array_file(matrix)}
        code = 'words = json.loads(Path("words.json").read_text())\n'
        code += 'W = np.load("vectors.npy").astype(np.float32)'
    imports = "import json\nfrom pathlib import Path\n\nimport numpy as np\nimport plotly.graph_objects as go"
    return Cell(
        about, f"{imports}\n\n{code}\nrow = {{word: i for i, word in enumerate(words)}}\nW.shape"
    ), files

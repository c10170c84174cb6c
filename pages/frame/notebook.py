"""A Jupyter notebook that stands alone. Users' text enters it only as Python literals, through `repr`."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from core.i18n import _, translate

from ..widgets.listing import textbook_source

PACKAGES = "`numpy torch plotly pandas scikit-learn`"


@dataclass(frozen=True)
class Cell:
    about: str  # our own words, in Markdown
    code: str


@dataclass(frozen=True)
class Notebook:
    """Its code sets `results`, a dictionary of the lab's facts, which tests compare with the page's."""

    title: str
    cells: Sequence[Cell]
    exercises: tuple[str, str]
    files: Mapping[str, bytes] = field(default_factory=dict)  # data and weights, by names of our choosing

    def download(self, stem: str) -> tuple[str, bytes]:
        """A file's name and content: the notebook, or a zip of it and its files."""
        if not self.files:
            return f"{stem}.ipynb", self.as_json().encode()
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in {f"{stem}.ipynb": self.as_json().encode(), **self.files}.items():
                archive.writestr(name, content)
        return f"{stem}.zip", buffer.getvalue()

    def as_json(self) -> str:
        from nbformat import v4, writes

        opening = [
            f"# {translate(self.title)}",
            _(
                "This notebook redoes a view of Chalklab. Run it in Colab, or install {packages}.",
                packages=PACKAGES,
            ),
        ]
        if self.files:
            opening.append(
                _("Keep it beside {files}; in Colab, upload them first.", files=", ".join(self.files))
            )
        cells = [v4.new_markdown_cell("\n\n".join(opening))]
        for cell in self.cells:
            cells += [v4.new_markdown_cell(str(translate(cell.about))), v4.new_code_cell(cell.code.strip())]
        for number, exercise in enumerate(self.exercises, start=1):
            text = _("**Exercise {number}.** {exercise}", number=number, exercise=exercise)
            cells += [v4.new_markdown_cell(str(text)), v4.new_code_cell("")]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        return writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}))


def textbook_cell(module: str) -> Cell:
    """A whole file of the textbook, such as "least_squares"."""
    return Cell(
        _("The textbook's `{module}.py`, as Chalklab has it.", module=module), textbook_source(module)
    )


def keywords(**values: object) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in values.items() if value is not None)

"""Keep the catalogues in step with the code and the lessons.

python -m scripts.translations          add new messages to each catalogue, and drop those no longer used
python -m scripts.translations --check  list what is missing, stale or wrongly filled in
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message, pofile

from core.i18n import CATALOGUES, LANGUAGES
from core.machine import ASSETS
from pages.lessons.lesson import BLANK
from pages.lessons.reading import read_lesson

ROOT = ASSETS.parent
TRANSLATED = [code for code in LANGUAGES if code != "en"]


def template() -> Catalog:
    """Every message of the code and the bundled lessons."""
    catalogue = Catalog()
    for path in [ROOT / "app.py", *sorted(ROOT.glob("core/**/*.py")), *sorted(ROOT.glob("pages/**/*.py"))]:
        for text, context in _messages_in(path):
            catalogue.add(text, locations=[(path.relative_to(ROOT).as_posix(), 0)], context=context)
    for path in sorted(ASSETS.glob("lessons/**/*.toml")):
        lesson = read_lesson(path.read_bytes(), path.name)
        for words in [lesson.title, *(words for step in lesson.steps for words in (step.say, *step.choices))]:
            catalogue.add(
                words.original, locations=[(path.relative_to(ROOT).as_posix(), 0)], context="lesson"
            )
    return catalogue


def _messages_in(path: Path) -> Iterator[tuple[str | tuple[str, str], str | None]]:
    """Each with its context. Babel's own extractor overlooks calls inside f-strings before Python 3.12."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call.func, call.args:
            case ast.Name(id="_"), [ast.Constant(value=str(text))]:
                yield text, None
            case ast.Name(id="ngettext"), [ast.Constant(value=str(one)), ast.Constant(value=str(many)), _]:
                yield (one, many), None
            case ast.Name(id="pgettext"), [ast.Constant(value=str(context)), ast.Constant(value=str(text))]:
                yield text, context
            case ast.Name(id="_" | "ngettext" | "pgettext"), _:
                raise ValueError(f"{path}, line {call.lineno}: a message must be written out in the call")


def read(code: str) -> Catalog:
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return pofile.read_po(file, locale=code)


def write(code: str, catalogue: Catalog) -> None:
    catalogue.project, catalogue.header_comment = "Chalklab", "# Model-written. See docs/translating.md."
    catalogue.version, catalogue.fuzzy = "", False
    catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = ""
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}  # Babel's guesses; `problems` checks fields
    with (CATALOGUES / f"{code}.po").open("wb") as file:
        pofile.write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)


def update(code: str, wanted: Catalog) -> None:
    catalogue = read(code) if (CATALOGUES / f"{code}.po").exists() else Catalog(locale=code)
    catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    write(code, catalogue)


def problems(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    for message in filter(lambda message: message.id, wanted):
        found = catalogue.get(message.id, message.context)
        texts = _forms(found.string) if found and found.id == message.id and not found.fuzzy else ()
        if not texts or not all(texts):
            yield f"missing: {message.id}"
        elif any(_fields(text, message) != _fields(_forms(message.id)[-1], message) for text in texts):
            yield f"other fields: {message.id}"
    for message in catalogue:
        if message.id and wanted.get(message.id, message.context) is None:
            yield f"stale: {message.id}"


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ())


def _fields(text: str, message: Message) -> set[tuple[str, str]] | None:
    """Each field with its format."""
    if message.context == "lesson":
        return set(BLANK.findall(text))
    try:
        return {
            (name, spec or "") for _words, name, spec, _how in Formatter().parse(text) if name is not None
        }
    except ValueError:
        return None


def main() -> int:
    wanted = template()
    if "--check" not in sys.argv:
        for code in TRANSLATED:
            update(code, wanted)
    found = [f"{code}: {problem}" for code in TRANSLATED for problem in problems(read(code), wanted)]
    print(*found, f"{len(wanted):,} messages, {len(found):,} problems", sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())

import pytest
from babel.messages import Catalog

from scripts.translations import TRANSLATED, problems, read, template


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated_with_its_fields(code):
    assert list(problems(read(code), template())) == []


def test_the_check_finds_each_kind_of_fault():
    wanted, catalogue = Catalog(), Catalog(locale="ja")
    for text in ("Right {a}", "Absent", "Empty", "Unsure", "Renamed {a}", "Reformatted {a:,}"):
        wanted.add(text)
    for text, translation in {"Right {a}": "{a}", "Empty": "", "Renamed {a}": "{b}", "Gone": "x"}.items():
        catalogue.add(text, translation)
    catalogue.add("Unsure", "x", flags=["fuzzy"])
    catalogue.add("Reformatted {a:,}", "{a}")
    assert list(problems(catalogue, wanted)) == [
        "missing: Absent",
        "missing: Empty",
        "missing: Unsure",
        "other fields: Renamed {a}",
        "other fields: Reformatted {a:,}",
        "stale: Gone",
    ]

from pathlib import Path

import pytest

from pages.regression.table_store import table_of

from .driver import Tab

CASES = Path(__file__).parent.parent / "cases"
LINE = ("line.csv", b"x,y\n1,3\n2,5\n3,7\n4,9\n")


def case(name):
    return name, (CASES / name).read_bytes()


def own(*file):
    return Tab("regression", view="result", data="own").upload(file)


def rows(tab):
    return len(table_of(tab.state.table).frame)


def test_a_doubt_is_settled_by_one_click_and_stays_settled():
    tab = own(*case("autosum.csv"))
    assert "Row 7, “17 | 298”, was left out" in tab.text
    assert "on 5 of the 5 rows" in tab.text
    tab = tab.click("Keep as data").reload()
    assert "was left out" not in tab.text
    assert rows(tab) == 6


def test_the_target_and_what_was_left_out_are_named():
    tab = own(*case("codes.csv"))
    assert "“fare” is predicted from 1 column, on 16 of the 16 rows of “codes.csv”." in tab.text
    assert "Left out: “ticket”" in tab.text
    next(box for box in tab.app.main.selectbox if box.label == "Target").select("age")
    assert "“age” is predicted" in tab.run().text


def test_a_refusal_says_which_data_is_in_use_and_goes_with_its_cause():
    tab = own(*case("records.json"))
    assert "JSON" in tab.errors and "generated data" in tab.errors
    assert not tab.workspace.rows()
    assert not tab.upload(LINE).errors
    assert "still of “line.csv”" in tab.upload(case("tiny.arff")).errors
    assert not tab.set(view="derivation").upload(LINE).errors


def test_a_file_that_needs_an_option_waits_for_it():
    tab = own(*LINE).upload(("odd.txt", b"x~y\n1~2\n2~4\n3~7\n"))
    assert "still of “line.csv”" in tab.errors
    tab = tab.reload()
    assert "“odd.txt” has no column of numbers" in tab.errors
    assert not tab.click("Dismiss").errors
    assert [row.name for row in tab.workspace.rows()] == ["line.csv"]

    tab.upload(("short.csv", b"1,a\n2,b\n"))
    assert tab.state.table.name == "short.csv"


def test_an_option_that_spoils_the_table_can_be_taken_back():
    tab = own(*LINE)

    def separator(label, fold):
        tab.app.session_state[fold] = True
        box = next(box for box in tab.run().app.selectbox if box.label == "Separator")
        box.set_value(box.options.index(label))
        tab.app.session_state[fold] = True
        tab.run()

    separator("semicolons", "fold-read")
    assert "as it was read before" in tab.errors
    assert rows(tab) == 4
    separator("commas", "fold-waiting")
    assert not tab.errors
    assert tab.state.table.about.options.separator == ","
    assert len(tab.workspace.rows()) == 1


@pytest.mark.parametrize(
    "name", ["one_category.csv", "quarters.csv", "merged.xlsx", "euro_cp1252.csv", "numeric_header.csv"]
)
def test_cases_are_fitted(name):
    tab = own(*case(name))
    assert not tab.errors
    assert f"rows of “{name}”" in tab.text

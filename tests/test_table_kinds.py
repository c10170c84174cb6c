"""Kinds of table that people save, and clean tables that only look like them."""

import struct

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.tables import read_table
from core.tables.clean import read_clean

from .test_table_cases import HEADER, PUPILS, text, workbook

MARKS = [48, 55, 54, 70, 71]


def column(name, *cells, **options):
    rows = "".join(f"{x}\t{cell}\n" for x, cell in zip([3, 8, 4, 9, 7, 5], cells, strict=False))
    return text(f"x\t{name}\n{rows}", **options)


@pytest.mark.parametrize(
    "content",
    [
        "name,age,h\nAnn,19,170\nBob,22,181\nCy,25,165\nMax,21,175\n",
        "state,v,w\nND,5,2\nNE,9,7\nMN,4,4\nSD,6,1\n",
        "element,z,mass\nH,1,1.008\nHe,2,4.003\nC,6,12.011\nN,7,14.007\n",
        "film,min,gross\nAlien,117,104\nHeat,170,187\nUp,96,735\nTotal Recall,113,261\n",
        "brand,price,sold\nShell,1.7,300\nTotal,1.6,280\nBP,1.8,310\nEsso,1.65,250\n",
        "brand,price,sold\nShell,1.7,300\nBP,1.8,310\nEsso,1.65,250\nTotal,1.6,270\n",
        "eclipse,x,y\nPartial,1,4\nTotal,2,9\nPartial,5,3\nTotal,7,8\nAnnular,3,3\nTotal,4,1\n",
        "group,a,b\nAll,3,5\nNone,2,9\nSome,7,1\nAll,4,4\n",
        "code,x\nNA,1\nZA,5\nBW,3\n",
        "name,a,b\nA,,\nB,2,5\nC,3,9\nD,7,1\n",
        "net,speed\n3G,2\n4G,30\n5G,200\n",
        "class,mark\n1A,50\n2A,65\n3A,70\n1B,80\n",
        "age,salary\n25,44941\n31,45005\n40,45224\n",
        "item,price\na,999\nb,499\nc,299\nd,799\n",
    ],
)
def test_a_clean_table_that_looks_suspicious_is_read_whole_without_a_doubt(content):
    table, lines = text(content), content.splitlines()
    assert (list(table.frame), len(table.frame), table.doubts) == (lines[0].split(","), len(lines) - 1, [])


@pytest.mark.parametrize(
    "content",
    [
        HEADER + "North,6,157\nA,1,48\nB,2,55\nC,3,54\nSouth,11,141\nD,5,70\nE,6,71\n",
        HEADER + "A,1,48\nB,2,55\nC,3,54\nKuzey,6,157\nD,5,70\nE,6,71\nGüney,11,141\nHepsi,17,298\n",
        HEADER + PUPILS + "Max,6,71\nMin,1,48\n",
        HEADER + PUPILS + "(5 rows)\n",
        "+--+--+\n|h|mark|\n+--+--+\n|1|48|\n|2|55|\n|3|54|\n|5|70|\n|6|71|\n+--+--+\n",
        ",0,1\n0,1,48\n1,2,55\n2,3,54\n3,5,70\n4,6,71\n",
        "hours,1,2,3,5,6\nmark,48,55,54,70,71\n",
        "".join(f'"{line}"\n' for line in (HEADER + PUPILS).split()),
    ],
)
def test_layouts_give_the_five_marks(content):
    assert text(content).frame.iloc[:, -1].tolist() == MARKS


def test_a_sheet_of_notes_is_passed_over_and_lines_in_one_cell_are_split():
    table = [["hours", "mark"], *enumerate(MARKS)]
    assert read_table(workbook([["A note", "and more"]] * 30, table), "t").frame["mark"].tolist() == MARKS
    lines = [[line] for line in (HEADER + PUPILS).split()]
    assert read_table(workbook(lines), "t").frame["mark"].tolist() == MARKS


def test_a_turned_sheet_keeps_its_typed_numbers():
    content = workbook([["x", 1, 2, 4], ["y", 1.675, 2.125, 3.375]])
    assert read_table(content, "t", decimal=",").frame["y"].tolist() == [1.675, 2.125, 3.375]


@pytest.mark.parametrize(
    ("name", "cells", "guess", "other"),
    [
        ("date", ["44941", "45005"], list(pd.to_datetime(["2023-01-15", "2023-03-20"])), [44941, 45005]),
        ("day", ["1-Mar", "15-Apr"], ["1-Mar", "15-Apr"], [60, 105]),
        ("day", ["3月1日", "2月29日"], ["3月1日", "2月29日"], [61, 60]),
        ("t", ["12.5", "-999", "15", "19"], [12.5, -999, 15, 19], [12.5, 15, 19]),
        ("t", ["45", "30", "2 h", "50"], [45, 30, 50], ["45", "30", "2 h", "50"]),
    ],
)
def test_both_answers_to_a_doubt_about_a_column(name, cells, guess, other):
    (doubt,) = column(name, *cells).doubts
    for answer, values in zip(doubt.answers, (guess, other), strict=True):
        table = column(name, *cells, **answer.options)
        assert (table.frame[name].dropna().tolist(), table.doubts) == (values, [])


@pytest.mark.parametrize(
    ("cells", "dates"),
    [
        (["2023.01", "2023.1"], ["2023-01-01", "2023-10-01"]),
        (["2023. 1. 15.", "2023. 3. 20."], ["2023-01-15", "2023-03-20"]),
        (["平成30年", "令和元年"], ["2018-01-01", "2019-01-01"]),
    ],
)
def test_more_dates(cells, dates):
    assert column("date", *cells).frame["date"].tolist() == list(pd.to_datetime(dates))


@pytest.mark.parametrize("sign", "£€¥")
def test_a_windows_table_whose_only_mark_is_a_currency_has_its_prices(sign):
    content = "size;price\n" + "".join(f"{40 + i % 50};{sign}{500 + 7 * i}\n" for i in range(500))
    assert read_table(content.encode("cp1252"), "t").frame["price"].tolist() == list(range(500, 4_000, 7))


def test_an_old_workbook_with_a_far_cell_is_refused_before_it_is_opened():
    dimensions = struct.pack("<HHIIHHH", 0x200, 14, 0, 65_536, 0, 256, 0)
    with pytest.raises(InputError, match="row 65,536 and column 256"):
        read_table(b"\xd0\xcf\x11\xe0" + bytes(600) + dimensions, "t.xls")


CELLS = {
    "whole": st.integers(-50, 5_000).map(str),
    "decimal": st.floats(-99, 99).map("{:.2f}".format),
    "gaps": st.sampled_from(["1.25", "7", "-3.5", "12", "", "NA"]),
    "level": st.sampled_from(["north", "South", "south", "", "NA"]),
    "date": st.dates(pd.Timestamp("2000").date(), pd.Timestamp("2030").date()).map(str),
}


@settings(max_examples=60)
@given(st.data(), st.lists(st.sampled_from(list(CELLS)), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_the_short_way_and_the_long_way_agree(data, kinds, separator):
    row = st.tuples(CELLS["decimal"], *(CELLS[kind] for kind in kinds))
    rows = data.draw(st.lists(row, min_size=12, max_size=16))
    content = "".join(separator.join(cells) + "\n" for cells in ["vwxyz"[: len(kinds) + 1], *rows])
    short, long = text(content), text(content, separator=separator)  # any option means the long way
    pd.testing.assert_frame_equal(short.frame, long.frame, check_exact=True)
    assert (short.notes, short.doubts) == (long.notes, long.doubts)


@pytest.mark.parametrize("width", [2, 150])
def test_a_clean_table_takes_the_short_way_but_its_total_is_still_found(width):
    frame = pd.DataFrame(np.random.default_rng(0).integers(1, 99, (40, width)) / 4).add_prefix("c")
    content = frame.to_csv(index=False)
    assert read_clean(content.encode())
    pd.testing.assert_frame_equal(text(content).frame, frame)
    assert text(content).preview == text(content, separator=",").preview
    summed = text(content + ",".join(map(str, frame.sum())) + "\n")
    assert (len(summed.frame), len(summed.doubts)) == (40, 1)


def test_an_unclear_mark_deep_in_a_clean_table_still_raises_a_doubt():
    rows = [f"{i * i % 17}\t{i % 7}\t{'1,200' if i == 15 else ''}\n" for i in range(30)]
    (doubt,) = text("x\ty\tbonus\n" + "".join(rows)).doubts
    assert "1,200" in doubt

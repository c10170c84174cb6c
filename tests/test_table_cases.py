"""Files that were once misread, and others of their kinds."""

import datetime
import io
import pickle
import subprocess
import sys
import zipfile
from dataclasses import asdict
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from core.errors import InputError
from core.regression.features import first_model
from core.regression.solve import fit
from core.tables import ReadOptions, read_table
from core.tables.roles import Role

CASES = Path(__file__).parent / "cases"
HEADER, PUPILS = "pupil,hours,mark\n", "A,1,48\nB,2,55\nC,3,54\nD,5,70\nE,6,71\n"


def case(name, **options):
    return read_table((CASES / name).read_bytes(), name, **options)


def text(content, **options):
    return read_table(content.encode(), "t", **options)


def first_fit(name):
    frame = case(name).frame
    return fit(frame, *first_model(frame))


def workbook(*sheets, prepare=lambda book: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    prepare(book)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "rows", "columns", "doubts"),
    [
        ("absent.csv", 6, "name|test1|test2", 0),
        ("colon_missing2.tsv", 6, "geo|2021|2020|2019|2018", 0),
        ("years_twice.csv", 4, "land|2020|2021|2020 (2)|2021 (2)", 0),
        ("numeric_header.csv", 5, "sample|400|450|500|sugar", 0),
        ("hash_header.txt", 3, "x|y", 0),
        ("units_row.csv", 3, "time|speed", 0),
        ("survey3.csv", 4, "Hours of sleep|Your mark", 1),
        ("merged.xlsx", 4, "Pupil|Maths Autumn|Maths Spring|English Autumn|English Spring", 0),
        ("stats_footer.csv", 4, "pupil|hours|mark", 1),
        ("autosum.csv", 5, "pupil|hours|mark", 1),
        ("total_first.csv", 4, "area|shops|people", 1),
        ("not_a_total.csv", 5, "level|hours|mark", 0),
        ("stacked.csv", 3, "t|ret", 1),
        ("units.csv", 4, "height (cm)|weight (kg)", 0),
        ("wan.csv", 4, "面积 (平米)|总价 (万)", 0),
        ("pct_mixed.csv", 4, "hours|score", 1),
        ("pasted_thousands.tsv", 5, "Fläche|Zimmer|Preis", 1),
        ("two_digit_year.csv", 4, "born|pay", 1),
    ],
)
def test_layouts(name, rows, columns, doubts):
    table = case(name)
    assert (len(table.frame), "|".join(table.frame), len(table.doubts)) == (rows, columns, doubts)


@pytest.mark.parametrize(
    ("name", "column", "values"),
    [
        ("colon_missing2.tsv", "2018", [np.nan, 2, np.nan, 4, 5, 1]),
        ("typed_numbers.xlsx", "Temp", [1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5]),
        ("durations.xlsx", "time", [1470, 3070, 845, 2400]),
        ("euro_cp1252.csv", "Huur", [850, 910.5, 1200, 1290, 1900]),
        ("pasted_thousands.tsv", "Preis", [850, 990, 1200, 1450, 1900]),
        ("pct_mixed.csv", "score", [0.5, 0.6, 0.7, 0.8]),
        ("flags.tsv", "y", [2.5, 4.5, 6.5, 9.5, 10.5]),
        ("jp_triangle.csv", "増減", [1.5, -4.2, 2.6, -0.3, 1.9]),
        ("units.csv", "height (cm)", [170, 180, 160, 175]),
        ("wan.csv", "总价 (万)", [320, 455, 210, 280]),
        ("school_year.csv", "year", [2008, 2009, 2010, 2011, 2012]),
    ],
)
def test_values(name, column, values):
    np.testing.assert_allclose(case(name).frame[column], values, rtol=1e-15)


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [
        ("month_year.csv", "2022-11-01", "2023-03-01"),
        ("two_digit_year.csv", "1949-03-15", "1988-09-30"),
        ("quarters.csv", "2020-01-01", "2021-01-01"),
        ("ym_ja.csv", "2023-01-01", "2023-04-01"),
    ],
)
def test_dates(name, first, last):
    assert case(name).frame.iloc[[0, -1], 0].tolist() == [pd.Timestamp(first), pd.Timestamp(last)]
    assert first_fit(name).theta[1] > 0


@pytest.mark.parametrize(
    ("name", "target", "features", "rows"),
    [
        ("absent.csv", "test2", ["test1"], 5),
        ("euro_cp1252.csv", "Huur", ["Oppervlak", "Wijk"], 5),
        ("pounds_cp1252.csv", "Rent", ["Area", "Rooms"], 20),
        ("one_category.csv", "Score", ["Group"], 12),
        ("small_category.csv", "Miete €", ["Fläche m²", "Zimmer", "Lage"], 11),
        ("level_3plus.csv", "rent", ["kids"], 7),
        ("na_level.csv", "price", ["area", "garage"], 10),
        ("codes.csv", "fare", ["age"], 16),
    ],
)
def test_first_models(name, target, features, rows):
    assert first_model(case(name).frame) == (target, features)
    assert first_fit(name).rows_used == rows


def test_fits():
    assert first_fit("absent.csv").theta == pytest.approx([0.81395, 1.27907], abs=1e-5)
    assert first_fit("stats_footer.csv").theta == pytest.approx([42, 8.5])
    assert first_fit("autosum.csv").theta[1] == pytest.approx(4.81395, abs=1e-5)
    assert first_fit("month_year.csv").theta[1] == pytest.approx(0.0331, abs=1e-4)
    assert first_fit("small_category.csv").r2 == pytest.approx(0.9954, abs=1e-4)
    assert list(case("level_3plus.csv").frame["kids"].cat.categories) == ["0", "1", "2", "3+"]
    assert "Yearly figures" in case("stacked.csv").doubts[0]


@pytest.mark.parametrize(
    ("name", "format"),
    [("records.json", "JSON"), ("tiny.arff", "ARFF"), ("html.xls", "HTML"), ("mac_textedit.rtf", "RTF")],
)
def test_other_formats_are_named(name, format):
    with pytest.raises(InputError, match=format):
        case(name)


@pytest.mark.parametrize(
    "content",
    [
        HEADER + PUPILS + "Ogółem,17,298\n",
        HEADER + PUPILS + "Snitt,3.4,59.6\n",
        HEADER + PUPILS + ",,298\n",
        HEADER + PUPILS + "\n合計,17,298\n平均,3.4,59.6\n",
        HEADER + PUPILS + "Max,6,71\nMin,1,48\n",
        HEADER + "World,17,298\n" + PUPILS,
        HEADER + PUPILS.replace("C,", "A and B total,3,103\nC,") + "Rest total,14,195\nTotal,17,298\n",
        HEADER + PUPILS.replace("C,", ",3,103\nC,") + ",14,195\n",
        HEADER + PUPILS + "\nteam,goals,points\nX,1,3\nY,2,6\n",
        HEADER + PUPILS.replace("C,", "X,1,200,5\nC,"),
        "Teacher,Year,Room\n" + HEADER + PUPILS,
    ],
)
def test_rows_that_are_no_data_are_left_out_with_a_doubt(content):
    table = text(content)
    assert table.frame["mark"].tolist() == [48, 55, 54, 70, 71]
    assert len(table.doubts) == 1


@pytest.mark.parametrize(
    ("top", "names"),
    [
        (",Maths,,Art,\npupil,May,June,May,June", "pupil|Maths May|Maths June|Art May|Art June"),
        (",2020,2020,2021,2021\nland,m,f,m,f", "land|2020 m|2020 f|2021 m|2021 f"),
        (",Sales,,Cost,\nland,2020,2021,2020,2021", "land|Sales 2020|Sales 2021|Cost 2020|Cost 2021"),
        ("# made in May\n# n,a,b,c,d", "n|a|b|c|d"),
        ("# of pupil,% right,x,absent,1st", "# of pupil|% right|x|absent|1st"),
        ("n,t,v,m,F\n,s,m/s,kg,N", "n|t|v|m|F"),
        ("runner,100m,200m,400m,800m", "runner|100m|200m|400m|800m"),
        ("pupil,1,2,3,4", "pupil|1|2|3|4"),
    ],
)
def test_headers(top, names):
    frame = text(top + "\nA,1,2,3,5\nB,2,3,5,1\nC,4,4,1,1\n").frame
    assert ("|".join(frame), len(frame)) == (names, 3)


@pytest.mark.parametrize(
    ("cells", "name", "values"),
    [
        ("1.2 kg;800 g;2 kg", "x (kg)", [1.2, 0.8, 2]),
        ("1.2万;9800;2万", "x", [12_000, 9_800, 20_000]),
        ("$5k;$1.2M;$700k", "x (k)", [5, 1_200, 700]),
        ("20°C;−3 °C;4.5°C", "x (°C)", [20, -3, 4.5]),
        ("850,- €;EUR 1.200,50;(30,00 €)", "x", [850, 1200.5, -30]),
        ("80点;欠席;60点", "x (点)", [80, np.nan, 60]),
        ("12 ± 1;13*;15 (p)", "x", [12, 13, 15]),
        ("1:02:03;59:10;45:00", "x", [3723, 3550, 2700]),
        ("2008/09;2009/10;2010/2011", "x", [2008, 2009, 2010]),
    ],
)
def test_numbers_with_signs(cells, name, values):
    frame = text("x\ty\n" + "".join(f"{cell}\t{y}\n" for y, cell in enumerate(cells.split(";")))).frame
    np.testing.assert_allclose(frame[name], values, rtol=1e-15)


@pytest.mark.parametrize("cells", ["1st;2nd;3rd", "1b;1c;2b", "1LDK;2DK;3LDK", "Nov-22;Nov-23;Nov-24"])
def test_names_with_digits_stay_names(cells):
    frame = text("x,y\n" + "".join(f"{cell},{y}\n" for y, cell in enumerate(cells.split(";")))).frame
    assert frame["x"].tolist() == cells.split(";")


@pytest.mark.parametrize(
    "cells",
    [
        "Jan 2023;avril 2023", "Q1 2023;2Q23", "2023M01;2023M04", "令和5年1月;令和5年4月1日", "23-Jan;23-Apr",
        "2023年第一季度;2023年第二季度", "20230101;20230401", "202301;202304", "1/2023;4/2023",
        "2023-01-01T09:00:00+09:00;April 1, 2023 12:00 AM",
    ],
)  # fmt: skip
def test_date_spellings(cells):
    table = text("date;y\n{};1\n{};2\n".format(*cells.split(";")))
    assert table.frame["date"].tolist() == [pd.Timestamp("2023-01-01"), pd.Timestamp("2023-04-01")]
    assert table.doubts == []


UNSURE = [
    "x\ty\n1,234\t1\n5,678\t2\n",
    "x;y\n1.234;1\n5.678;2\n",
    "x,y\n1,2,3\n2,4,1\n5,5,5\n",
    "x,y\n1,2\n2,4\n3,6\n6,12\n",
    "x,y\n$5,1\n€6,2\n$7,3\n",
    "x,y\n<0.5,1\n0.7,2\n1.5,3\n2.5,3\n",
    "x,y\n01/02/2024,1\n01/03/2024,2\n",
    "x,y\n23/01/15,1\n23/01/16,2\n23/01/17,4\n",
    "a b c\n1 2 3\n2 3\n4 5 6\n7 1 1\n",
    HEADER + PUPILS + "\n" + HEADER + PUPILS,
    *(
        (CASES / name).read_text(encoding="utf-8")
        for name in ("autosum.csv", "stacked.csv", "survey3.csv", "pct_mixed.csv", "two_digit_year.csv")
    ),
]


@pytest.mark.parametrize("content", UNSURE)
def test_each_answer_settles_its_doubt_and_the_first_is_the_guess(content):
    table = text(content)
    (doubt,) = table.doubts
    assert pickle.loads(pickle.dumps(doubt)).answers == doubt.answers
    for place, answer in enumerate(doubt.answers):
        settled = text(content, **asdict(ReadOptions().answered(answer.options)))
        assert doubt not in settled.doubts
        assert settled.frame.equals(table.frame) == (place == 0)


def test_the_preview_shows_both_ends_and_every_skipped_row():
    lines = ["A title", "x,y", *(f"{i},{i % 7}.50" for i in range(500)), "Source: us"]
    rows = {row.number: row for row in text("\n".join(lines), drop=[250]).preview}
    assert list(rows) == [*range(1, 8), 250, *range(498, 504)]
    assert [rows[number].role for number in (1, 2, 3, 250, 503)] == [
        Role.TITLE, Role.HEADER, Role.DATA, Role.DROPPED, Role.REMARK,
    ]  # fmt: skip
    assert rows[502].cells == ("499", "2.50")


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_typed_numbers_ignore_the_decimal_mark(decimal):
    assert case("typed_numbers.xlsx", decimal=decimal).frame["Diesel"][:3].tolist() == [1.675, 1.675, 1.723]


def test_hidden_sheets_merged_cells_and_typed_dates():
    def prepare(book):
        book.worksheets[0].sheet_state = "hidden"
        book.worksheets[1].merge_cells("A2:A3")

    day = datetime.date(1949, 3, 4)
    shown = [("group", "day", "y"), ("a", day, 0.1 + 0.2), (None, day, 2), ("b", day, 4)]
    content = workbook([("p", "q"), *[(1, 2)] * 50], shown, prepare=prepare)
    table = read_table(content, "t")
    assert table.frame["group"].tolist() == ["a", "a", "b"]
    assert (table.frame["day"][0], table.doubts) == (pd.Timestamp(day), [])
    assert list(read_table(content, "t", sheet=table.sheets[0]).frame) == ["p", "q"]


def test_parquet_keeps_its_types_and_leaves_out_lists():
    columns = {
        "x": [1.675, 2.5],
        "tags": [[1], [2, 3]],
        "long": pd.to_timedelta([1, 90], "s"),
        "k": ["a", "b"],
    }
    table = read_table(pd.DataFrame(columns).to_parquet(), "t", decimal=",")
    assert table.frame.to_dict("list") == {"x": [1.675, 2.5], "long": [1, 90], "k": ["a", "b"]}
    assert "“tags”" in table.notes[0]


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_loaded():
    def stray(book):
        book.worksheets[0]["CL1048576"] = "oops"

    with pytest.raises(InputError, match="row 1,048,576 and column 90"):
        read_table(workbook([("x", "y"), (1, 2), (3, 4)], prepare=stray), "t")


def open_document(*rows):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="s">{"".join(rows)}</table:table>')
    return file.getvalue()


def test_open_document_is_read_and_measured_too():
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'.format
    rows = [f"<table:table-row>{cell(x)}{cell(1.675)}</table:table-row>" for x in (4, 7)]
    gap = '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>'
    across = '<table:table-cell table:number-columns-repeated="89"/>'
    stray = f"<table:table-row>{across}{cell(1)}</table:table-row>"
    assert read_table(open_document(*rows, gap), "t").frame.to_numpy().tolist() == [[4, 1.675], [7, 1.675]]
    with pytest.raises(InputError, match="stray cell"):
        read_table(open_document(*rows, gap, stray), "t")


@pytest.mark.skipif(sys.platform != "linux", reason="ru_maxrss counts kilobytes on Linux")
def test_a_million_short_rows_take_little_memory():
    program = """
import resource
from core.tables import read_table
data = b"a,b,c,d\\n" + b"1.5,2.25,3,4\\n" * 300 + b"1.5,2.25,3\\n" * 1_000_000
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(len(read_table(data, "t").frame), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)
"""
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, check=True, cwd=CASES.parents[1]
    )
    rows, kilobytes = map(int, done.stdout.split())
    assert rows == 1_000_300
    assert kilobytes < 400_000

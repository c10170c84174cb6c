import contextlib
import gzip
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.regression.features import first_model, left_out
from core.regression.solve import fit
from core.tables import read_table

REST = None
REFERENCE = [
    ("ex1data1.txt", 1, [0], 97, 0.702032, [-3.895781, 1.193034]),
    ("ex1data2.txt", 2, [0, 1], 47, 0.732945, [89597.91, 139.2107, -8738.019]),
    ("Advertising.csv", "Sales", REST, 200, 0.897211, [2.938889, 0.04576465, 0.1885300, -0.001037493]),
    ("Auto.csv", "mpg", ["horsepower"], 392, 0.605948, [39.93586, -0.1578447]),
    ("Default.xlsx", "balance", ["income", "student"], 10000, 0.041448, [767.5623, 0.0001051703, 218.3681]),
    ("insurance.csv", "charges", REST, 1338, 0.750913, None),
    ("california_housing.csv", "median_house_value", REST, 20433, 0.646464, None),
    ("winequality-red.csv", "quality", REST, 1599, 0.360552, None),
    ("boston_housing.data", 13, [5], 506, 0.483525, [-34.67062, 9.102109]),
    ("worldbank_population.csv", "2010", ["1960"], 260, 0.975668, [3292790, 2.348493]),
    ("AirQualityUCI_decimal_comma.csv", "C6H6(GT)", ["T"], 9357, 0.943569, [-7.231836, 0.930378]),
    ("noaa_co2_monthly.txt", 3, [2], 752, 0.976846, [-2788.833, 1.580506]),
    ("fama_french_factors.csv", "HML", ["Mkt-RF"], 1080, 0.050444, [0.289169, 0.147004]),
    ("heathrow_weather.txt", "sun", ["tmax"], 769, 0.700823, [-11.76961, 9.388071]),
    ("eurostat_equidae.tsv", "1990", ["1989"], 39, 0.999786, [-1.704543, 1.022866]),
    ("titanic.csv", "Fare", ["Pclass"], 891, 0.301950, [107.6057, -32.66052]),
    ("ames_houses.csv", "SalePrice", ["GrLivArea"], 1460, 0.502149, [18569.03, 107.1304]),
    ("tips.csv", "tip", ["total_bill"], 244, 0.456617, [0.920270, 0.105025]),
]


@pytest.mark.parametrize(("name", "target", "features", "rows", "r2", "theta"), REFERENCE)
def test_reference_tables(data, name, target, features, rows, r2, theta):
    table = read_table((data / "tables" / name).read_bytes(), name)
    frame = table.frame
    assert len(table.doubts) == (name == "fama_french_factors.csv")
    if isinstance(target, int):
        target, features = frame.columns[target], list(frame.columns[features])
    if features is REST:
        assert first_model(frame)[0] == target
        features = first_model(frame)[1]
    result = fit(frame, target, features)
    assert result.rows_used == rows
    assert result.r2 == pytest.approx(r2, abs=1e-6)
    if theta:
        assert result.theta == pytest.approx(theta, rel=5e-6)


@pytest.mark.parametrize(
    ("name", "target", "unused"),
    [
        ("ames_houses.csv", "SalePrice", {"Id", "LotFrontage"}),
        ("titanic.csv", "Fare", {"PassengerId", "Name", "Ticket", "Cabin", "Age"}),
        ("tips.csv", "tip", set()),
        ("Auto.csv", "mpg", {"name"}),
    ],
)
def test_first_models_of_reference_tables(data, name, target, unused):
    frame = read_table((data / "tables" / name).read_bytes(), name).frame
    assert first_model(frame)[0] == target
    assert unused <= set(left_out(frame, target))
    assert fit(frame, *first_model(frame)).rows_used >= 0.95 * len(frame)


CLEAN = "size,price\n1.5,1200.25\n-2.25,30\n4,2500\n8.5,7\n"
VALUES = [[1.5, 1200.25], [-2.25, 30], [4, 2500], [8.5, 7]]
SPELLINGS = {
    "semicolons and decimal commas": "size;price\n1,5;1.200,25\n-2,25;30\n4;2.500\n8,5;7\n",
    "spaces in thousands": "size;price\n1,5;1\u202f200,25\n-2,25;30\n4;2 500\n8,5;7\n",
    "quoted thousands": 'size,price\n1.5,"1,200.25"\n-2.25,30\n4,"2,500"\n8.5,7\n',
    "quoted decimal commas": 'size,price\n"1,5","1200,25"\n"-2,25",30\n4,2500\n"8,5",7\n',
    "currency and brackets": "size\tprice\n1.5\t$1,200.25\n(2.25)\t$30\n4\t$2,500\n8.5\t$7\n",
    "full width": "size，price\n１．５，1200.25\n−2.25，30元\n4，2500\n8.5，7\n",
    "aligned": "  size    price\n   1.5  1200.25\n -2.25       30\n     4     2500\n   8.5        7\n",
    "spaces and decimal commas": "size price\n1,5 1200,25\n-2,25 30\n4 2500\n8,5 7\n",
    "markdown": "| size | price |\n|---|---|\n| 1.5 | 1200.25 |\n| -2.25 | 30 |\n| 4 | 2500 |\n| 8.5 | 7 |\n",
    "space after commas": CLEAN.replace(",", ", "),
    "titles": "Prices in 2024\n\nMade by the class, in May\n" + CLEAN,
    "padded title": "Prices,\n,\n" + CLEAN,
    "excel's hint": "sep=,\n" + CLEAN,
    "units row": CLEAN.replace("price\n", "price\n(m2),(EUR)\n"),
    "footnotes": CLEAN + "\nSource: our survey, 2024\n* provisional\n",
    "total": CLEAN + "Total,3737.25\n",
    "empty rows": CLEAN.replace("\n", "\n\n,\n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "repeated header": CLEAN.replace("\n4,", "\nsize,price\n4,"),
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_gives_the_clean_table(text):
    frame = read_table(text.encode(), "t.csv").frame
    assert list(frame) == ["size", "price"]
    assert frame.to_numpy().tolist() == VALUES


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gb18030", ["房屋面积", "销售价格"]),
        ("cp932", ["部屋の広さ", "家賃の金額"]),
        ("utf-16", ["面积", "价格"]),
        ("cp1252", ["Größe", "Preis für Möbel"]),
    ],
)
def test_legacy_encodings(encoding, names):
    frame = read_table(CLEAN.replace("size,price", ",".join(names)).encode(encoding), "t.csv").frame
    assert list(frame) == names


@pytest.mark.parametrize(
    ("encoding", "header"),
    [
        ("cp932", "身長,体重"),
        ("cp932", "面積,価格"),
        ("gbk", "身高,体重"),
        ("big5", "身高,體重"),
        ("cp1252", "Größe,Preis"),
        ("cp1252", "Fläche,Preis"),
        ("cp1251", "рост,вес"),
        ("utf-16-le", "height,体重"),
        ("utf-16", "以上,上限"),
    ],
)
@pytest.mark.parametrize("rows", [30, 3_000])
def test_many_numbers_do_not_drown_a_short_header(encoding, header, rows):
    text = header + "".join(f"\r\n{150 + i % 41}.{i % 7},{45 + i % 37}.5" for i in range(rows))
    frame = read_table(text.encode(encoding), "t.csv").frame
    assert (list(frame), len(frame)) == (header.split(","), rows)


def test_workbook_parquet_and_gzip():
    clean = pd.DataFrame(VALUES, columns=["size", "price"])
    book, parquet = io.BytesIO(), io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        pd.DataFrame({"about": ["notes"]}).to_excel(writer, sheet_name="cover", index=False)
        clean.to_excel(writer, sheet_name="data", index=False, startrow=2, startcol=1)
        (2 * clean[:2]).to_excel(writer, sheet_name="doubled", index=False)
    clean.to_parquet(parquet)
    for content in (book.getvalue(), parquet.getvalue(), gzip.compress(CLEAN.encode())):
        pd.testing.assert_frame_equal(read_table(content, "t").frame, clean)
    assert read_table(book.getvalue(), "t", sheet="doubled").frame["size"].tolist() == [3, -4.5]


def test_a_stray_word_is_a_blank_and_is_reported():
    table = read_table(
        ("x,y\n" + "".join(f"{i},{i * i}\n" for i in range(200)) + "oops,5\n7,8").encode(), "t"
    )
    assert table.frame["x"].dtype == float
    assert table.frame["x"].isna().sum() == 1
    assert any("oops" in note for note in table.notes)


def test_short_rows_keep_their_place():
    frame = read_table(b"a,b,c\n\n1,2,3\n4,5\n\n7,8,9\n1,1,1\n2,2,2\n", "t").frame
    assert frame["a"].tolist() == [1, 4, 7, 1, 2]
    assert frame["c"].isna().tolist() == [False, True, False, False, False]


def test_categories_ignore_letter_case():
    frame = read_table(b"k,y\nYes,1\nno,2\n yes ,3\nYes,4\nNO,5\nno,6\n", "t").frame
    assert frame["k"].tolist() == ["Yes", "no", "Yes", "Yes", "no", "no"]


@pytest.mark.parametrize(
    "dates",
    [
        "2024-02-01;2024-02-13",
        "01/02/2024;13/02/2024",
        "2/1/2024;2/13/2024",
        "01.02.2024;13.02.2024",
        "2024年2月1日;2024年2月13日",
        "1 Feb 2024;13-Feb-24",
        "2024/2/1;2024/2/13",
    ],
)
def test_date_spellings(dates):
    first, second = dates.split(";")
    frame = read_table(f"day,y\n{first},0\n{second},24\n".encode(), "t").frame
    assert frame["day"].tolist() == [pd.Timestamp("2024-02-01"), pd.Timestamp("2024-02-13")]
    assert fit(frame, "y", ["day"]).theta[1] == pytest.approx(2)


def test_ambiguous_dates_raise_a_doubt():
    text = b"day,y\n01/02/2024,1\n03/04/2024,2\n"
    assert "01/02/2024" in read_table(text, "t").doubts[0]
    assert read_table(text, "t", day_first=True).frame["day"][1] == pd.Timestamp("2024-04-03")


def test_options_overrule_guesses():
    text = b"1\t2\n1,234\t-200\n5,678\t4\n"
    frame = read_table(text, "t", header=1, decimal=",", missing="-200", separator="\t").frame
    assert list(frame) == ["1", "2"]
    np.testing.assert_array_equal(frame, [[1.234, np.nan], [5.678, 4]])


def test_row_numbers_and_identifiers_are_not_features():
    rows = "".join(f"{i + 1},{9000 + 7 * i},name {i},{i + 1},{i % 3}\n" for i in range(30))
    frame = read_table((",student_id,name,x,y\n" + rows).encode(), "t").frame
    assert first_model(frame) == ("y", ["x"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"x,y\n", "no rows"),
        (b"x,y\n1,2\n", "one row"),
        (b"a,b\nx,y\nz,w\n", "no column of numbers"),
        (b'x,y\n1,2\n3,4\n5,"6\n7,8\n9,1\n', "quotation mark"),
        (bytes(range(256)) * 9, "binary"),
        (b"PAR1 and then nothing", "Parquet"),
        (b"1," * 3000 + b"1\n", "2,000 columns"),
    ],
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_table(content, "t.csv")


@given(
    st.lists(st.tuples(*[st.floats(-1e9, 1e9).map(lambda v: round(v, 2))] * 3), min_size=2, max_size=12),
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ","), (" ", "."), ("|", ".")]),
)
def test_written_tables_read_back_exactly(rows, style):
    frame = pd.DataFrame(rows, columns=["a", "b", "c"])
    text = frame.to_csv(sep=style[0], decimal=style[1], index=False)
    pd.testing.assert_frame_equal(read_table(text.encode(), "t").frame, frame, check_exact=True)


@pytest.mark.parametrize("separator", [",", "\t", ";"])
def test_a_long_clean_table_is_what_pandas_reads(separator):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({
        "x": random.normal(size=30_000),
        "count": random.integers(0, 9, 30_000).astype(float),
        "gaps": np.where(random.random(30_000) < 0.1, np.nan, random.random(30_000)),
        "kind": random.choice(["plain", 'with "quotes"', "two\nlines", "a, b; c"], 30_000),
    })  # fmt: skip
    table = read_table(frame.to_csv(sep=separator, index=False, decimal=",."[separator != ";"]).encode(), "t")
    pd.testing.assert_frame_equal(table.frame.astype({"kind": "str"}), frame, check_exact=True)
    assert table.doubts == []


def test_surprises_deep_in_a_long_table_are_read_as_near_its_top():
    lines = [f"{i},{i % 7}.5,{i % 3}" for i in range(3_000)]
    lines[1_000:1_003] = ["1000,4.5 p,1", "1001,2.5", "# a remark"]
    table = read_table("\n".join(["x,y,z", *lines, "Total,1,1"]).encode(), "t")
    np.testing.assert_array_equal(
        table.frame[1_000:1_003], [[1000, 4.5, 1], [1001, 2.5, np.nan], [1003, 2.5, 1]]
    )
    assert len(table.frame) == 2_999


PIECES = [*"\n\n\n\r\t,,,;; \"'.-+e|%#():/0123456789xé中万", "1.5", "2,5", "NA", "inf", "1e999", "Total", "٣"]
PIECES += ["2024-01-05", "1/2/24", "Nov-22", " kg", "absent", "\n1,2\n3,4\n", "a,b\n", "$", "1.234", "12:30"]


@settings(max_examples=100)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_a_table_or_a_refusal(text):
    with contextlib.suppress(InputError):
        table = read_table(text.encode(), "t")
        assert np.isfinite(fit(table.frame, *first_model(table.frame)).theta).all()
        assert all(len(doubt.answers) > 1 for doubt in table.doubts)

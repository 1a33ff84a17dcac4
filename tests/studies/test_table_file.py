import re
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common import table_text
from common.table_file import TableFile
from octparity import SetupError

X, Y = [1.0, 2.5, 4.0], [3.1, -5.25, 1200.5]


def read_table(path, columns=None):
    table = TableFile(path)
    return table.read(columns or table.names)


def saved(folder: Path, text: str) -> Path:
    path = folder / "mine.csv"
    path.write_bytes(text.encode())
    return path


def workbook(folder: Path, **sheets: list[list[object]]) -> Path:
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "mine.xlsx")
    return folder / "mine.xlsx"


WITH_NAMES = {
    "commas": "x,y\n1,3.1\n2.5,-5.25\n4,1200.5\n",
    "tabs": "x\ty\n1\t3.1\n2.5\t-5.25\n4\t1200.5",
    "lined up with spaces": "  x     y\n  1   3.1\n2.5 -5.25 \n  4 1200.5\n",
    "lined up with tabs": "x\t\ty\n1\t\t3.1\n2.5\t-5.25\n4 \t1200.5\n",
    "commas and tabs": "x,\ty\n1,\t3.1\n2.5,\t-5.25\n4,\t1200.5\n",
    "decimal commas": "x;y\n1;3,1\n2,5;-5,25\n4;1200,5\n",
    "decimal commas, tabs": "x\ty\n1\t3,1\n2,5\t-5,25\n4\t1200,5\n",
    "decimal commas, spaces": "x y\n1 3,1\n2,5 -5,25\n4 1200,5\n",
    "decimal commas, quoted": 'x,y\n1,"3,1"\n"2,5","-5,25"\n4,"1200,5"\n',
    "thousands points": "x;y\n1;3,1\n2,5;-5,25\n4;1.200,5\n",
    "thousands commas": 'x,y\n1,3.1\n2.5,-5.25\n4,"1,200.5"\n',
    "typeset": "x;y\n1;3,1\n2,5;\u22125,25\n4;1\u202f200,5\n",
    "Windows": "\ufeffx,y\r\n1,3.1\r\n2.5,-5.25\r\n4,1200.5\r\n",
    "quotes": '"x", "y"\n"1", "3.1"\n"2.5", "-5.25"\n"4", "1200.5"\n',
    "trailing separators": "x,y\n1,3.1,\n2.5,-5.25\n4,1200.5,,\n",
    "title": "Run 3, by the lake\n\nx,y\n1,3.1\n2.5,-5.25\n4,1200.5\n",
    "padded title": "Heights;;\n;;\n;x;y\n;1;3.1\n;2.5;-5.25\n;4;1200.5\n;;\n",
    "comments": "% one\nx y\n1 3.1 # checked\n\n# 9 9\n2.5 -5.25\n4 1200.5\n",
    "numpy.savetxt": "# x y\n1 3.1\n2.5 -5.25\n4 1200.5\n",
    "R write.csv": '"","x","y"\n"1",1,3.1\n"2",2.5,-5.25\n"3",4,1200.5\n',
    "R write.table": '"x" "y"\n"1" 1 3.1\n"2" 2.5 -5.25\n"3" 4 1200.5\n',
    "pandas": ",x,y\n0,1,3.1\n1,2.5,-5.25\n2,4,1200.5\n",
}


@pytest.mark.parametrize("form", WITH_NAMES)
def test_each_form_gives_the_clean_result(tmp_path: Path, form: str) -> None:
    table = read_table(saved(tmp_path, WITH_NAMES[form]))
    assert table.to_dict("list") == {"x": X, "y": Y}
    assert list(table.dtypes) == [np.float64, np.float64]


@pytest.mark.parametrize("top", ["", "Heights\n", "Heights in run 3\n", "# by: the lake\n\n"])
def test_columns_without_a_header_are_numbered(tmp_path: Path, top: str) -> None:
    table = read_table(saved(tmp_path, top + "1 3.1\n2.5 -5.25\n4 1200.5\n"))
    assert table.to_dict("list") == {"column1": X, "column2": Y}


def test_the_index_is_the_line_of_each_row(tmp_path: Path) -> None:
    text = 'Title\n\nnote,x\n"two\nlines",1\n# no\n\nb,2\nc,3\n'
    assert read_table(saved(tmp_path, text))["x"].to_dict() == {4: 1, 8: 2, 9: 3}


@pytest.mark.parametrize("gap", ["", "NA", "NaN", "n/a", "?", "#N/A", "-", "null"])
def test_a_missing_number_keeps_its_row(tmp_path: Path, gap: str) -> None:
    table = read_table(saved(tmp_path, f"{gap},1\n2,{gap}\n3,4\n"))
    np.testing.assert_array_equal(table, [[np.nan, 1], [2, np.nan], [3, 4]])


def test_categories_are_text(tmp_path: Path) -> None:
    cars = ["Fiat Uno", "None", "500", "4WD", "Fiat\xa0Uno", "Ka; blue", "NA", "18-25"]
    text = "car,x\n" + "".join(f"{car},{x}\n" for x, car in enumerate(cars))
    column = read_table(saved(tmp_path, text))["car"]
    assert column.fillna("").tolist() == [*cars[:4], "Fiat Uno", "Ka; blue", "", "18-25"]


def test_only_the_columns_asked_for_are_checked(tmp_path: Path) -> None:
    path = saved(tmp_path, "x,junk,junk,sales\n1,2,,3\n4,oops,,6\n7,8,,9\n")
    assert TableFile(path).names == ["x", "junk", "junk", "sales"]
    assert read_table(path, ["sales", "x"]).to_dict("list") == {"sales": [3, 6, 9], "x": [1, 4, 7]}
    with pytest.raises(SetupError, match=r"no column 'Sales'.*Did you mean 'sales'"):
        read_table(path, ["Sales"])
    with pytest.raises(SetupError, match=r"line 1 .* several columns are called 'junk'"):
        read_table(path)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("x;y\n1;1,234\n2;2,345\n", 2, "'1,234' in column 'y' is ambiguous"),
        ("x;y\n1;7\n2;1.234,5\n", 3, "'1.234,5' in column 'y' is ambiguous"),
        ("x;y\n1;2,5\n2;1.234\n3;4,5\n", 3, "'1.234' in column 'y' is ambiguous"),
        ("x;y\n1;2,5\n2;1.5\n3;4,5\n", 3, "'1.5' in column 'y' has another decimal mark"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", 1, "neither a header of 4 names"),
        ("x,y\n1,2,5\n2,4,5\n", 1, "has 2 names for 3 columns"),
        ("1,3.l\n2,5\n3,7\n", 1, "'1 | 3.l' is neither a header"),
        ("1.O,3.l\n2,5\n3,7\n", 1, "is neither a header"),
        ("1\n2,5\n3,7\n", 1, "is neither a header"),
        ("a,oops\nb,5\na,7\nb,8\n", 1, "is neither a header"),
        ("San Luis Obispo 1 2\nOslo 3 4\nRome 5 6\n", 1, "is neither a header"),
        ("x,y\nsec,m\n2,5\n3,7\n", 2, "line 1 above it could each be the header"),
        ("x,y\n1,2\n2,five\n3,7\n", 3, "'five' in column 'y' is not a plain number"),
        ("x,y\n1,2\n2,1_0\n3,7\n", 3, "'1_0' in column 'y' is not a plain number"),
        ("x,y\n1,2\n#DIV/0!,5\n3,7\n", 3, "'#DIV/0!' in column 'x' is not a plain number"),
        ("x,y\n1,$2\n2,$5\n", 2, "'$2' in column 'y' is not a plain number"),
        ("x,y\n2024-01-02,2\n2024-01-03,5\n", 2, "is a date or a time"),
        ("x,y\n1,2\n2\n3,7\n4,8\n", 3, "cell count of 1, and the table has 2"),
        ("x,y\n1,2\n2,5,5\n3,7\n4,8\n", 3, "cell count of 3, and the table has 2"),
        ("x,y\n1,2\n2,5\n3,7\nSource: a survey\n", 5, "'Source: a survey' has a cell count of 1"),
        ("town,y\na,2\nb,5\nTotal,7\n", 4, "looks like a total"),
        ("1,2\n2,5\n3,7\n4,8\n10,22\n", 5, "is the total of the rows above"),
        ('n,y\n"a,1\nb,2\nc",3\nd,4\n', 2, "unclosed quote"),
        ("n,y\na,1\n#2,2\nb,3\n", 3, "could be a comment or data"),
        ("x,y\n1,\n2,\n", 2, "column 'y' has no value"),
        ("x,y\n1,5kg\n2,6kg\n", 2, "'5kg' in column 'y' is not a plain number"),
        ("town,2019,2020\na,1,2\nb,3,4\n", 1, "could be a header of years"),
        ("0,1\n1,2.5\n2,3.0\n3,4.5\n", 1, "could be a header of numbers"),
        (",0,1\n0,1,2\n1,3,4\n2,5,6\n", 1, "could be a header of numbers"),
        ("Scan\n400;410;420\n0,1;2;3\n0,2;3;4\n0,3;4;5\n", 2, "could be a header of numbers"),
        ('x,n\n1,a\n2,b\n3,"c\n', 4, "unclosed quote"),
        ("x\n1,5\n2,25\n", 1, "one column with decimal commas"),
        ("x,y\n", 1, "has no numbers"),
    ],
)
def test_doubt_names_the_line_and_cause(tmp_path: Path, text: str, line: int, cause: str) -> None:
    with pytest.raises(SetupError, match=rf"^line {line} of .*mine.csv: .*{re.escape(cause)}"):
        read_table(saved(tmp_path, text))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"", "no rows of data"),
        ("a.csv", "x,y\ncaf\xe9,1\n".encode("latin-1"), "line 2 .* not UTF-8"),
        ("a.csv", "x,y\n1,2\n".encode("utf-16"), "line 1 .* not UTF-8"),
        ("a.csv", "x,y\r1,2\rcaf\xe9,1\r".encode("mac-roman"), "line 3 .* not UTF-8"),
        ("a.csv", bytes(64), "binary"),
        ("a.xls", b"", "Save it as .xlsx or CSV"),
        ("a.xlsx", b"x,y\n1,2\n", "not a readable workbook"),
    ],
)
def test_what_is_no_table(tmp_path: Path, name: str, content: bytes, message: str) -> None:
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SetupError, match=message):
        read_table(tmp_path / name)


@pytest.mark.parametrize("text", ["0,1\n1,3\n2,5\n3,7\n", "0.0,1\n1,2.5\n2,3.5\n3,4.5\n"])
def test_data_may_start_by_counting(tmp_path: Path, text: str) -> None:
    assert read_table(saved(tmp_path, text)).loc[1].tolist() == [0, 1]


@pytest.mark.parametrize(
    "days",
    [
        ["1970-01-02", "NA", "2024-03-01 12:00"],
        ["1970-01-02T02:00+02:00", "", "2024-03-01T12:00:00.000Z"],
    ],
)
def test_iso_dates_are_days_since_1970(tmp_path: Path, days: list[str]) -> None:
    table = TableFile(saved(tmp_path, "day;y\n" + "".join(f"{day};1\n" for day in days)), True)
    np.testing.assert_array_equal(table.read(["day"])["day"], [1, np.nan, 19783.5])


@pytest.mark.parametrize(
    ("day", "cause"),
    [("2024-02-30", "not a date"), ("03/02/2024", "not a date"), ("2024-02-03T10:00Z", "zone")],
)
def test_dates_in_doubt(tmp_path: Path, day: str, cause: str) -> None:
    table = TableFile(saved(tmp_path, f"day,y\n2024-01-02,1\n{day},2\n"), dates=True)
    with pytest.raises(SetupError, match=f"line 3 .*{cause}"):
        table.read(["day"])


def test_what_is_no_file(tmp_path: Path) -> None:
    with pytest.raises(SetupError, match="there is no file"):
        read_table(tmp_path / "absent.xlsx")
    with pytest.raises(SetupError, match="is a folder"):
        read_table(tmp_path)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_LINES", "MAX_CELLS"])
def test_limits(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, limit: str) -> None:
    monkeypatch.setattr(table_text, limit, 3)
    with pytest.raises(SetupError, match="the limit is 3"):
        read_table(saved(tmp_path, WITH_NAMES["commas"]))


def test_a_workbook_with_a_title_and_a_sheet_of_notes(tmp_path: Path) -> None:
    rows: list[list[object]] = [[], ["Heights"], [], ["x", "y"], [1, 3.1], [], [2.5, "-5.25"]]
    table = read_table(workbook(tmp_path, notes=[["Read me"]], data=[*rows, [4, 1200.5]]))
    pd.testing.assert_frame_equal(
        table, pd.DataFrame({"x": X, "y": Y}, pd.Index([5, 7, 8], name="line"))
    )


def test_workbooks_in_doubt(tmp_path: Path) -> None:
    with pytest.raises(SetupError, match=r"several sheets with numbers \(May, June\)"):
        read_table(workbook(tmp_path, May=[[1, 2]], June=[[3, 4]]))
    with pytest.raises(SetupError, match=r"row 2 .* formula has no value"):
        read_table(workbook(tmp_path, data=[[1, 2], ["=A1+1", "=B1+1"], [3, 4]]))


FLOATS = st.floats(allow_nan=False)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    rows=st.lists(st.tuples(FLOATS, FLOATS), max_size=3),
    dialect=st.sampled_from([",.", "\t.", " .", ";.", "|.", ";,", "\t,", " ,"]),
    top=st.sampled_from(["", "x{}y\n", "\ufeffA title\n\nx{}y\n", "# a: comment\n"]),
    quote=st.sampled_from(["", '"']),
    end=st.sampled_from(["\n", "\r\n", "\n\n"]),
)
def test_floats_come_back_bit_for_bit(
    tmp_path_factory: pytest.TempPathFactory,
    rows: list[tuple[float, float]],
    dialect: str,
    top: str,
    quote: str,
    end: str,
) -> None:
    separator, mark = dialect[0], dialect[1]
    rows = [*rows, (0.5, -0.25)]  # Alone, 1,125 would be ambiguous.
    cells = [[quote + repr(value).replace(".", mark) + quote for value in row] for row in rows]
    text = top.format(separator) + "".join(separator.join(row) + end for row in cells)
    table = read_table(saved(tmp_path_factory.getbasetemp(), text))
    assert table.to_numpy().tobytes() == np.array(rows).tobytes()

import os
import subprocess
import sys
from pathlib import Path

import pytest

from common.places import ROOT
from octparity import SetupError
from task2.own_data import as_plain_rows


def test_x_and_y_are_written_to_the_last_bit(tmp_path: Path) -> None:
    path = tmp_path / 'l\'été "2".csv'
    path.write_text(";x;y;note\na;0,30000000000000004;1e-320;1\nb;2;-0,0;oops\n")
    plain = as_plain_rows(path)
    assert plain.name == path.name
    assert plain.read_bytes() == b"0.30000000000000004\t1e-320\n2.0\t-0.0\n"


def test_the_file_is_read_once(tmp_path: Path) -> None:
    path = tmp_path / "mine.csv"
    path.write_text("1,2\n3,4\n")
    plain = as_plain_rows(path)
    path.unlink()
    assert as_plain_rows(path) == plain


def test_a_wider_file_says_which_columns_it_gave(
    tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    (tmp_path / "mine.csv").write_text("t,h,v\n1,2,3\n4,5,6\n")
    as_plain_rows(tmp_path / "mine.csv")
    assert capsys.readouterr().err == "mine.csv: x is 't' and y is 'h'\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2\n\n3,\nNA,4\n", "line 4 of .* column 'y' is missing"),
        ("x,y\n1,2\n-inf,3\n", "line 3 of .* column 'x' is infinite"),
        ("x,y\n1,2\n3,1e999\n", "line 3 of .* column 'y' is infinite"),
        ("town,y\nOslo,2\nRome,3\n", "line 2 of .* 'Oslo' in column 'town' is text"),
        ("1\n2\n3\n", "one column of data"),
    ],
)
def test_what_cannot_be_fitted(tmp_path: Path, text: str, message: str) -> None:
    (tmp_path / "mine.csv").write_text(text)
    with pytest.raises(SetupError, match=message):
        as_plain_rows(tmp_path / "mine.csv")


def test_the_copy_is_removed_at_exit(tmp_path: Path) -> None:
    (tmp_path / "mine.csv").write_text("1,2\n3,4\n")
    code = (
        "from pathlib import Path; from task2.own_data import as_plain_rows;"
        "print(as_plain_rows(Path('mine.csv')))"
    )
    paths = os.pathsep.join([str(ROOT / "harness" / "studies"), *sys.path])
    printed = subprocess.check_output(
        [sys.executable, "-c", code],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": paths},
        text=True,
    )
    plain = Path(printed.strip())
    assert plain.name == "mine.csv"
    assert not plain.parent.exists()

from collections import Counter
from dataclasses import replace

import pytest
from PIL import Image

import octparity
from common.committed import is_whole
from common.places import REPORTS, ROOT
from common.reference_data import reference_file
from islr.examples import GRAVITY, SPEED, ball_pair, cricket_pairs
from islr.knn_picture import write_knn_picture
from islr.pairs import table_pair
from islr.published import TABLES
from islr.report import islr_report


@pytest.fixture(scope="module")
def results(needs_data):
    needs_data("islr/Advertising.csv", "islr/Credit.csv", "islr/Auto.csv")
    return octparity.run(ROOT / "harness" / "studies" / "parity_islr.py")


def test_99_figures_match_and_5_are_slips(results):
    assert is_whole(results)
    tables = [case for case in results.cases if case.pair.startswith("Table")]
    checks = Counter(one.published_check for case in tables for one in case.quantities)
    assert checks == {"match": 99, "misprint": 5}


def test_the_committed_report_is_current(results):
    assert islr_report(results) == (REPORTS / "islr.md").read_text("utf-8")


def test_a_selective_or_failed_run_is_not_whole(results):
    assert not is_whole(replace(results, selective=True))
    assert not is_whole(replace(results, cases=[replace(results.cases[0], status="fail")]))


def test_a_slip_that_is_not_declared_fails(needs_data):
    needs_data("islr/Advertising.csv")
    table = TABLES[0]
    rows = table.rows | {"Intercept": table.rows["Intercept"].replace("=7.0326", "")}
    (case,) = octparity.run(table_pair(table._replace(rows=rows))).cases
    assert case.status == "fail"
    assert "published as 7.0325" in case.message


def test_offline_the_tables_are_skipped_and_a_strict_run_fails(offline):
    done, results = offline("islr", options=["--strict"])
    assert done.returncode == 1
    assert results.counts == {"skip": len(TABLES), "pass": 3}
    assert "11 skipped" in done.stdout.splitlines()[-1]


def test_the_crickets():
    if not reference_file("cricket.csv"):
        pytest.skip("cricket.csv has no public address")
    cases = octparity.run(*cricket_pairs()).cases
    assert [one.published_check for case in cases for one in case.quantities] == ["match"] * 4


def test_the_ball_gives_back_its_speed_and_gravity():
    (case,) = octparity.run(ball_pair()).cases
    assert case.status == "pass"
    assert [one.octave for one in case.quantities] == pytest.approx([SPEED, GRAVITY], rel=0.01)


def test_the_committed_picture_is_current(tmp_path):
    write_knn_picture(tmp_path / "knn.png")
    with Image.open(tmp_path / "knn.png") as new, Image.open(REPORTS / "knn.png") as committed:
        assert new.info["Description"] == committed.info["Description"]

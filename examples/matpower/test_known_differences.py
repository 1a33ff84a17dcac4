"""PYPOWER differs from MATPOWER in the ways that docs/matpower.md describes, and in no other."""

import shutil
from pathlib import Path

import octparity

SUITE = Path(__file__).with_name("parity_matpower.py")


def test_the_differences():
    results = octparity.run(SUITE)
    bad = {(case.pair, case.id): case for case in results.cases if case.is_bad}
    assert not results.counts["error"] and results.counts["pass"] >= 70
    assert bad.pop(("case9", "0")).message.endswith("7 of 63 values differ, all in columns 2, 3, 6")
    for name in ("case14", "case57", "case118", "case300"):
        assert bad.pop((name, "0")).differences
    for name in ("rundcpf", "runpf"):
        assert bad.pop((name, "case9")).message.startswith("out1.gen(1,2)")
    drift = [bad.pop(key) for key in list(bad) if key[0] == "dSbus_dV"]
    assert [case.hints[0].kind for case in drift] == ["swapped-outputs"] * 6
    # What is left depends on the BLAS, and must be no more than rounding.
    assert {case.hints[0].kind for case in bad.values()} <= {"rounding-noise"}


def test_explain_finds_where_the_port_cuts_off_its_result():
    (case,) = octparity.run(SUITE, select="runpf[case9]", explain=True).cases
    assert case.explanation.port.file.endswith("pfsoln.py")
    assert case.explanation.port.source.startswith("gen[on, QG] =")


def test_recording_and_coverage(tmp_path):
    suite = shutil.copy(SUITE, tmp_path)
    live = octparity.run(suite, select="makeYbus", mode="record", coverage=True)
    (lines,) = (lines for name, lines in live.coverage.items() if name.endswith("makeYbus.m"))
    assert live.passed and len(lines["ran"]) > len(lines["missed"]) > 0
    replayed = octparity.run(suite, select="makeYbus", mode="replay")
    assert replayed.counts == live.counts == {"pass": 6}

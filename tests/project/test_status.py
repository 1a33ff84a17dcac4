"""`octparity status` accounts for every original."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from octparity.project.originals import Unit, callees_first

BODIES = {
    "good": "if x > 0\n y = x;\nelse\n y = 0;\nend",
    "inner": "if x > 5, y = 2 * x; else, y = x; end",
    "outer": "y = inner(x) + 1;",
    "own_fault": "y = inner(x) + 1;",
    "accepted": "y = x;",
    "no_cases": "y = x;",
    "no_pair": "y = x;",
    "top": "y = middle(x) + good(x);",
    "middle": "y = bottom(x);",
    "bottom": "if x < 0, rarely(x); end\ny = numel(x);",
    "lacking": "y = toolbox_only(x);",
    "needs_lacking": "y = lacking(x);",
}
STATES = {
    "good": "passing",
    **dict.fromkeys(["inner", "outer", "own_fault", "accepted"], "failing"),
    **dict.fromkeys(["no_cases", "no_pair"], "unchecked"),
    **dict.fromkeys(["top", "middle", "bottom"], "unported"),
    **dict.fromkeys(["lacking", "needs_lacking"], "blocked"),
}


def rows():
    return {row["name"]: row for row in json.loads(Path("s.json").read_text())["originals"]}


def test_every_state_live_and_replayed(write, function, command):
    for name, body in BODIES.items():
        function(body, f"old/{name}")
    write("old/test_good.m", "good(1);")
    write(
        "port.py",
        """
        def good(x): return x
        def inner(x): return x
        def outer(x): return inner(x) + 1
        def own_fault(x): return inner(x) - 1
        def accepted(x): return -x
        def no_cases(x): ...
        def no_pair(x): ...
        """,
    )
    write(
        "parity_x.py",
        """
        import port
        from octparity import Pair
        cases = dict(good=[(1,)], inner=[(9,)], outer=[(7,)], own_fault=[(1,)], no_cases=[])
        pairs = [Pair(f"old/{name}.m", getattr(port, name), cases[name]) for name in cases]
        accepted = Pair("old/accepted.m", port.accepted, [(1,)], known="the sign is open")
        """,
    )
    done = command("status", "old", "--json", "s.json", "--markdown", "s.md")
    found = rows()
    assert done.returncode == 1 and {name: found[name]["state"] for name in found} == STATES
    assert {name: row["because"] for name, row in found.items() if row["because"]} == {
        "outer": ["inner"]
    }
    assert [name for name, row in found.items() if row["known"]] == ["accepted"]
    assert [found[name]["next"] for name in ("bottom", "middle", "top")] == [1, 2, 3]
    assert "toolbox_only" in found["lacking"]["reason"] and "rarely" in found["bottom"]["reason"]
    assert (found["good"]["ran"], found["good"]["statements"], found["top"]["ran"]) == (2, 3, 0)
    for text in (
        done.stdout,
        *(Path(one).read_text() for one in ("s.md", "parity-results/report.html")),
    ):
        assert "lacking" in text and "1 of 12 originals passing" in text
    command("run", "--record")
    command("status", "old", "--replay", "--json", "s.json", OCTAVE_EXECUTABLE="absent")
    assert {name: row["state"] for name, row in rows().items()} == STATES
    assert rows()["good"]["ran"] is None and "perhaps because inner" in rows()["outer"]["reason"]


def test_a_pair_that_fails_the_run_is_not_counted_as_passing(write, function, command):
    function("y = x;", "old/f")
    suite = 'from octparity import Pair\nf = Pair("old/f.m", abs, [(1,)], known="the sign")'
    write("parity_x.py", suite)
    assert command("status", "old", "--json", "s.json", "--markdown", "s.md").returncode == 1
    row = rows()["f"]
    assert (row["state"], row["known"]) == ("failing", False) and "now agrees" in row["reason"]
    assert "pair passed" not in Path("s.md").read_text()


def test_before_there_is_a_suite(function, command):
    assert command("status", "old").returncode == 2
    function("y = x;", "old/f")
    Path("old/a_note.m").write_text("disp(1)")
    done = command("status", "old", "--json", "s.json")
    assert done.returncode == 0 and rows()["f"]["state"] == "unported", done.text
    assert [line.split()[0] for line in done.stdout.splitlines()[1:3]] == ["f", "a_note"]
    assert "The unported include 1 script" in done.stdout


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_json_is_written_through_a_link(function, command):
    function("y = x;", "old/f")
    Path("link").symlink_to("s.json")
    command("status", "old", "--replay", "--json", "link")
    assert Path("link").is_symlink() and list(rows()) == ["f"]


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9))), st.permutations(range(10)))
def test_callees_come_before_their_callers(edges, roots):
    units = [Unit(str(number), []) for number in range(10)]
    for caller, callee in edges:
        units[caller].calls.append(units[callee])
    order = callees_first(units[root] for root in roots)
    assert len(order) == len(set(order)) == 10
    if all(unit not in callee.reach() for unit in units for callee in unit.calls):
        assert all(order.index(units[b]) < order.index(units[a]) for a, b in edges)

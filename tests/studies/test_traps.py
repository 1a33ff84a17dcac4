import re

import numpy as np
import pytest

import octparity
from octparity import Pair, SetupError
from parity_traps import TRAPS, pairs
from traps.domains import DOMAINS
from traps.page import PAGE, read_traps

TEXT = PAGE.read_text(encoding="utf-8")
COVARIANCES = dict(re.findall(r"^\| `cov\(x, y\)` \| (.+?) \| `(.+?)` \|", TEXT, re.MULTILINE))
each_trap = pytest.mark.parametrize("trap", TRAPS, ids=lambda trap: trap.octave)


@pytest.fixture(scope="module")
def results():
    """All that needs Octave, in one run."""
    examples = [
        trap.pair(spelling, [trap.example()], label)
        for trap in TRAPS
        for label, spelling in (("wrong ", trap.wrong), ("right ", trap.right))
    ]
    samples = [(np.array([1.0, 2, 4]), np.array([1.0, 3, 2]))]
    covariances = [
        Pair("cov", eval(f"lambda x, y: {spelling}"), samples, name=f"cov on {versions}")
        for versions, spelling in COVARIANCES.items()
    ]
    quotients = [
        Pair(name, lambda a, b: 0.0, [(0.3, 0.1)], name=f"fractional {name}")
        for name in ("rem", "mod")
    ]
    return octparity.run(*pairs, *examples, *covariances, *quotients)


def result_of(results, name):
    (result,) = (case for case in results.cases if case.pair == name)
    return result


@each_trap
def test_the_right_spelling_survives_a_search(results, trap):
    result = result_of(results, trap.octave)
    assert result.status == "pass", f"{result.message} on {result.arguments}"
    assert ", 0 refused" in result.message  # or the stated domain is too wide


@each_trap
def test_the_example_tells_the_wrong_spelling_from_the_right(results, trap):
    wrong = result_of(results, f"wrong {trap.octave}")
    assert wrong.port_error is None  # which a typo on the page would also cause
    assert wrong.status == "fail" and wrong.differences
    assert result_of(results, f"right {trap.octave}").status == "pass"


def test_the_covariance_of_two_vectors_depends_on_the_version(results):
    major = int(results.versions["octave"].partition(".")[0])
    old, new = (result_of(results, f"cov on {versions}").status for versions in COVARIANCES)
    assert (old, new) == (("pass", "fail") if major < 9 else ("fail", "pass"))


@pytest.mark.parametrize(("name", "port"), [("rem", np.fmod), ("mod", np.mod)])
def test_only_octave_takes_a_nearly_whole_quotient_as_whole(results, name, port):
    assert result_of(results, f"fractional {name}").status == "pass"
    assert port(0.3, 0.1) == pytest.approx(0.1)


def test_every_row_of_the_page_is_run():
    rows = [line for line in TEXT.splitlines() if line.startswith("| `") and line.count("|") > 5]
    assert [row.split("`")[1] for row in rows] == [pair.name for pair in pairs]
    assert len({trap.function for trap in TRAPS}) >= 20


def test_every_domain_is_used():
    assert {trap.domain for trap in TRAPS} == DOMAINS.keys()


def test_every_rule_is_explained():
    used, explained = (
        set(re.findall(rf"{lead} ?`(Rule\(.+?\))`", TEXT)) for lead in ("[>:]", r"\|")
    )
    assert used == explained != set()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("| a vector |", "| a tensor |", "holds for 'a tensor'"), ("`std(x)`", "`x'`", "not a call")],
)
def test_a_row_that_cannot_be_run_is_refused(old, new, message):
    with pytest.raises(SetupError, match=message):
        read_traps(TEXT.replace(old, new))

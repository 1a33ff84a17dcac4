"""Each measure yields rows: our cost beside a baseline's, and the target for their ratio."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.features import calls, explain, features, folders
from benchmarks.row import Row
from benchmarks.timing import Place, each_further, fastest, fastest_of_each

RUN = "-m octparity run parity_work.py"
PYTEST = "-m pytest -q -p no:cacheprovider"
TASK2 = "-m octparity run harness/studies/parity_task2.py -k fit["


def cases(work: Place, _: Place) -> Iterator[Row]:
    for name, label, target in (
        ("line_fit", "small numeric", 200),
        ("summarise", "struct and cell", 25),
    ):
        by_hand, ours, library = each_further(
            work.further("by_hand.py", 300, WORK=name),
            work.further(RUN, 10_000, WORK=name),
            work.further("by_library.py parity_work.py", 10_000, WORK=name),
        )
        yield Row(f"each further {label} case / hand-written loop", ours, by_hand, "us", target)
        yield Row("  through the library", library, by_hand, "us", target)
        own = 1e6 * float(work.output("by_hand.py --own-loop", WORK=name, COUNT=500).split()[-1])
        yield Row("  / Octave's own loop", ours, own, "us")


def array(work: Place, _: Place) -> Iterator[Row]:
    side = 4000
    ours, by_hand = fastest_of_each(
        [work.command(how, WORK="affine", COUNT=side) for how in (RUN, "by_hand.py")]
    )
    yield Row("one 128 MB array / oct2py and assert_allclose", ours, by_hand, "s", at_most=1)
    large, small = (work.peak_bytes(RUN, WORK="affine", COUNT=n) / 1e6 for n in (side, 1))
    yield Row("  its peak memory, all processes / the array", large - small, 128, "MB", at_most=6)
    yield Row("  with the idle processes' own memory", large, 128, "MB")


def task2(_: Place, project: Place) -> Iterator[Row]:
    whole = TASK2.partition(" -k")[0]
    with _recorded(project, whole) as copy:
        bare, fits, everything, replayed = fastest_of_each(
            [
                project.command("by_hand_task2.py", PYTHONPATH="harness/studies"),
                project.command(TASK2),
                project.command(whole),
                copy.command(f"{whole} --replay"),
            ]
        )
    yield Row("Task 2's nine fits / bare oct2py script", fits, bare, "s", at_most=1.2)
    yield Row("  with its 23 other cases", everything, bare, "s")
    yield Row("  replayed, all 32 cases", replayed, bare, "s", at_most=0.4)


@contextmanager
def _recorded(place: Place, command: str, **variables: object) -> Iterator[Place]:
    """A copy with recordings, since a live run is slower where it finds any."""
    with tempfile.TemporaryDirectory() as folder:
        copy = replace(place, folder=Path(shutil.copytree(place.folder, Path(folder, "copy"))))
        copy.output(f"{command} --record", **variables)
        yield copy


def start(work: Place, _: Place) -> Iterator[Row]:
    oct2py = work.seconds("-c __import__('oct2py')", 5)
    for label, how in (
        ("octparity --help", "-m octparity --help"),
        ("import octparity", "-c __import__('octparity')"),
    ):
        yield Row(f"{label} / import oct2py", work.seconds(how, 5), oct2py, "s", at_most=0.2)


def scale(work: Place, _: Place) -> Iterator[Row]:
    counts = 100_000, 10_000
    large, small = (work.seconds(RUN, COUNT=count) for count in counts)
    yield Row("100,000 cases / 10,000", large, small, "s", at_most=11)
    large, small = (work.peak_bytes(RUN, COUNT=count) / 1e6 for count in counts)
    yield Row("  peak memory", large, small, "MB")


def jobs(work: Place, _: Place) -> Iterator[Row]:
    two, one = (work.seconds(f"{RUN} --jobs {n}", 1, WORK="slow", COUNT=40) for n in (2, 1))
    yield Row("slow originals, two jobs / one", two, one, "s", 1.7)


def pytest(work: Place, _: Place) -> Iterator[Row]:
    ours = work.seconds(f"{PYTEST} parity_work.py", COUNT=2000)
    by_hand = work.seconds(f"{PYTEST} by_hand_pytest.py", 1, COUNT=2000)
    yield Row(
        "2,000 cases under pytest / parametrised oct2py test", ours, by_hand, "s", at_most=0.15
    )
    yield Row(
        "  20,000 cases / 2,000",
        work.seconds(f"{PYTEST} parity_work.py", 1, COUNT=20_000),
        ours,
        "s",
    )
    fixture, by_hand = each_further(
        work.further(f"{PYTEST} by_fixture.py", 1000),
        work.further(f"{PYTEST} by_hand_pytest.py", 200),
        repeats=3,
    )
    yield Row(
        "each further call of the fixture / oct2py test", fixture, by_hand, "us", at_most=0.33
    )


def replay(work: Place, _: Place) -> Iterator[Row]:
    with _recorded(work, RUN, COUNT=10_000) as copy:
        live, replayed, covered = fastest_of_each(
            [
                work.command(RUN, COUNT=10_000),
                copy.command(f"{RUN} --replay", COUNT=10_000),
                work.command(f"{RUN} --coverage", COUNT=10_000),
            ]
        )
        recording = copy.seconds(f"{RUN} --record", COUNT=10_000)
    yield Row("recording 10,000 cases / live run", recording, live, "s")
    yield Row("replay of 10,000 cases / live run", replayed, live, "s", 2)
    yield Row("coverage of 10,000 cases / live run", covered, live, "s")


def search(work: Place, _: Place) -> Iterator[Row]:
    # The first few thousand are drawn while Octave starts, which would flatter the figure.
    ours, by_hand = each_further(
        work.further("-m octparity run parity_search.py --examples {count}", 4000, 4000),
        work.further("by_hand_search.py", 300, WORK="affine"),
        repeats=3,
    )
    yield Row("each example of a search / @given round feval", ours, by_hand, "us", 10)


def regression(_work: Place, _project: Place) -> Iterator[Row]:
    import numpy as np
    from statsmodels.regression.linear_model import OLS

    from python_impl import least_squares

    rng = np.random.default_rng(0)
    X = np.column_stack([np.ones(10**6), rng.normal(size=(10**6, 9))])
    stamped = X.copy()
    stamped[:, 1] = 1.7e9 + np.arange(10**6)

    def peer(design: object, y: object) -> object:
        fit = OLS(y, design).fit()
        return fit.bse, fit.pvalues, fit.conf_int(), fit.rsquared_adj, fit.f_pvalue

    for label, design, target in (
        ("least_squares, 1e6 x 10 / statsmodels", X, 2.0),
        ("  with a timestamp column", stamped, 1.5),
    ):
        y = design @ rng.normal(size=10) + rng.normal(size=10**6)
        ours, theirs = (fastest(partial(fit, design, y)) for fit in (least_squares, peer))
        yield Row(label, ours, theirs, "s", at_most=target)


MEASURES: list[Callable[[Place, Place], Iterator[Row]]] = [
    *(cases, array, task2, start, scale, jobs, pytest, replay, search, regression),
    *(folders, calls, explain, features),
]

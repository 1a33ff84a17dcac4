"""The measures of whole projects, captured calls, --explain, and each feature on each front."""

import json
import os
import shutil
import statistics
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.row import Row
from benchmarks.timing import Place, each_further

_RUN = "-m octparity run"
_SLIPS_SUITE = """import numpy as np
from octparity import *
import port

rng = np.random.default_rng(7)
pair = Pair("{name}.m", port.{name}, {cases}, {options})
"""


def folders(work: Place, _: Place) -> Iterator[Row]:
    many = f"{_RUN} parity_many.py"

    def with_files(count: int) -> None:
        for name in ("many", "recordings"):
            shutil.rmtree(work.folder / name, ignore_errors=True)
        (work.folder / "many").mkdir()
        for k in range(count):
            (work.folder / f"many/f{k}.m").write_text(
                f"function y = f{k}(x)\ny = 2 * x + 1;\nend\n"
            )

    crowded = {}
    for count in (5000, 100):
        with_files(count)
        crowded[count] = work.seconds(many, COUNT=100)
    yield Row(
        "100 pairs among 5,000 files / among 100", crowded[5000], crowded[100], "s", None, 1.5
    )
    recorded, status = {}, {}
    for count in (1000, 100):
        with_files(count)
        recorded[count] = work.seconds(f"{many} --record", 1, COUNT=count)
        status[count] = work.seconds(
            "-m octparity status many parity_many.py --replay", COUNT=count
        )
    yield Row("recording 1,000 pairs / 100", recorded[1000], recorded[100], "s", at_most=11)
    yield Row("status on 1,000 originals, replayed / 100", status[1000], status[100], "s", None, 11)
    with_files(0)


def calls(work: Place, _: Place) -> Iterator[Row]:
    drivers = "driver.m", "driver.py"
    listed, *others = each_further(
        work.further(f"{_RUN} parity_work.py", 10_000),
        *(work.further(f"{_RUN} parity_driven.py", 10_000, DRIVER=one) for one in drivers),
    )
    for driver, captured in zip(drivers, others, strict=True):
        yield Row(f"each further call in {driver} / a listed case", captured, listed, "us", None, 3)


def explain(work: Place, _: Place) -> Iterator[Row]:
    failing = replace(work, status=1)
    check = "-m octparity check long_loop.m long_loop.py:long_loop --args 10**6 --out out"
    plain, explained = (failing.seconds(check + flag, 1) for flag in ("", " --explain"))
    (case,) = json.loads((work.folder / "out/results.json").read_bytes())["cases"]
    if "the slip" not in (case["explanation"]["port"] or {}).get("source", ""):
        explained = float("inf")  # the time counts only if it found the line
    yield Row("--explain, pass 900,000 of a million / plain run", explained, plain, "s", None, 20)

    slips = Path(os.environ.get("SLIPS") or Path(__file__).with_name("slips.toml"))
    times = []
    for trial in tomllib.loads(slips.read_text("utf-8"))["trial"]:
        if "packages" in trial.get("options", ""):
            continue  # an Octave need not have them
        place = replace(failing, folder=work.folder.with_name(f"slip-{trial['name']}"))
        place.folder.mkdir()
        (place.folder / f"{trial['name']}.m").write_text(trial["original"])
        (place.folder / "port.py").write_text(trial["port"].replace(*trial["slip"]))
        (place.folder / "parity_it.py").write_text(_SLIPS_SUITE.format_map({"options": ""} | trial))
        times.append([place.seconds(_RUN + flag, 1) for flag in (" --explain", "")])
    median = statistics.median_low(explained / plain for explained, plain in times)
    explained, plain = next(pair for pair in times if pair[0] / pair[1] == median)
    yield Row("--explain with its fix, the median slip / plain run", explained, plain, "s", None, 3)


def features(work: Place, _: Place) -> Iterator[Row]:
    place = replace(work, folder=work.folder / "features")
    fronts = {
        "command line": _RUN,
        "library": "../by_library.py parity_feature.py",
        "pytest": "-m pytest -q -p no:cacheprovider",
    }
    for feature in "arguments named files printed random objects noise failing".split():
        for front, command in fronts.items():
            large, small = (
                place.seconds(command, 1, FEATURE=feature, COUNT=n) for n in (1000, 100)
            )
            yield Row(f"{feature}, {front}: 1,000 cases / 100", large, small, "s", at_most=11)

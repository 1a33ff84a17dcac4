"""`octparity.run`."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from octparity.results import Results
from octparity.runner.messages import Source
from octparity.runner.options import Options
from octparity.runner.run import run_to_the_end
from octparity.suite.finding import find_suites

if TYPE_CHECKING:
    from octparity.suite.pair import Pair

AnyPath = str | os.PathLike[str]


def run(
    *targets: "Pair | AnyPath",
    mode: Literal["live", "record", "replay"] = "live",
    out: AnyPath | None = None,
    select: str = "",
    settings: Mapping[str, Sequence[object]] | None = None,
    octave: str | None = None,
    matlab: str | None = None,
    matlab_job: AnyPath | None = None,
    jobs: int = 1,
    explain: bool = False,
    coverage: bool = False,
    strict: bool = False,
    fail_under: float | None = None,
    seed: int = 0,
    examples: int = 200,
    in_process: bool = False,
    octave_log: AnyPath | None = None,
) -> Results:
    """Run Pairs, suite files or folders of them. Nothing is printed, or written without `out`.

    The options are those of `octparity run`. The ports run in a new process, which imports them
    afresh, unless `in_process` keeps them here for a debugger. The result is true only if the run
    passed. A broken set-up raises `SetupError`.
    """
    options = Options(
        mode=mode,
        out=_absolute(out),
        select=select,
        settings=settings or {},
        octave=octave,
        matlab=matlab,
        matlab_job=_absolute(matlab_job),
        jobs=jobs,
        explain=explain,
        coverage=coverage,
        strict=strict,
        fail_under=fail_under,
        seed=seed,
        examples=examples,
        in_process=in_process,
        octave_log=_absolute(octave_log),
    )

    def sources() -> list[Source]:
        paths = [Path(one) for one in targets if isinstance(one, str | os.PathLike)]
        found: list[Source] = [*find_suites(paths if targets else [Path()])]
        if pairs := [one for one in targets if not isinstance(one, str | os.PathLike)]:
            from octparity.runner.process.shipping import pack

            found.append(pack(pairs, in_process=in_process))
        return found

    results, stopped = run_to_the_end(options, sources)
    if stopped:
        raise stopped
    return results


def _absolute(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path).absolute()

"""The results of a run, and their stored form, results.json."""

import math
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from operator import attrgetter
from pathlib import Path
from typing import Any, Literal, TypedDict

import orjson

from octparity.compare.verdict import Difference
from octparity.errors import SetupError
from octparity.files import replacing
from octparity.values.observation import Problem

FORMAT_VERSION = 2
_CASES_AT_ONCE = 1000
Status = Literal["pass", "fail", "error", "skip", "known"]


class Lines(TypedDict):
    """The statements of one .m file, by their first lines."""

    missed: list[int]
    ran: list[int]


@dataclass(frozen=True, slots=True)
class Hint:
    kind: str
    message: str


@dataclass(slots=True)
class Quantity:
    """A named number of a result, from each side. `digits` are those that match the reference.

    `published_check` is "match", "mismatch", "misprint" (both sides give `corrected`, and the
    printed figure is wrong), "not compared", or empty where nothing was published.
    """

    name: str
    octave: float
    python: float
    difference: float
    published: str = ""
    published_check: str = ""
    corrected: str = ""
    at_most: float | None = None
    reference: float | None = None
    octave_digits: float | None = None
    python_digits: float | None = None


@dataclass(slots=True)
class Place:
    """A variable on one side, at the line that gave it its value."""

    variable: str
    file: str
    line: int
    source: str
    value: str


@dataclass(slots=True)
class Explanation:
    """What --explain found. Without places, `message` says why there are none."""

    message: str
    original: Place | None = None
    port: Place | None = None
    passes: list[str] = field(default_factory=list)
    gave_up: str = ""
    suspects: list[Place] = field(default_factory=list)  # in the port, where `port` is not sure
    hints: list[Hint] = field(default_factory=list)  # on the first two values that differ
    fix: str = ""  # a unified diff


PLOT_LEVELS = 250


class Plot(TypedDict):
    """An array, thinned out for drawing. A vector is one column.

    `levels` run from 0 at `low` to PLOT_LEVELS at `high`, and are -1 for NaN and Inf. Complex
    numbers are drawn by their magnitudes.
    """

    shape: list[int]
    low: float
    high: float
    levels: list[list[int]]
    is_complex: bool


@dataclass(slots=True)
class Picture:
    """Where an array differs: in each patch, log10 of the largest share of the tolerance used.

    `window` is both sides' values round the worst element, starting at `corner`. `plots` has the
    "original", the "port" and their "difference". Where the shapes differ, there are only the
    first two plots.
    """

    path: str
    shape: list[int]
    patches: list[list[float]]
    corner: list[int]
    window: list[list[tuple[str, str, bool]]]
    plots: dict[str, Plot] = field(default_factory=dict)


@dataclass(slots=True)
class CaseResult:
    suite: str
    pair: str
    id: str
    status: Status
    message: str = ""
    max_abs: float | None = None
    max_rel: float | None = None
    max_ulp: float | None = None
    tolerance_used: float | None = None
    hints: Sequence[Hint] = ()
    notes: Sequence[str] = ()
    differences: Sequence[Difference] = ()
    params: dict[str, Any] | None = None
    arguments: str = ""
    quantities: Sequence[Quantity] = ()
    not_compared: str = ""
    moved: str = ""
    original_error: Problem | None = None
    port_error: Problem | None = None
    original_printed: str = ""
    port_printed: str = ""
    explanation: Explanation | None = None
    picture: Picture | None = None
    known: str = ""  # why the two sides are known to differ
    stand_ins: Sequence[str] = ()
    seconds: float = 0.0
    output_names: Sequence[str] = ()  # the original's own, where the two sides differ

    def __reduce__(self) -> tuple[type["CaseResult"], tuple[object, ...]]:
        return CaseResult, _all_fields(self)  # several times quicker than pickle's own way

    @property
    def is_bad(self) -> bool:
        return self.status in ("fail", "error")


_all_fields = attrgetter(*(option.name for option in fields(CaseResult)))


@dataclass(frozen=True, slots=True)
class PairSummary:
    """A pair of a run: its original's file or name, its outputs' names, and where its port is."""

    suite: str
    pair: str
    original: str
    outputs: list[str]
    port: str


@dataclass
class Results:
    """`complete` is False after an interruption, and `selective` where options chose the cases."""

    cases: list[CaseResult] = field(default_factory=list)
    mode: str = "live"
    complete: bool = True
    selective: bool = False
    versions: dict[str, str] = field(default_factory=dict)
    coverage: dict[str, Lines] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    unmet: list[str] = field(default_factory=list)  # requirements, such as a coverage threshold
    pairs: list[PairSummary] = field(default_factory=list)
    originals: list[dict[str, Any]] = field(default_factory=list)  # what `octparity status` found

    @property
    def counts(self) -> Counter[str]:
        others = Counter([case.status for case in self.cases if case.status != "pass"])
        return Counter({"pass": len(self.cases) - others.total()}) + others

    @property
    def exit_status(self) -> int:
        counts = self.counts
        if counts["fail"] or counts["error"] or self.unmet:
            return 1
        return 0 if (counts["pass"] or counts["known"]) and self.complete else 2

    @property
    def passed(self) -> bool:
        """True only if something was compared, and all agreed but the known differences."""
        return self.exit_status == 0

    def unmet_by(self, pair: str) -> str:
        """What a pair declares in vain, such as a rule that matches nothing, if anything."""
        own = (text for text in self.unmet if text.startswith((f"{pair}: ", f"{pair} now agrees")))
        return next(own, "")

    def __bool__(self) -> bool:
        return self.passed  # so that `assert octparity.run(...)` can fail

    def __repr__(self) -> str:
        return f"<Results {dict(self.counts)}>"

    def to_dataframe(self) -> Any:
        """One row for each case, with its parameters and quantities as further columns."""
        import pandas

        names = ["suite", "pair", "id", "status", "message", *_MEASURES]
        rows = [
            (case.params or {})
            | {name: getattr(case, name) for name in names}
            | {"hints": ", ".join(hint.kind for hint in case.hints)}
            | {
                f"{quantity.name}_{side}": getattr(quantity, side)
                for quantity in case.quantities
                for side in ("octave", "python", "published")
            }
            for case in self.cases
        ]
        return pandas.DataFrame(rows, columns=None if rows else names)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a results.json."""
        head = {"format_version": FORMAT_VERSION, "passed": self.passed, "counts": self.counts}
        head |= {name: getattr(self, name) for name in _OF_THE_RUN}
        with replacing(Path(path)) as file:
            file.write(_dumps(head)[:-1] + b',\n"cases":[')
            for start in range(0, len(self.cases), _CASES_AT_ONCE):
                lines = map(_dumps, map(_stored, self.cases[start : start + _CASES_AT_ONCE]))
                file.write((b",\n" if start else b"\n") + b",\n".join(lines))
            file.write(b"\n]}\n")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Results":
        """Read a results.json."""
        try:
            stored = orjson.loads(Path(path).read_bytes())
            if stored["format_version"] > FORMAT_VERSION:
                raise SetupError(f"{path} is from a newer octparity. Upgrade to read it")
            if stored["format_version"] == 1:
                stored |= {"pairs": [], "originals": []}
            stored["pairs"] = [PairSummary(**pair) for pair in stored["pairs"]]
            rest = {name: stored[name] for name in _OF_THE_RUN}
            return cls([_restored(case) for case in stored["cases"]], **rest)
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise SetupError(f"cannot read {path} ({error!r}). Run the suite again") from None


# These lists are the stored format. See docs/formats.md.
_OF_THE_RUN = "mode complete selective versions coverage notices unmet pairs originals".split()
_OPTIONAL = """
    notes differences params arguments quantities not_compared moved original_error port_error
    original_printed port_printed explanation picture known stand_ins output_names
    """.split()
_optional_fields = attrgetter(*_OPTIONAL)
_MEASURES = ("max_abs", "max_rel", "max_ulp", "tolerance_used")


def _stored(case: CaseResult) -> dict[str, Any]:
    stored: dict[str, Any] = {
        "suite": case.suite,
        "pair": case.pair,
        "id": case.id,
        "status": case.status,
        "message": case.message,
        "hints": case.hints,
        "seconds": case.seconds,
    }
    if case.max_abs is not None:
        stored["max_abs"] = case.max_abs
        stored["max_rel"] = case.max_rel
        stored["max_ulp"] = case.max_ulp
        stored["tolerance_used"] = case.tolerance_used
    if any(values := _optional_fields(case)):
        stored |= {name: value for name, value in zip(_OPTIONAL, values, strict=True) if value}
    return stored


def _dumps(value: Any) -> bytes:
    try:
        return orjson.dumps(value)
    except TypeError:  # text that holds stray bytes, or a parameter beyond 64 bits
        return orjson.dumps(_writable(value))


def _writable(value: Any) -> Any:
    if isinstance(value, str):
        return value.encode(errors="backslashreplace").decode()
    if is_dataclass(value):
        value = {option.name: getattr(value, option.name) for option in fields(value)}
    if isinstance(value, dict):
        return {_writable(key): _writable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_writable, value))
    if isinstance(value, float):
        return float(value)
    return str(value) if isinstance(value, int) and value.bit_length() > 63 else value


def _restored(stored: dict[str, Any]) -> CaseResult:
    # JSON has no infinity or NaN, so they are stored as null.
    stored |= {name: math.inf for name in _MEASURES if stored.get(name, 0) is None}
    for quantity in stored.get("quantities", ()):
        quantity |= {
            key: math.nan for key in ("octave", "python", "difference") if quantity[key] is None
        }
    for name, kind in (("hints", Hint), ("differences", Difference), ("quantities", Quantity)):
        stored[name] = [kind(**item) for item in stored.get(name, ())]
    if explanation := stored.get("explanation"):
        explanation |= {
            side: Place(**explanation[side]) for side in ("original", "port") if explanation[side]
        }
        explanation["suspects"] = [Place(**one) for one in explanation.get("suspects", ())]
        explanation["hints"] = [Hint(**one) for one in explanation.get("hints", ())]
    for name, record in (
        ("original_error", Problem),
        ("port_error", Problem),
        ("explanation", Explanation),
        ("picture", Picture),
    ):
        if name in stored:
            stored[name] = record(**stored[name])
    return CaseResult(**stored)


def merged_coverage(parts: Iterable[Mapping[str, Lines]]) -> dict[str, Lines]:
    """A line has run if it ran in any part."""
    ran: defaultdict[str, set[int]] = defaultdict(set)
    missed: defaultdict[str, set[int]] = defaultdict(set)
    for part in parts:
        for name, lines in part.items():
            ran[name].update(lines["ran"])
            missed[name].update(lines["missed"])
    return {
        name: Lines(missed=sorted(missed[name] - ran[name]), ran=sorted(ran[name]))
        for name in sorted(ran)
    }


def percent_covered(coverage: Mapping[str, Lines]) -> float:
    ran = sum(len(lines["ran"]) for lines in coverage.values())
    missed = sum(len(lines["missed"]) for lines in coverage.values())
    return 100 * ran / (ran + missed) if ran else 0.0

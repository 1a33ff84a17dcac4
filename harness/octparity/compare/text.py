"""Comparing text by its words, with numbers at the precision that the original printed."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

import numpy as np

from octparity.compare.kinds import brief
from octparity.compare.rules import Scope
from octparity.compare.stamps import is_ticks_late, may_be_date
from octparity.compare.tolerance import Tolerance, tolerance_for
from octparity.compare.verdict import Difference, Evidence, Path, Verdict, spell

# A version, an address or a code with leading zeros is a word, although it is made of digits.
_TOKEN = re.compile(
    r"""\d+(?:\.\d+){2,} | 0\d+(?![.\d])
    | (?P<number> [-+]?(?: (?:[0-9]+\.[0-9]+ | [0-9]+ | (?<![\w.])\.[0-9]+) (?:e[-+]?[0-9]{1,4}\b)?
                         | (?:nan|inf(?:inity)?)\b ) )
    | \w+ | \S | \t""",
    re.VERBOSE | re.IGNORECASE,
)
_LINE_END = re.compile(r"\r\n?|\n")
_TRIMMED_DIGITS = 5  # the fewest that num2str, disp, %g and dlmwrite keep
_DISPLAYED_DECIMALS = 4  # the fewest that `%f` and a displayed matrix keep, whatever the digits
_DOUBTFUL_DIGITS = 3  # asked of a number that may be rounded, or may just have no more digits


class _Number(str):
    """A token that is a number, as it was printed."""

    __slots__ = ()

    @property
    def is_whole(self) -> bool:
        return self.lstrip("+-").isdigit()

    @property
    def mantissa(self) -> str:
        return self.lower().partition("e")[0]

    @property
    def decimals(self) -> int:
        return len(self.mantissa.partition(".")[2])

    @property
    def digits(self) -> int:
        return len(self.mantissa.replace(".", "").lstrip("+-0"))

    @property
    def last_place(self) -> int:
        """The power of ten of the last digit."""
        return int(self.lower().partition("e")[2] or 0) - self.decimals


@dataclass(frozen=True, slots=True)
class _Column:
    """What the numbers at one place, in lines with the same words, show of their format."""

    decimals: int  # the most that any has
    digits: int
    is_fixed: bool  # all have as many decimals
    keeps_zeros: bool
    may_be_rounded: bool  # to fewer digits than `%g` keeps

    def last_place(self, number: _Number) -> float:
        """The power of ten to which `number` is known. `%g` prints 1.50000 as 1.5."""
        if not self.decimals and number.is_whole:
            return -math.inf
        if self.keeps_zeros:
            return number.last_place - (self.decimals if number.is_whole else 0)
        if not number.digits:
            return -math.inf
        may_be_rounded = self.may_be_rounded or self.decimals >= _DISPLAYED_DECIMALS
        is_doubtful = self.is_fixed and self.decimals and may_be_rounded
        digits = _DOUBTFUL_DIGITS if is_doubtful else max(self.digits, _TRIMMED_DIGITS)
        return number.last_place - max(digits - number.digits, 0)


class _Original:
    """The original's lines, and the precision of each of their numbers."""

    def __init__(self, lines: list[tuple[int, str]], scope: Scope, may_be_rounded: bool) -> None:
        self._lines = lines
        self._may_be_rounded = may_be_rounded
        self._scope = scope
        self._tolerance: Tolerance = tolerance_for(
            np.dtype(float), scope.rule.rtol, scope.rule.atol
        )

    @cached_property
    def _columns(self) -> dict[tuple[str, ...], list[_Column]]:
        tables: defaultdict[tuple[str, ...], list[list[_Number]]] = defaultdict(list)
        for _, line in self._lines:
            tokens = _tokens(line)
            tables[_words(tokens)].append([one for one in tokens if type(one) is _Number])
        return {
            words: [
                _column(set(numbers), self._may_be_rounded) for numbers in zip(*rows, strict=True)
            ]
            for words, rows in tables.items()
        }

    def mismatch(self, line: str, other: str) -> tuple[str, str] | None:
        """The first token of one of the original's lines that the port's line does not match."""
        # Between two tab-separated lines the tabs count, since they show the empty fields.
        has_fields = "\t" in line and "\t" in other
        ours, theirs = _tokens(line, has_fields), _tokens(other, has_fields)
        columns = None
        place = -1
        for left, right in zip_longest(ours, theirs, fillvalue=""):
            place += type(left) is _Number
            if left == right:
                continue
            if type(left) is not _Number or type(right) is not _Number:
                return left, right
            if left.is_whole and right.is_whole:
                if not self._counts_agree(left, right):
                    return left, right
            # Finding a column's precision is slow, and only a date may fail for knowing it.
            elif may_be_date(float(left)) or not self._agree(float(left), float(right), -math.inf):
                columns = columns or self._columns[_words(ours)]
                if not self._agree(float(left), float(right), columns[place].last_place(left)):
                    return left, right
        return None

    def _counts_agree(self, left: str, right: str) -> bool:
        own = self._scope.own
        if own.rtol or own.atol:
            allowed = (own.atol or 0) + (own.rtol or 0) * abs(float(left))
            return abs(float(left) - float(right)) <= allowed
        return left.lstrip("+") == right.lstrip("+") or float(left) == float(right) == 0

    def _agree(self, left: float, right: float, last_place: float) -> bool:
        if not (math.isfinite(left) and math.isfinite(right)):
            return left == right or (math.isnan(left) and math.isnan(right))
        half_unit: float = 0.5 * 10.0 ** min(last_place, 300)
        tolerance, error = self._tolerance, abs(left - right)
        if error <= half_unit + tolerance.atol:
            return True
        # As among the outputs, `rtol` lets neither a count nor a clock slip.
        is_count = left.is_integer() and right.is_integer() and abs(left) < tolerance.whole_below
        if is_count or (tolerance.is_default and is_ticks_late(left, error, 2 * half_unit)):
            return False
        return error <= half_unit + tolerance.atol + tolerance.rtol * abs(left)


def _column(numbers: set[_Number], may_be_rounded: bool) -> _Column:
    finite = [number for number in numbers if number[-1].isdigit()]
    decimals = {number.decimals for number in finite}
    fractional = decimals - {0}
    # Lines that only look alike may have several formats, so one zero does not speak for them all.
    keeps_zeros = any(number.decimals and number.mantissa[-1] == "0" for number in finite)
    return _Column(
        decimals=max(decimals, default=0),
        digits=max((number.digits for number in finite), default=0),
        is_fixed=len(decimals) == 1,
        keeps_zeros=keeps_zeros and len(fractional) == 1,
        may_be_rounded=may_be_rounded,
    )


def _tokens(line: str, keep_tabs: bool = False) -> list[str]:
    return [
        _Number(found[0]) if found.lastgroup else found[0]
        for found in _TOKEN.finditer(line)
        if keep_tabs or found[0] != "\t"
    ]


def _words(tokens: list[str]) -> tuple[str, ...]:
    return tuple("" if type(token) is _Number else token for token in tokens if token != "\t")


def _lines(text: str) -> list[tuple[int, str]]:
    """The lines that have words, each with its number."""
    lines = enumerate(_LINE_END.split(text.removeprefix("\N{BOM}")), 1)
    return [(number, line.rstrip()) for number, line in lines if line.strip()]


def _sort_key(line: tuple[int, str]) -> list[tuple[str, float]]:
    return [
        ("", float(token)) if type(token) is _Number and token[-1].isdigit() else (token.lower(), 0)
        for token in _tokens(line[1])
    ]


def _differing(
    ours: list[tuple[int, str]], theirs: list[tuple[int, str]], original: _Original
) -> Iterator[tuple[int, str, int, str, str]]:
    """Each pair of lines that differ, with their numbers, and what differs first."""
    for (number, line), (port_number, other) in zip_longest(ours, theirs, fillvalue=(0, "")):
        if not (line and other):
            problem = "the port's text ends early" if line else "the port's text has more lines"
            yield number, line, port_number, other, problem
            return
        if line != other and (found := original.mismatch(line, other)):
            left, right = (brief(str(token), 40) if token else "nothing" for token in found)
            yield number, line, port_number, other, f"the port has {right} in place of {left}"


def compare_text(
    expected: str,
    actual: str,
    path: Path,
    scope: Scope,
    verdict: Verdict,
    may_be_rounded: bool = True,
) -> None:
    """Compare two texts line by line. Blank lines, line endings and spacing are free.

    `may_be_rounded` is False where the original has no format that keeps under five digits.
    """
    if expected == actual:
        verdict.compared += bool(expected.strip())
        return
    ours, theirs = _lines(expected), _lines(actual)
    verdict.compared += bool(ours)
    if scope.rule.any_order:
        ours, theirs = sorted(ours, key=_sort_key), sorted(theirs, key=_sort_key)
    differing = _differing(ours, theirs, _Original(ours, scope, may_be_rounded))
    if first := next(differing, None):
        number, line, port_number, other, problem = first
        count, total = 1 + sum(1 for _ in differing), max(len(ours), len(theirs))
        if count > 1:
            problem += f"; {count:,} of {total:,} lines differ"
        places = (
            f"{name}, line {at}" if at else name
            for name, at in zip(spell(path), (number, port_number), strict=True)
        )
        sides = (brief(text) if text else "no more lines" for text in (line, other))
        difference = Difference(
            "values", next(places), next(places), problem, next(sides), next(sides)
        )
        verdict.add(difference, Evidence(expected, actual, scope))

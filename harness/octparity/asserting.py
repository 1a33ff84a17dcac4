"""`assert_same`: the rules for a verdict, on any two values."""

from collections.abc import Mapping
from typing import Any

from octparity.compare.rules import Rule, root_scope, unused_text
from octparity.compare.structure import Comparison
from octparity.compare.verdict import Verdict
from octparity.errors import CannotCarry, SetupError
from octparity.report.wording import failure_text
from octparity.runner.judge import result_of
from octparity.values.to_octave import ExpectedValues


def assert_same(
    original: Any,
    port: Any,
    *,
    rtol: float | None = None,
    atol: float | None = None,
    rules: Mapping[str, Rule] | None = None,
) -> None:
    """Raise AssertionError unless `port` is the same as `original`. Rules call the value `out1`."""
    __tracebackhide__ = True
    try:
        expected = ExpectedValues().convert(original)
    except CannotCarry as error:
        raise SetupError(f"cannot compare {error.inside('original')}") from None
    scope = root_scope(rules or {}, rtol, atol, []).at("out1")
    comparison, verdict = Comparison(), Verdict()
    comparison.add(expected, port, (None, "out1", "result"), scope, verdict)
    comparison.finish()
    result = result_of(verdict)
    if result.is_bad:
        from octparity.diagnose.hints import value_hints

        result.hints = value_hints(verdict, ()) if verdict.differences else ()
        raise AssertionError(failure_text(result))
    if idle := frozenset(rules or ()) - comparison.matched:
        raise SetupError(unused_text(idle))

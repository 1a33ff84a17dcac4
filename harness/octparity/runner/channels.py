"""Comparing two observations of a case, channel by channel."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from octparity.compare.figures import compare_figures
from octparity.compare.files import compare_files
from octparity.compare.structure import Comparison
from octparity.compare.verdict import Difference, Evidence, Verdict
from octparity.original.location import location_of
from octparity.original.protocol import Original
from octparity.runner.evidence import nudged_answers
from octparity.runner.formats import Formats
from octparity.runner.judge import BEFORE_A_REFUSAL
from octparity.runner.outputs import compare_outputs
from octparity.runner.unused import unused_declarations
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.observation import Channels, Observation, Step


class ChannelComparison:
    """Compares many cases of one pair: `add` each, then `finish` to settle the verdicts."""

    def __init__(self, pair: Pair, original: Original) -> None:
        self._pair = pair
        self._original = original
        self._names = location_of(pair).output_names
        self._formats = Formats(pair)
        self._values = Comparison(self._formats.may_be_short)
        self._added: list[tuple[Case, Observation, Verdict]] = []

    def add(self, case: Case, original: Observation, port: Observation) -> Verdict:
        """The verdict on a case, which is complete only after `finish`."""
        verdict, ours, theirs = Verdict(), original.channels, port.channels
        self._added.append((case, original, verdict))
        self._formats.case = case
        if "draws" in theirs and self._drew_otherwise(theirs["draws"][0], verdict):
            return verdict  # all else would differ for that reason alone
        if original.problem:
            self._add_channels(BEFORE_A_REFUSAL, case, ours, theirs, verdict)
            return verdict
        pair, outputs, result = self._pair, ours["outputs"], theirs["outputs"]
        is_handle = bool(case.then) and not case.then[0].method  # which its calls check
        compare_outputs(
            self._values, pair, self._names, outputs, result, pair.scope, verdict, first=is_handle
        )
        if len(ours) > 1 or len(theirs) > 1:
            self._add_channels(_COMPARERS, case, ours, theirs, verdict)
        return verdict

    def _add_channels(
        self, names: Iterable[str], case: Case, ours: Channels, theirs: Channels, verdict: Verdict
    ) -> None:
        for name in names:
            if name in ours or name in theirs:
                _COMPARERS[name](self, case, ours.get(name), theirs.get(name), verdict)

    def finish(self) -> None:
        """Settle the numbers. The original is asked again about those that may be noise."""
        self._values.finish(nudged_answers(self._original, self._pair, self._added))

    def idle_rules(self) -> frozenset[str]:
        """The rules and renamed= entries that have matched nothing."""
        cases = (case for case, _, _ in self._added)
        return unused_declarations(self._pair, cases, self._values.matched)

    def _drew_otherwise(self, mismatch: dict[str, Any], verdict: Verdict) -> bool:
        scope = self._pair.scope.at("draws")
        if not scope.rule.ignore:
            sides = mismatch["original"], mismatch["port"]
            difference = Difference("structure", "draws", "draws", mismatch["problem"], *sides)
            verdict.add(difference, Evidence(*sides, scope))
        return not scope.rule.ignore

    def _steps(
        self, case: Case, ours: Sequence[Step], theirs: Sequence[Step], verdict: Verdict
    ) -> None:
        values, root = self._values, self._pair.scope
        for number, (call, one, other) in enumerate(zip(case.then, ours, theirs, strict=True), 1):
            step = f"step {number} ({call.method or 'the call'})"
            # A rule for the object is no rule for what its methods return.
            scope = root.at("then").at(call.method) if call.method else root
            if call.method:
                values.matched.update(root.at("then").paths, scope.paths)
            asked = self._pair.replace(nout=call.nout, outputs=())
            sides = list(one["outputs"]), other["outputs"]
            compare_outputs(values, asked, (), *sides, scope, verdict, label=f"{step}: ")
            if one["object"] is not None:
                path = None, f"after {step}: out1", "result"
                values.add(one["object"], other["object"], path, root.at("out1"), verdict)

    def _files(self, _: Case, ours: Any, theirs: Any, verdict: Verdict) -> None:
        compare_files(self._values, ours or {}, theirs or {}, self._pair.scope.at("files"), verdict)

    def _printed(self, _: Case, ours: Any, theirs: Any, verdict: Verdict) -> None:
        path, scope = (None, "printed", "printed"), self._pair.scope.at("printed")
        self._values.add_text(ours or "", theirs or "", path, scope, verdict)

    def _figures(self, _: Case, ours: Any, theirs: Any, verdict: Verdict) -> None:
        compare_figures(self._values, ours, theirs or [], self._pair.scope.at("figures"), verdict)

    def _args(self, _: Case, __: None, changes: Sequence[Any], verdict: Verdict) -> None:
        for place, inside, before, after in changes:
            name = f"arg{place + 1}"
            scope = self._pair.scope.at("args").at(name)
            if not scope.rule.ignore:
                problem = "the port changed its caller's value, which Octave never does"
                paths = f"args.{name}", f"args[{place}]{inside}"
                verdict.add(
                    Difference("structure", *paths, problem, before, after),
                    Evidence(before, after, scope),
                )


# Not bound methods in each comparison: that cycle would keep its arrays until a collection.
_COMPARERS: dict[str, Callable[[ChannelComparison, Case, Any, Any, Verdict], None]] = {
    "steps": ChannelComparison._steps,
    "files": ChannelComparison._files,
    "printed": ChannelComparison._printed,
    "figures": ChannelComparison._figures,
    "args": ChannelComparison._args,
}

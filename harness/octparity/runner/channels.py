"""Comparing two observations of a case, channel by channel."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from octparity.compare.figures import compare_figures
from octparity.compare.files import compare_files
from octparity.compare.structure import Comparison
from octparity.compare.verdict import Difference, Evidence, Verdict
from octparity.original.location import location_of
from octparity.original.protocol import Original
from octparity.runner.evidence import nudged_answers
from octparity.runner.judge import BEFORE_A_REFUSAL
from octparity.runner.outputs import compare_outputs
from octparity.runner.unused import unused_declarations
from octparity.source.formats import may_print_few_digits
from octparity.source.mfile import read_mfile
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.model import Named
from octparity.values.observation import Observation, Step

_REACH_FURTHER = frozenset("addpath cd run eval feval str2func copyfile fileread system".split())


class ChannelComparison:
    """Compares many cases of one pair: `add` each, then `finish` to settle the verdicts."""

    def __init__(self, pair: Pair, original: Original) -> None:
        self._pair = pair
        self._original = original
        self._names = location_of(pair).output_names
        self._values = Comparison(self._prints_few_digits)
        self._has_short_format: bool | None = None
        self._added: list[tuple[Case, Observation, Verdict]] = []
        self._channels: dict[str, Callable[[Case, Any, Any, Verdict], None]] = {
            "steps": self._steps,
            "files": self._files,
            "printed": self._printed,
            "figures": self._figures,
            "args": self._args,
        }

    def add(self, case: Case, original: Observation, port: Observation) -> Verdict:
        """The verdict on a case, which is complete only after `finish`."""
        verdict, ours, theirs = Verdict(), original.channels, port.channels
        self._added.append((case, original, verdict))
        if "draws" in theirs and self._drew_otherwise(theirs["draws"][0], verdict):
            return verdict  # all else would differ for that reason alone
        if original.problem:
            for name in BEFORE_A_REFUSAL:
                if name in ours or name in theirs:
                    self._channels[name](case, ours.get(name), theirs.get(name), verdict)
            return verdict
        pair, outputs, result = self._pair, ours["outputs"], theirs["outputs"]
        is_handle = bool(case.then) and not case.then[0].method  # which its calls check
        compare_outputs(
            self._values, pair, self._names, outputs, result, pair.scope, verdict, first=is_handle
        )
        if len(ours) > 1 or len(theirs) > 1:
            for name, compare in self._channels.items():
                if name in ours or name in theirs:
                    compare(case, ours.get(name), theirs.get(name), verdict)
        return verdict

    def finish(self) -> None:
        """Settle the numbers. The original is asked again about those that may be noise."""
        self._values.finish(nudged_answers(self._original, self._pair, self._added))

    def idle_rules(self) -> frozenset[str]:
        """The rules and renamed= entries that have matched nothing."""
        cases = (case for case, _, _ in self._added)
        return unused_declarations(self._pair, cases, self._values.matched)

    def _prints_few_digits(self) -> bool:
        if self._has_short_format is None:
            location = location_of(self._pair)
            sources = [read_mfile(file) for file in location.reach() if file.suffix == ".m"]
            # Where the formats may be in code or text that is not in sight, any is possible.
            self._has_short_format = not location.source or any(
                may_print_few_digits(source) or not source.words.isdisjoint(_REACH_FURTHER)
                for source in sources
            )
        return self._has_short_format or any("%" in text for text in self._texts())

    def _texts(self) -> Iterator[str]:
        """The latest case's arguments that may be formats."""
        args = self._added[-1][0].args
        return (repr(arg) for arg in args if isinstance(arg, str | Mapping | list | Named))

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

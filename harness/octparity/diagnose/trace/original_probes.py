"""Copies of the original's files in which every value passes through octparity_see.m.

Each loop body and function counts its passes, and runs a plain copy of each statement in those
that are not to be kept. A long loop is then only about twice as slow as it was.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from octparity.diagnose.suspect import Statement
from octparity.diagnose.trace.series import Role, Site
from octparity.limits import MAX_FOLLOWED_BYTES
from octparity.source import syntax
from octparity.source.edits import Edit, edited
from octparity.source.expressions import Span, in_brackets, parts
from octparity.source.instrument import Probe, instrument, needs_rewriting, probe_edits
from octparity.source.lexer import closing, joined
from octparity.source.mfile import MFile

MAX_SITES = 200_000
_TESTS = ("if", "elseif", "while", "until")
_COUNTED = ("for", "parfor")

Region = syntax.Block  # a loop or a function


@dataclass(frozen=True)
class Spot:
    """A site with its statement as parsed."""

    site: Site
    parsed: syntax.Statement

    @property
    def region(self) -> Region | None:
        """The innermost loop or function whose passes decide whether its values are kept."""
        return _region(self.parsed)


@dataclass
class Probes:
    """Numbers the sites and regions of each file that it is asked to instrument, from 1.

    Only the files in `only` get probes, if it is given. Without `has_parts`, only the results of
    whole statements are seen.
    """

    only: Collection[Path] | None = None
    has_parts: bool = True
    spots: list[Spot] = field(default_factory=list)
    regions: dict[Region, int] = field(default_factory=dict)
    files: dict[Region, Path] = field(default_factory=dict)
    _copies: dict[Path, bytes] = field(default_factory=dict)

    def instrumented(self, file: MFile) -> bytes:
        """The text to run in place of a file."""
        is_ours = file.path.name.startswith("octparity_")
        if is_ours or (self.only is not None and file.path not in self.only):
            return instrument(file) if needs_rewriting(file) else file.content
        if file.path not in self._copies:
            if len(file.content) <= MAX_FOLLOWED_BYTES and len(self.spots) < MAX_SITES // 2:
                file = MFile(file.path, _File(self, file).edited())
            self._copies[file.path] = instrument(file)
        return self._copies[file.path]


class _File:
    def __init__(self, probes: Probes, file: MFile) -> None:
        self._probes, self._file = probes, file
        self._wraps: list[Edit] = []

    def edited(self) -> bytes:
        probe = Probe(before=self._before, after=self._after, enter=self._enter)
        inserted = list(probe_edits(self._file, (probe,)))
        return edited(self._file, [*self._wraps, *inserted])

    def _site(self, statement: syntax.Statement, role: Role, name: str) -> int:
        place = Statement(self._file.path, statement.line, statement.last_line, statement.text)
        self._probes.spots.append(Spot(Site(place, role, name), statement))
        return len(self._probes.spots)

    def _seen(self, statement: syntax.Statement, role: Role, name: str) -> str:
        return f"octparity_seen = octparity_see({self._site(statement, role, name)}, {name}); "

    def _number(self, region: Region) -> int:
        self._probes.files[region] = self._file.path
        return self._probes.regions.setdefault(region, len(self._probes.regions) + 1)

    def _skips(self, statement: syntax.Statement) -> str:
        """The variable that is true in the passes that are not kept."""
        region = _region(statement)
        return f"octparity_skip_{self._number(region)}" if region else "false"

    def _skips_around(self, loop: Region) -> str:
        function = loop.head.function
        around = loop.head.loops or ((function.block,) if function else ())
        return f"octparity_skip_{self._number(around[-1])}" if around else "false"

    def _gate(self, region: Region, loops: tuple[Region, ...], first: str) -> str:
        number = self._number(region)
        wait, skip = f"octparity_wait_{number}", f"octparity_skip_{number}"
        passes = " ".join(f"octparity_pass_{self._number(loop)}" for loop in loops)
        return (
            f"{wait} = {wait} - 1; if {wait} > 0, {skip} = 1; "
            f"else, {skip} = 0; {wait} = octparity_see(-{number}, [{passes}]); {first}end; "
        )

    def _enter(self, function: syntax.Function | None) -> str:
        if not function:
            return ""
        inputs = "".join(
            f"if nargin >= {count}, {self._seen(function.block.head, 'input', name)}end; "
            for count, name in enumerate(function.inputs, 1)
            if name not in ("~", "varargin")
        )
        declared = f"global octparity_wait_{self._number(function.block)}; "
        return declared + self._gate(function.block, (), inputs)

    def _before(self, statement: syntax.Statement) -> str:
        if self._probes.has_parts:
            self._wrap_parts(statement)
        if statement.kind in syntax.LOOPS and statement.block:
            number = self._number(statement.block)
            return _declared(number)
        if _is_doubled(statement):
            return f"if {self._skips(statement)}, {joined(statement.tokens)}; else"
        return ""

    def _after(self, statement: syntax.Statement) -> str:
        block = statement.block
        if statement.kind in syntax.LOOPS and block:
            count = f"octparity_pass_{self._number(block)}"
            counter = statement.assigned[:1] if statement.kind in _COUNTED else ()
            seen = "".join(self._seen(statement, "result", name) for name in counter)
            return f"{count} = {count} + 1; " + self._gate(block, (*statement.loops, block), seen)
        if block and block.kind in syntax.LOOPS and statement is block.end:
            return self._after_loop(block)
        if _is_doubled(statement):
            seen = "".join(self._seen(statement, *target) for target in _targets(statement))
            return seen + "end"
        if statement.tokens[0].text in ("clear", "clearvars"):
            return self._after_clear(statement)
        return ""

    def _after_loop(self, loop: Region) -> str:
        """What the loop leaves behind, which a vectorised port has from one statement."""
        function = loop.head.function
        later = function.statements if function else self._file.top_level
        end = (loop.end or loop.head).index
        read_later = {name for one in later if one.index > end for name in one.used}
        last: dict[str, syntax.Statement] = {}
        for statement in self._file.statements[loop.head.index + 1 :]:
            if statement is loop.end:
                break
            for _, name in _targets(statement) if _is_doubled(statement) else ():
                variable = name.partition(".")[0]
                if variable in statement.used or variable in read_later:
                    last[name] = statement
        seen = "".join(
            f"try, {self._seen(statement, 'changed', name)}catch, end; "
            for name, statement in last.items()
        )
        return seen and f"if ~{self._skips_around(loop)}, {seen}end"

    def _after_clear(self, statement: syntax.Statement) -> str:
        """It may have cleared the probes' own variables."""
        regions = [*statement.loops, *([statement.function.block] if statement.function else [])]
        return "".join(
            f"if ~exist('octparity_skip_{number}', 'var'), {_declared(number)}; end; "
            for number in map(self._number, regions)
        )

    def _wrap_parts(self, statement: syntax.Statement) -> None:
        tokens = statement.tokens
        closers: list[Edit] = []
        if statement.kind in _TESTS and len(tokens) > 1 and not statement.assigned:
            skips = self._skips(statement)
            if not any(token.text in ("|", "&") for token in tokens):
                site = self._site(statement, "test", joined(tokens[1:]))
                opener = f" {skips} && ({joined(tokens[1:])}) || ~{skips} && octparity_see({site},"
                self._wraps.append(Edit(tokens[1].start, tokens[1].start, opener))
                closers.append(Edit(tokens[-1].end, tokens[-1].end, ")"))
        for role, (start, stop) in _spans(statement):
            site = self._site(statement, role, joined(tokens[start:stop]))
            opener = " " * (tokens[start - 1].kind == "keyword") + f"octparity_see({site},"
            self._wraps.append(Edit(tokens[start].start, tokens[start].start, opener))
            closers.append(Edit(tokens[stop - 1].end, tokens[stop - 1].end, ")"))
        self._wraps += closers


def _declared(number: int) -> str:
    return (
        f"global octparity_wait_{number}; octparity_skip_{number} = 0; octparity_pass_{number} = 0"
    )


def _region(statement: syntax.Statement) -> Region | None:
    if statement.kind == "while":
        return statement.block
    if statement.loops:
        return statement.loops[-1]
    return statement.function.block if statement.function else None


def _is_doubled(statement: syntax.Statement) -> bool:
    """Whether it is written twice: with probes, and plain."""
    return statement.kind in ("assignment", "expression") and bool(statement.assigned)


def _sign(statement: syntax.Statement) -> int:
    """The index of its `=` or `+=`, or 0."""
    signs = (at for at, token in enumerate(statement.tokens) if token.text in syntax.ASSIGNING)
    return next(signs, 0)


def _targets(statement: syntax.Statement) -> Iterator[tuple[Role, str]]:
    """The variables and fields that it sets, and whether wholly."""
    tokens = statement.tokens
    depth = int(tokens[0].text == "[")
    for at, token in enumerate(tokens[: _sign(statement) or 2]):
        if token.kind == "name" and token.depth == depth and token.text in statement.assigned:
            name, after = syntax.dotted_name(tokens, at)
            following = tokens[after].text if after < len(tokens) else ""
            if following == "(" and not (depth and tokens[after].after_space):
                yield "changed", name
            elif following not in ("{", ".") and not (depth and "." in name):
                yield "result", name


def _spans(statement: syntax.Statement) -> Iterator[tuple[Role, Span]]:
    tokens, sign = statement.tokens, _sign(statement)
    whole = sign + 1, len(tokens)
    if statement.kind in _TESTS:
        for span in parts(tokens, (1, len(tokens)), is_condition=True):
            if span != (1, len(tokens)):
                yield "part", span
    elif statement.kind == "for" and sign:
        if tokens[1].text == "(":
            whole = sign + 1, closing(tokens, 1)
        if not any(token.text.lower() == "inf" for token in tokens):
            yield from (("range" if one == whole else "part", one) for one in parts(tokens, whole))
    elif statement.kind == "assignment" and sign and not tokens[sign].depth:
        is_indexed = tokens[sign - 1].text in (")", "}")
        if tokens[0].text != "[":
            yield from (("part", span) for span in in_brackets(tokens, (0, sign)))
        for span in parts(tokens, whole):
            if span != whole or tokens[sign].text != "=":
                yield "part", span
            elif is_indexed:
                yield "result", span

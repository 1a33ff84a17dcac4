"""Running a copy of the port that has probes, in place of its own code."""

import ast
import linecache
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from octparity.diagnose.definitions import clear_caches, closure_of
from octparity.diagnose.experiment import Experiment
from octparity.diagnose.port_code import own_code, suite_files
from octparity.diagnose.trace.port_probes import Program
from octparity.diagnose.trace.python_syntax import OBSERVER
from octparity.values.observation import Observation


class FollowedPort:
    """The code that the failing case runs, less libraries and the suite's own adapter.

    `namesakes` are the original's functions, whose ports are followed into any package.
    `edited` has the text of each file whose functions have been given other code.
    """

    def __init__(
        self, experiment: Experiment, namesakes: Collection[str], edited: Mapping[Path, str] = {}
    ) -> None:
        self._experiment = experiment
        self._namesakes = namesakes
        self._memos: list[dict[Any, Any]] = []
        self._caches = experiment.definitions.caches
        while True:  # until no cache hides any more of it
            ran = self._own_code()
            files = {code.co_filename for code in ran}  # since code is slow to hash
            self._functions = [
                one
                for one in experiment.definitions.functions
                if one.__code__.co_filename in files and one.__code__ in ran
            ]
            known = set(map(id, self._memos))
            found = [memo for one in self._functions for memo in _memos(one)]
            if not (new := {id(memo): memo for memo in found if id(memo) not in known}):
                break
            self._memos += new.values()
        by_file: defaultdict[str, list[CodeType]] = defaultdict(list)
        for code in ran:
            by_file[code.co_filename].append(code)
        self.program = Program()
        for file, codes in by_file.items():
            self.program.add(file, codes, edited.get(Path(file).resolve()))

    def call(self, observer: object, timeout: float, **options: Any) -> Observation:
        """Call the port with its probes. The options are those of `Experiment.call`."""
        copies = self.program.copies
        swapped = [(one, one.__code__) for one in self._functions if one.__code__ in copies]
        try:
            for function, code in swapped:
                function.__globals__[OBSERVER] = observer
                function.__code__ = copies[code]
            with self._uncached():
                return self._experiment.call(timeout=timeout, **options)
        finally:
            for function, code in swapped:
                function.__code__ = code
                # A closure that the port has kept may still have probes.
                function.__globals__[OBSERVER] = _Idle()

    @contextmanager
    def _uncached(self) -> Iterator[None]:
        """Nothing that an earlier call worked out is used, and nothing of this one's is kept."""
        saved = [dict(memo) for memo in self._memos]
        clear_caches(self._caches)
        for memo in self._memos:
            memo.clear()
        try:
            yield
        finally:
            clear_caches(self._caches)
            for memo, items in zip(self._memos, saved, strict=True):
                memo.clear()
                memo.update(items)

    def _own_code(self) -> dict[CodeType, None]:
        with self._uncached():
            own = list(own_code(self._experiment, self._namesakes))
        suites = suite_files(self._experiment)
        beyond = [code for code in own if str(Path(code.co_filename).resolve()) not in suites]
        # A port may be written in the suite itself. One line there is only an adapter.
        is_written_there = not beyond and any(_line_count(code) > 2 for code in own)
        return dict.fromkeys(own if is_written_there else beyond)


class _Idle:
    """An observer that does nothing."""

    def see(self, _number: int, value: Any = None) -> Any:
        return value

    enter = tick = changed = resume = leave = see


def _line_count(code: CodeType) -> int:
    return len({line for _, _, line in code.co_lines()})


def _memos(function: FunctionType) -> Iterator[dict[Any, Any]]:
    """The dicts, from outside a function, in which it keeps its results for the next call."""
    code = function.__code__
    outside = {name: function.__globals__.get(name) for name in code.co_names}
    outside |= zip(
        reversed(code.co_varnames[: code.co_argcount]),
        reversed(function.__defaults__ or ()),
        strict=False,
    )
    outside |= {name: cell.cell_contents for name, cell in closure_of(function).items()}
    dicts = {name: value for name, value in outside.items() if isinstance(value, dict)}
    if dicts:
        yield from (dicts[name] for name in _memo_names(code) if name in dicts)


def _memo_names(code: CodeType) -> list[str]:
    """Those that start empty in the file, and whose items the code sets."""
    try:
        nodes = list(ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))))
    except (SyntaxError, ValueError):
        return []
    lines = {line for _, _, line in code.co_lines()}
    filled: list[str] = []
    empty: set[str] = set()
    for node in nodes:
        match node:
            case ast.Subscript(ast.Name(name), ctx=ast.Store()) if node.lineno in lines:
                filled.append(name)
            case ast.Assign(
                [ast.Name(name)], ast.Dict([]) | ast.Call(args=[], keywords=[])
            ) | ast.AnnAssign(ast.Name(name), value=ast.Dict([])):
                empty.add(name)
            case ast.arguments(args=parameters, defaults=[*_, ast.Dict([])]):
                empty.update(one.arg for one in parameters[-1:])
    return [name for name in filled if name in empty]

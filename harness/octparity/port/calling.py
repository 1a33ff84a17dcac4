"""Calling the port on this thread, and observing all that the call does."""

import os
import sys
import warnings
from bdb import BdbQuit
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from octparity.errors import text_of
from octparity.port.arguments import changes
from octparity.port.console import Console
from octparity.port.conventions import Convention, Miscalled, follow_steps, spread
from octparity.port.draws.layer import watch_draws
from octparity.port.figures import watch_figures
from octparity.port.files import watch_files
from octparity.port.guard import Guard, Lost
from octparity.port.layer import Caller, Layer
from octparity.suite.blame import place_of
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.observation import Observation, Problem, ProblemKind
from octparity.values.to_python import for_port, snapshot

_LAYERS: Sequence[Layer] = (
    watch_draws,
    watch_figures,
    watch_files,
)  # the innermost first
_current_folder = partial(os.getcwd)  # out of reach of the sandbox's hooks, which take time
# Mistakes in the code, which never count as the refusal that a case expects.
_BUGS = (
    *(NameError, ImportError, AttributeError, SyntaxError, NotImplementedError),
    *(MemoryError, RecursionError, BdbQuit, Miscalled),
)


class Ports:
    """Calls ports. In the caller's own process, Ctrl-C and a debugger are left to work."""

    def __init__(self, guard: Guard, scratch: Path, *, is_worker: bool) -> None:
        self.guard = guard
        self.console = Console(scratch)
        self.is_debugging = False
        self.scratch = scratch
        self._is_worker = is_worker

    @contextmanager
    def calling(
        self,
        pair: Pair,
        step: str,
        function: Callable[..., Any] | None = None,
        timeout: float | None = None,
    ) -> Iterator[Caller]:
        """A way to call the pair's port, or a `function` in its place, on some cases.

        `step` and a case's id together name the call for the guard.
        """
        convention = Convention(pair, function or pair.port)
        folder, seconds = os.getcwd(), timeout or pair.timeout  # noqa: PTH109 - a string is quicker
        call: Caller = partial(self._observe, convention)

        def guarded(case: Case, original: Observation) -> Observation:
            try:
                seen = self.guard.run(f"{step} {case.id}", seconds, _kept, call, case, original)
            except Lost as lost:
                return Observation(problem=lost.loss.problem, printed=lost.loss.printed)
            finally:
                _return_to(folder)
            seen.printed, whole = self.console.take(pair.printed)
            if pair.printed:
                seen.channels["printed"] = whole
            return seen

        with ExitStack() as stack:
            is_on_screen = self.is_debugging and not pair.printed
            stack.enter_context(nullcontext() if is_on_screen else self.console.catching())
            stack.enter_context(_own_warnings())
            if self._is_worker and (matplotlib := sys.modules.get("matplotlib")):
                matplotlib.use("agg")  # so that plt.show() returns at once
            self.console.pass_on()
            for layer in _LAYERS:
                call = stack.enter_context(layer(call, pair, self.scratch))
            yield guarded

    def _observe(self, convention: Convention, case: Case, original: Observation) -> Observation:
        given = convention.given_arguments(case)
        args = list(map(for_port, given))
        try:
            result = convention.call(case, args)
            seen = Observation({"outputs": result})
            if case.then:
                seen.channels["outputs"] = _copied(result)
                steps = original.channels.get("steps", [])
                has_several = len(original.outputs or ()) > 1 or convention.pair.nout
                made = result[0] if type(result) is tuple and has_several else result
                given = [*given, *(value for call in case.then for value in spread(call.args))]
                seen.channels["steps"] = follow_steps(
                    convention, made, case.then, steps, _copied, args
                )
        except BaseException as error:
            seen = self._failure(error)
        try:
            if changed := changes(given, args):
                seen.channels["args"] = changed
        except BaseException as error:  # the user's own classes are compared
            return self._failure(error)
        return seen

    def _failure(self, error: BaseException) -> Observation:
        if isinstance(error, KeyboardInterrupt | BdbQuit) and not self._is_worker:
            raise KeyboardInterrupt from None
        return Observation(problem=problem_of(error))


def _return_to(folder: str) -> None:
    try:
        if _current_folder() == folder:
            return
    except OSError:
        pass  # the port removed the folder that it was in
    os.chdir(folder)


def _kept(call: Caller, case: Case, original: Observation) -> Observation:
    seen = call(case, original)
    if "outputs" in seen.channels:
        seen.channels["outputs"] = _copied(seen.channels["outputs"])
    return seen


def _copied(result: Any) -> Any:
    """A port may return a buffer that its next call overwrites."""
    if type(result) is np.ndarray and not result.dtype.hasobject:
        return result.copy(order="K")
    try:
        if type(result) in (tuple, list):
            return type(result)(map(_copied, result))
        return result if type(result).__module__.startswith("matplotlib") else snapshot(result)
    except Exception:
        return result  # what cannot be copied is not data, and the verdict says so


def problem_of(error: BaseException) -> Problem:
    """An exception from the user's code, with the user's own line."""
    file, line = place_of(error)
    message = text_of(error)
    if isinstance(error, SystemExit):
        message = f"sys.exit({error.code!r})"
    elif isinstance(error, BdbQuit):
        message = "it stopped at a breakpoint. To use a debugger, run with --pdb"
    is_miscalled = isinstance(error, TypeError) and (not file or _is_about_arguments(message))
    kind: ProblemKind = "broken" if isinstance(error, _BUGS) or is_miscalled else "raised"
    name = "" if isinstance(error, Miscalled) else type(error).__name__
    return Problem(kind, message[:2000], name, file, line)


def _is_about_arguments(message: str) -> bool:
    """Python's own complaint about a call, which names the function with brackets."""
    return "() " in message and " argument" in message


@contextmanager
def _own_warnings() -> Iterator[None]:
    """A test runner must not collect the port's warnings, nor turn them into errors."""
    with warnings.catch_warnings():
        warnings.showwarning = _show_warning
        warnings.simplefilter("default")
        for developers_only in (DeprecationWarning, PendingDeprecationWarning, ResourceWarning):
            warnings.simplefilter("ignore", developers_only)
        warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
        yield


def _show_warning(*warning: Any, **_: Any) -> None:
    sys.stderr.write(warnings.formatwarning(*warning[:4]))

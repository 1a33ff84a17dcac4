"""Bounds on an edited port, which may loop for ever or ask for all the memory there is."""

import ast
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from octparity.diagnose.port_code import OverBudget
from octparity.diagnose.statements import all_statements
from octparity.limits import FIX_MEMORY

STEP = "__octparity_step__"


class Budget:
    """Counts the passes of loops and the calls of functions, and keeps the clock."""

    def __init__(self, steps: float, deadline: float) -> None:
        self.steps = 0
        self.is_spent = False
        self._most_steps = steps
        self._deadline = deadline

    def step(self) -> None:
        """Count one, and stop the port if that is too many or too late."""
        self.steps += 1
        if self.steps > self._most_steps or time.monotonic() > self._deadline:
            self.is_spent = True
            raise OverBudget


def add_steps(statement: ast.stmt) -> None:
    """Make each loop and function in a statement start by taking a step."""
    for inner in list(all_statements([statement])):
        if isinstance(inner, ast.For | ast.While | ast.FunctionDef):
            call = ast.Expr(ast.Call(ast.Name(STEP, ast.Load()), [], []))
            inner.body.insert(0, ast.fix_missing_locations(ast.copy_location(call, inner.body[0])))


def memory_ceiling() -> int:
    """The size to which the process may grow while an edit is tried."""
    return int(psutil.Process().memory_info().vms) + FIX_MEMORY


@contextmanager
def memory_within(ceiling: int) -> Iterator[None]:
    """Turn a huge allocation into a MemoryError, on the one platform that can."""
    if sys.platform != "linux":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (ceiling if soft < 0 else min(soft, ceiling), hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, (soft, hard))

"""Probes never change what the port computes."""

import difflib
import fractions
import statistics
import textwrap
import types

import pytest

from octparity.diagnose.trace.passes import Schedule
from octparity.diagnose.trace.port_probes import Program
from octparity.diagnose.trace.port_trace import Recorder
from octparity.diagnose.trace.python_syntax import OBSERVER


@pytest.mark.parametrize(
    ("module", "call"),
    [
        (textwrap, lambda: textwrap.fill("one two three-four five. " * 9, 17, max_lines=5)),
        (difflib, lambda: list(difflib.ndiff(["one", "two", "three"], ["ore", "tree", "emu"]))),
        (fractions, lambda: (fractions.Fraction("3.14159") ** 2 % 7).limit_denominator(99)),
        (statistics, lambda: (statistics.stdev([1.5, 2, 7]), statistics.quantiles(range(9)))),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_the_standard_library_gives_the_same_results(module, call, monkeypatch):
    expected = call()
    members = [
        member
        for value in vars(module).values()
        for member in (vars(value).values() if isinstance(value, type) else [value])
    ]
    functions = {one for one in members if isinstance(one, types.FunctionType)}
    functions = [one for one in functions if one.__code__.co_filename == module.__file__]
    program = Program()
    program.add(module.__file__, [one.__code__ for one in functions])
    recorder = Recorder(program, Schedule.first())
    with monkeypatch.context() as patch:
        patch.setitem(vars(module), OBSERVER, recorder)
        for function in functions:
            patch.setattr(function, "__code__", program.copies[function.__code__])
        assert call() == expected
    assert len(recorder.trace().times) > 50

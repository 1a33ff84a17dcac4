"""The shape of the package that docs/architecture.md describes."""

import ast
import graphlib
import subprocess
import sys
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "harness" / "octparity"


def imports(path):
    """Those inside functions too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


GRAPH = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): set(imports(path))
    for path in PACKAGE.rglob("*.py")
}


def test_there_are_no_import_cycles():
    assert set(GRAPH) <= set(graphlib.TopologicalSorter(GRAPH).static_order())


def test_one_module_imports_oct2py():
    assert [name for name, used in GRAPH.items() if "oct2py" in used] == [
        "octparity.original.octave.session"
    ]


def test_the_callers_process_starts_without_numpy():
    program = "import sys, octparity.cli.checking, octparity.library; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_comparing_depends_only_on_values():
    used = {
        other.split(".")[1]
        for name in GRAPH
        if ".compare." in name
        for other in GRAPH[name]
        if other.startswith("octparity.")
    }
    assert used == {"compare", "errors", "values"}


def test_only_the_fronts_and_the_end_of_a_run_use_the_reports():
    users = {
        name.split(".")[1]
        for name, used in GRAPH.items()
        if any(".report" in other for other in used)
    }
    assert users == {"__init__", "asserting", "cli", "pytest_plugin", "report", "runner"}
    in_runner = {
        name for name in GRAPH if ".runner." in name and "octparity.report.files" in GRAPH[name]
    }
    assert in_runner == {"octparity.runner.run"}


def test_the_studies_use_only_the_public_interface():
    used = {name for path in (PACKAGE.parent / "studies").rglob("*.py") for name in imports(path)}
    assert {name for name in used if name.startswith("octparity")} <= {
        "octparity",
        "octparity.diagnose.catalogue",  # which the traps study checks
        "octparity.strategies",
    }

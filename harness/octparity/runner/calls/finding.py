"""Which files are drivers, and which of those hold tests."""

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path

from octparity.source.matlab_tests import is_test_file
from octparity.source.mfile import MFile, read_mfile

# A word of a name, as in `test_x`, `xTest` or `runDemo`, but not `latest` or `ttest`.
_TEST_WORD = re.compile(r"(?<![a-zA-Z])tests?(?![a-z])|Tests?(?![a-z])|^TEST")
_DEMO_WORD = re.compile(r"(?<![a-zA-Z])(demo|example|main)s?(?![a-z])|(Demo|Example)s?(?![a-z])")
_NOT_DRIVERS = re.compile(r"[._].*|parity_.*|(conftest|setup|noxfile|startup|install)\.(py|m)")
_NOT_THE_USERS = frozenset({"__pycache__", "node_modules", "site-packages"})
_DEFINITIONS = ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign


def users_files(top: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """In order, less those that are hidden or in a virtual environment."""
    for folder, inner, files in os.walk(top):
        inner[:] = sorted(
            name
            for name in inner
            if not (name[0] == "." or name in _NOT_THE_USERS)
            and not Path(folder, name, "pyvenv.cfg").exists()
        )
        found = (Path(folder, name) for name in sorted(files) if name.endswith(suffixes))
        yield from (file for file in found if file.name[0] != "." and file.is_file())


def drivers_under(folder: Path) -> list[Path]:
    """A folder's .m scripts, tests and demos, and its Python tests, or else its Python scripts."""
    files = [
        file for file in users_files(folder, (".m", ".py")) if not _NOT_DRIVERS.fullmatch(file.name)
    ]
    python = [file for file in files if file.suffix == ".py"]
    chosen = set(filter(holds_python_tests, python)) or set(filter(_is_python_script, python))
    return [
        file for file in files if file in chosen or (file.suffix == ".m" and _is_m_driver(file))
    ]


def is_test_or_demo(source: MFile) -> bool:
    """Whether a .m file exists only to exercise others."""
    if is_test_file(source) or (source.test_blocks and not source.statements):
        return True
    if not (_TEST_WORD.search(source.path.stem) or _DEMO_WORD.search(source.path.stem)):
        return False
    main = source.functions[0] if source.functions else None
    return source.is_script or bool(main and not (source.classdef or main.inputs or main.outputs))


def is_m_test(file: Path) -> bool:
    """Whether a driver is a .m file of tests, in which an error is a test that failed."""
    if file.suffix != ".m":
        return False
    source = read_mfile(file)
    return bool(_TEST_WORD.search(file.stem) or source.test_blocks or is_test_file(source))


def _is_m_driver(file: Path) -> bool:
    source = read_mfile(file)
    is_program = source.is_script and bool(source.top_level) and file.parent.name != "private"
    return is_program or bool(source.test_blocks) or is_test_or_demo(source)


def holds_python_tests(file: Path) -> bool:
    """Whether a file is for pytest or unittest, and not a script."""
    if (body := _statements(file)) is None:
        return bool(_TEST_WORD.search(file.stem))
    if not any(map(_is_test, body)):
        return False
    imported = {
        getattr(node, "module", None) or node.names[0].name
        for node in body
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    is_named = bool(_TEST_WORD.search(file.stem))
    return is_named or bool(imported & {"pytest", "unittest"}) or not _is_python_script(file)


def _is_test(node: ast.stmt) -> bool:
    if isinstance(node, ast.ClassDef):
        return node.name.startswith("Test") or any(map(_is_test, node.body))
    return isinstance(node, ast.FunctionDef) and node.name.startswith("test")


def _is_python_script(file: Path) -> bool:
    """Whether it does more than define things."""
    return any(
        not isinstance(node, _DEFINITIONS) or isinstance(getattr(node, "value", None), ast.Call)
        for node in _statements(file) or ()
        if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
    )


def _statements(file: Path) -> list[ast.stmt] | None:
    try:
        return ast.parse(file.read_bytes()).body
    except (SyntaxError, ValueError, OSError):
        return None

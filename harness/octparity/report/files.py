"""The report files that a run's options ask for. Any of them may be a device or a pipe."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from octparity.errors import SetupError
from octparity.files import write_file
from octparity.results import Results
from octparity.runner.options import Options


def clear_reports(options: Options) -> None:
    """Remove an earlier run's reports, so that none is left if this run never ends."""
    in_folder = [options.out / name for name in ("results.json", "report.html") if options.out]
    paths = [*in_folder, options.junit, options.cobertura, options.lcov, options.markdown]
    errors = []
    for path in filter(None, paths):
        try:
            with _writing(path):
                _clear(path, is_markdown=path is options.markdown)
        except SetupError as error:  # the others must still go
            errors.append(error)
    if errors:
        raise errors[0]


def prepare_reports(options: Options) -> None:
    """Do what needs no results, for a caller that would otherwise only be waiting for them."""
    if options.out:
        from octparity.report.html import template

        template()


def write_reports(results: Results, options: Options) -> None:
    """Write each report that the options name."""
    if options.out:
        from octparity.report.html import html_page

        if options.out.name == "parity-results" and not options.out.exists():
            write_report(options.out / ".gitignore", "# Written by octparity.\n*\n")
        results.save(options.out / "results.json")
        write_report(options.out / "report.html", html_page(results))
    if options.markdown:
        from octparity.report.markdown import markdown_summary

        with _writing(options.markdown):
            _write_summary(options.markdown, markdown_summary(results).encode())
    for name in ("junit", "cobertura", "lcov"):
        if path := getattr(options, name):
            from octparity.report import ci_formats

            write_report(path, getattr(ci_formats, name)(results))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"cannot write {path}: {error.strerror}. Choose another place") from None


def _clear(path: Path, *, is_markdown: bool) -> None:
    if not path.exists() or _is_stream(path):
        return
    if is_markdown:
        from octparity.report.markdown import SUMMARY, UNFINISHED

        if _is_step_summary(path) or not SUMMARY.search(held := path.read_bytes()):
            return
        if SUMMARY.sub(b"", held).strip():
            _write_summary(path, UNFINISHED.encode())  # which keeps its place in the other text
            return
    path.resolve().unlink(missing_ok=True)


def _write_summary(path: Path, summary: bytes) -> None:
    """In place of our earlier summary, or else after what the file holds."""
    from octparity.report.markdown import SUMMARY

    held = path.read_bytes() if path.exists() and not _is_stream(path) else b""
    gap = b"\n" if held.endswith(b"\n") else b"\n\n"
    if not held or held.endswith((b"\n\n", b"\n\r\n")):
        gap = b""
    if _is_step_summary(path) and path.exists():
        with path.open("ab") as file:  # GitHub gives each step a new file, so all of it is current
            file.write(gap + summary)
        return
    before, *after = SUMMARY.split(held)
    write_report(path, b"".join([before, summary, *after]) if after else held + gap + summary)


def write_report(path: Path, content: str | bytes) -> None:
    """A file is replaced whole, and a device or a pipe is added to."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    with _writing(path):
        if not (path.exists() and _is_stream(path)):
            write_file(path.resolve(), data)  # resolved, so that a link stays a link
        elif descriptor := _own_stream(path):
            # Opened afresh, a redirected stream would write over what is printed to it.
            sys.stdout.flush()
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
        else:
            with path.open("ab") as stream:
                stream.write(data)


def _is_stream(path: Path) -> bool:
    is_device = not (stat.S_ISREG(mode := path.stat().st_mode) or stat.S_ISDIR(mode))
    return is_device or path.parent == Path("/dev/fd") or bool(_own_stream(path))


def _own_stream(path: Path) -> int | None:
    """The descriptor of standard output or standard error, if the path leads there."""
    for descriptor in (1, 2):
        with suppress(OSError):  # it may be closed
            if os.path.samestat(status := path.stat(), os.fstat(descriptor)) and status.st_ino:
                return descriptor
    return None


def _is_step_summary(path: Path) -> bool:
    named = os.environ.get("GITHUB_STEP_SUMMARY", "")
    return bool(named) and Path(named).resolve() == path.resolve()

"""Cutting what a side printed or was given down to what a person can read."""

import re
from collections import Counter
from itertools import groupby

_NUMBER = r"[-+]?(?:\d+\.?\d*(?:e[-+]?\d+)?[ij]?|(?:np\.)?(?:nan|inf))"
_GAP = r"[,; \t\[\]]{1,24}"
# Ten numbers or more. The first three and the last are kept.
_MANY_NUMBERS = re.compile(
    rf"(?<![\w.])((?:{_NUMBER}{_GAP}){{3}})(?:{_NUMBER}{_GAP}){{6,}}(?={_NUMBER})", re.IGNORECASE
)
_OWN_FRAME = re.compile(r"^ +(?:\S*octparity_\w|_pyeval).* at line -?\d+.*\n", re.MULTILINE)
# Where the middle of a long text was dropped, the lines on each side of the cut are broken.
_CUT = re.compile(
    r"^.*\n(\[\.\.\. [\d,]+ characters left out \.\.\.\]\n).*\n"
    r"(?:(?:warning: called from| +\S.* at line .*)\n)*",
    re.MULTILINE,
)
_NO_FRAMES = re.compile(r"^(?:warning|error): called from\n(?! +\S)", re.MULTILINE)
# A warning, with the frames or the source line that Octave and Python put under it.
_WARNING_OR_LINE = re.compile(
    r"^(?:warning: |\S.*Warning: ).*(?:\n(?:warning: called from| +\S.*))*|^.+", re.MULTILINE
)
_IS_WARNING = re.compile(r"warning: ", re.IGNORECASE)
_FIRST_LINES, _LAST_LINES = 6, 10
_WIDEST = 200


def shortened(text: str, most: int) -> str:
    """With the middle of each long run of numbers left out, and no longer than `most`."""
    text = _MANY_NUMBERS.sub(r"\1... ", text)
    return text if len(text) <= most else text[: most - 4] + " ..."


def printed_lines(printed: str) -> list[str]:
    """The start and end of a side's output, with each warning once and none of our own frames."""
    printed = printed.replace("\r\n", "\n") + "\n"
    is_cut = bool(_CUT.search(printed))
    if printed.count("\n") > _FIRST_LINES + _LAST_LINES:
        printed = _CUT.sub(r"\1", printed)
    printed = _NO_FRAMES.sub("", _OWN_FRAME.sub("", printed))
    entries = [entry for entry in _WARNING_OR_LINE.findall(printed) if entry.strip()]
    # Those left to show, by their first lines.
    warnings = Counter(entry.partition("\n")[0] for entry in entries if _IS_WARNING.search(entry))
    lines: list[str] = []
    for entry, run in groupby(entries):
        if _IS_WARNING.search(entry):
            count = warnings.pop(entry.partition("\n")[0], 0)
        else:
            count = len(list(run))
        if count:
            first, *rest = (shortened(line.rstrip(), _WIDEST) for line in entry.split("\n"))
            times = f"{count:,} times or more" if is_cut else f"{count:,} times"
            lines += [f"{first} ({times})" if count > 1 else first, *rest]
    if (hidden := len(lines) - _FIRST_LINES - _LAST_LINES) > 1:
        lines[_FIRST_LINES:-_LAST_LINES] = [f"[... {hidden:,} more lines in results.json ...]"]
    return lines

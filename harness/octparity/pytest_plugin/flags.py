"""Our messages name the command line's flags. Under pytest those have a prefix."""

import re

from octparity.errors import SetupError

_FLAG = re.compile(r"(?<= )--(octave|record|replay)\b")


def for_pytest(error: SetupError) -> str:
    """An error's message with pytest's flags, except in a command that it spells out."""
    advice, command, rest = str(error).partition("octparity run")
    return _FLAG.sub(r"--parity-\1", advice) + command + rest

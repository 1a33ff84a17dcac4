"""Octave's own library against the right spellings of docs/traps.md, on searched inputs."""

from traps.page import PAGE, read_traps

TRAPS = read_traps(PAGE.read_text(encoding="utf-8"))
pairs = [trap.pair(trap.right, trap.search()) for trap in TRAPS]

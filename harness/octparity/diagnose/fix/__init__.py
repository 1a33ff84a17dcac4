"""Finding a small edit of the port with which every case passes."""

from octparity.diagnose.fix.search import Fix, find_fixes

__all__ = ["Fix", "find_fixes"]

"""Finding a small edit of the port with which every case passes."""

from octparity.diagnose.fix.search import Fix, FixSearch

__all__ = ["Fix", "FixSearch"]

"""The project's folders."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
OCTAVE = ROOT / "octave"
DATA = ROOT / "data"
REPORTS = ROOT / "reports"
DOWNLOADS = ROOT / ".reference-data"

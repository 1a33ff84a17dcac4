"""Saving Matplotlib's pictures so that a repeat run changes nothing that is committed."""

import io
from contextlib import suppress
from pathlib import Path

import matplotlib.pyplot as plt
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from octparity import write_file


def draw_without_display() -> None:
    plt.switch_backend("agg")


def take_picture(dpi: int = 100) -> bytes:
    """The current figure as a PNG. The figure is closed."""
    picture = io.BytesIO()
    plt.savefig(picture, format="png", dpi=dpi)
    plt.close()
    return picture.getvalue()


def write_committed_picture(path: Path, picture: Image.Image, shows: str) -> None:
    """Write a picture unless the one there `shows` the same. Pixels vary with Matplotlib."""
    if path.exists():
        with suppress(OSError), Image.open(path) as old:
            if old.info.get("Description") == shows:
                return
    notes = PngInfo()
    notes.add_text("Description", shows)
    content = io.BytesIO()
    picture.convert("RGB").quantize(128).save(content, "png", pnginfo=notes, optimize=True)
    write_file(path, content.getvalue())

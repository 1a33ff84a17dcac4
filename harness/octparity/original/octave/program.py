"""Finding Octave, and the environment in which to start it."""

import os
import shlex
import shutil
import sys
from pathlib import Path, PurePath

from octparity.errors import SetupError

PINNED_VERSION = "10.3"
INSTALLED_MARK = ".octparity-complete"
ON_WINDOWS = (
    "On Windows, run the installer from https://octave.org/download, and add its folder "
    "mingw64\\bin to PATH."
)

_NAMES = ("octave-cli", "octave", "org.octave.Octave")  # the last is Flatpak's
# A user's settings must not change a verdict, and no window may open.
_UNSET = ("OCTAVE", "OCTAVE_PATH", "OCTAVE_CLI_OPTIONS", "DISPLAY", "WAYLAND_DISPLAY")


def install_prefix(version: str = PINNED_VERSION) -> Path:
    """Where `octparity install-octave` puts a version."""
    from platformdirs import user_cache_path

    return user_cache_path("octparity") / f"octave-{version}"


def installed_octave(version: str = PINNED_VERSION) -> Path | None:
    """The program of a whole installation. The mark is written last."""
    prefix = install_prefix(version)
    program = prefix / "bin" / "octave-cli"
    return program if (prefix / INSTALLED_MARK).exists() and program.exists() else None


def find_octave(named: str | None = None) -> Path:
    """The Octave named by option or `OCTAVE_EXECUTABLE`, else one on PATH, else ours."""
    if named := named or os.environ.get("OCTAVE_EXECUTABLE"):
        if found := shutil.which(Path(named).expanduser()):
            return Path(found).absolute()
        raise SetupError(
            f"the Octave program {named!r} does not exist or cannot be run. Correct --octave or "
            "OCTAVE_EXECUTABLE, or leave both out and run: octparity install-octave"
        )
    if found := next(filter(None, map(shutil.which, _NAMES)), None):
        return Path(found).absolute()
    if installed := installed_octave():
        return installed
    advice = "Install one for your user with: octparity install-octave"
    raise SetupError(
        f"Octave was not found. {ON_WINDOWS if sys.platform == 'win32' else advice}\n"
        "Or name one with --octave or OCTAVE_EXECUTABLE, or check recordings with --replay."
    )


def temporary_folder(octave: Path) -> Path | None:
    """Where oct2py keeps its files for an Octave that cannot see the system's temporary folder."""
    if "snap" in octave.parts:
        folder = Path.home() / "snap/octave/current/octave_kernel"
    elif "flatpak" in octave.parts:
        folder = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "oct2py"
    else:
        return None
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def starting(octave: PurePath, search_path: str, *, on_windows: bool) -> dict[str, str]:
    """The variables from which oct2py starts this program and no other."""
    # The flags go here because oct2py also runs the program once to ask its version.
    flags = ["--norc", "--no-history"]
    if not on_windows:
        return {"OCTAVE_EXECUTABLE": shlex.join([octave.as_posix(), *flags]), "PATH": search_path}
    # There the command is split with its quotes left in, so no path with a space can be in it.
    folders = [octave.parent, octave.parent.parent.parent / "usr" / "bin"]
    return {
        "OCTAVE_EXECUTABLE": " ".join([octave.name, *flags]),
        "PATH": ";".join([*map(str, folders), search_path]),
    }


def environment_for(octave: Path, scratch: Path) -> dict[str, str]:
    """The environment of the host, which oct2py reads and Octave inherits."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if name not in _UNSET and not name.startswith("OCT2PY_")
    }
    prefix = octave.resolve().parent.parent
    if (prefix / "conda-meta").is_dir():
        # conda-forge's build finds its files, and gnuplot, only through these.
        environment["OCTAVE_HOME"] = str(prefix)
        environment["PATH"] = f"{prefix / 'bin'}{os.pathsep}{environment.get('PATH', '')}"
    if '"' not in str(scratch):  # oct2py puts this path between double quotes in Octave code
        environment["OCT2PY_TEMP_DIR"] = str(scratch)
    environment |= starting(octave, environment.get("PATH", ""), on_windows=sys.platform == "win32")
    return environment | {
        "OCT2PY_LOAD_OCTAVERC": "false",
        "OCT2PY_BACKEND": "disable",
        "GNUTERM": "unknown",  # or gnuplot draws figures as text
        "OCTPARITY_SCRATCH": str(scratch),  # oct2py cuts short an argument that is not ASCII
        "TMPDIR": str(scratch),
        "TMP": str(scratch),
        "TEMP": str(scratch),
    }

"""Third-party data, which is never committed. docs/studies.md gives the credits.

A file comes from the folder that REFERENCE_DATA names, and then the network is never used.
Otherwise it is downloaded once. Either way it is checked against its SHA-256.
"""

import hashlib
import os
from pathlib import Path

from common.places import DOWNLOADS
from octparity import SetupError

HOST = "https://raw.githubusercontent.com"
_WAIT_SECONDS = 3

_COURSE = (
    "YashIITM/Linear-Regression-Using-Octave-and-Python/1d3a155ef3ada4ccbb7ca111064fb5c450dfae70"
)
_NIST = "mathnet/mathnet-numerics/84e9432bc1e8a6b2ae7acd32cda4175abeaeaed1/data/NIST"
_ISLR = "JWarmenhoven/ISLR-python/4100e941914519eea18385daadc9b3dab99ca8e2/Notebooks/Data"
_ISLP = "intro-stat-learning/ISLP/d8b3105d5f792c5d0256e5b04284a5f85e2cca2e/ISLP/data"

# Each file's folder under HOST, or None where it has no public address, and its SHA-256.
FILES: dict[str, tuple[str | None, str]] = {
    "task2/data3.txt": (
        _COURSE,
        "19461c51c17a8b9723c6b46f3cb487e1e9f27182f04734b3d65985a8d0836cee",
    ),
    "nist/Filip.dat": (_NIST, "1e8cb9a4644b1c6a8b1038eb46c59543814fa2a8d1ca31cb833040a75bf6a151"),
    "nist/Longley.dat": (_NIST, "c58ef65a2699826d55f134ddef27d09b9fb6ab4499fdd49a408b4cd5a63dc890"),
    "nist/NoInt1.dat": (_NIST, "4fc3255e9f2553e8961aafb23d0fa2b50899e898c43a29d486d80c4a28049913"),
    "nist/NoInt2.dat": (_NIST, "d3501d6dd0c86462e6a5279fbffa91741252868cd43ed9b18f6369479cb9823f"),
    "nist/Norris.dat": (_NIST, "cc3fd14d1c5fa891d5653000c9d7732c30db842cca49fc051abde1c19d67ab7d"),
    "nist/Pontius.dat": (_NIST, "4a48abd813af0d8dc78f8a0762d353d34b73b2fffaa07e266b69fae7b2b0669d"),
    "nist/Wampler1.dat": (
        _NIST,
        "6e86af8620ba02368f0c61ee4065bf00e63e828a1b4914979747195c41e7a976",
    ),
    "nist/Wampler2.dat": (
        _NIST,
        "ac45014c4c0d3744d9b92fa918d8f09afade7c2793a89afd5ce796334d9e215b",
    ),
    "nist/Wampler3.dat": (
        _NIST,
        "f30660a33ca97f89f05aec66ad9d8a9b7b1b352d5c09e2dae7bd85515ed699cb",
    ),
    "nist/Wampler4.dat": (
        _NIST,
        "db0f095b52778a8252b4ad9dafca7a8cf737be2c3d8e913832e84370dfb9947c",
    ),
    "nist/Wampler5.dat": (
        _NIST,
        "dd00873dea76a3adb0f7e01be4a9d96f368983cb4be1a89517963a24d3d12afa",
    ),
    "islr/Advertising.csv": (
        _ISLR,
        "69104adc017e75d7019f61fe66ca2eb4ab014ee6f2a9b39b452943f209352010",
    ),
    "islr/Credit.csv": (_ISLR, "1ba1be5c85421f59dffe61794190513ae14a0c9caed6da24da229a57ca384d97"),
    "islr/Auto.csv": (_ISLP, "387b35512e265608328881d7299f768f8010e21d27acd53e5a07456ea9ee3ff7"),
    "task2/inverse-outputs.json": (
        None,
        "ea67aca1eb052702d1e9be44e1851eb93541effcfe865da306390ec3ac70f443",
    ),
    "cricket.csv": (None, "877da06ac93603dc96c1a5b7f06ca741db9cef1660e31ab09af44f48cc78676b"),
}

_unreachable: set[str] = set()  # one failure is enough: the other files need not wait too


def reference_file(name: str) -> Path | None:
    """The path of one of FILES, or None where it cannot be had."""
    folder, digest = FILES[name]
    given = os.environ.get("REFERENCE_DATA")
    path = Path(given or DOWNLOADS).absolute() / name
    if path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == digest:
        return path
    if given and path.exists():
        raise SetupError(f"{path} is not the original: its SHA-256 differs. Replace or remove it")
    if given or not folder or HOST in _unreachable:
        return None
    return _download(f"{HOST}/{folder}/{path.name}", digest, path)


def _download(address: str, digest: str, path: Path) -> Path | None:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=_WAIT_SECONDS)
    try:
        return Path(pooch.retrieve(address, digest, path.name, path.parent, downloader=downloader))
    except (OSError, ValueError):  # no network, or a page that is not the file
        _unreachable.add(HOST)
        return None

"""The usual porting slips. To add one, write a function here and mark it with @slip.

Each returns its hint if the hypothesis accounts for the whole of a clue, and None otherwise.
They are tried in the order written.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from octparity.compare.freedoms import match_rows, match_signs
from octparity.compare.rules import Rule, Scope
from octparity.compare.tolerance import finite_magnitudes
from octparity.diagnose.clue import Clue, is_whole
from octparity.values.model import Array

Test = Callable[[Clue], str | None]


@dataclass(frozen=True)
class Slip:
    kind: str
    test: Test
    any_shape: bool  # also tried where the shapes differ
    last_resort: bool  # left out where a more particular slip fits


SLIPS: list[Slip] = []


def slip(*, any_shape: bool = False, last_resort: bool = False) -> Callable[[Test], Test]:
    def register(test: Test) -> Test:
        SLIPS.append(Slip(test.__name__.replace("_", "-"), test, any_shape, last_resort))
        return test

    return register


@slip(any_shape=True)
def transposed(clue: Clue) -> str | None:
    if clue.port.ndim >= 2 and clue.fits(clue.port.T):
        return "The port's result is the original's transposed: add .T, or swap the axes."
    return None


@slip()
def memory_order(clue: Clue) -> str | None:
    port, size = clue.port, clue.port.size
    shapes = {array.shape for array in (port, *clue.inputs) if array.size == size}
    if size >= 6:  # with fewer elements, too many orders would qualify
        shapes |= {(rows, size // rows) for rows in range(2, min(size, 65)) if size % rows == 0}
    for shape in sorted(shapes):
        for flat in (port.ravel(), port.ravel("F")):
            by_columns = flat.reshape(shape).ravel("F"), flat.reshape(shape, order="F").ravel()
            if any(clue.fits(order.reshape(port.shape, order="F")) for order in by_columns):
                return (
                    "The port runs along rows where Octave runs down columns: "
                    'pass order="F" to reshape, ravel and flatten.'
                )
    return None


@slip(any_shape=True)
def conjugate(clue: Clue) -> str | None:
    port = clue.port
    if port.dtype.kind != "c" or clue.fits(port.T):
        return None
    if clue.fits(port.conj()) or clue.fits(port.conj().T):
        return "The port's result is the complex conjugate: Octave's ' is .conj().T, and .' is .T."
    return None


@slip()
def sign(clue: Clue) -> str | None:
    original, port = clue.wide
    if clue.fits(-port):
        return "The port's result has the opposite sign: look for a reversed subtraction."
    if port.ndim == 2 and min(port.shape) > 1:
        for name, turn in (("columns", np.asarray), ("rows", np.transpose)):
            if clue.fits(turn(match_signs(turn(original), turn(port)))):
                advice = clue.or_declare("up_to_sign", "that is arbitrary, as in eig, svd and qr")
                return f"Some {name} have the opposite sign." + (
                    advice or " Give them the original's sign, or compare with Rule(check=...)."
                )
    return None


@slip()
def saturation(clue: Clue) -> str | None:
    if clue.original.dtype.kind not in "iu":
        return None
    limits = np.iinfo(clue.original.dtype)
    original, port = clue.original[clue.wrong], clue.wide[1][clue.wrong].real
    at_top, at_bottom = original == limits.max, original == limits.min
    beyond = (at_top & (port > limits.max)) | (at_bottom & (port < limits.min))
    # An unsigned zero is common. It needs inputs of its class, or what a small negative wraps to.
    is_arithmetic = limits.min < 0 or any(array.dtype == limits.dtype for array in clue.inputs)
    wrapped = at_top | (at_bottom & (is_arithmetic or port > limits.max / 2))
    clipped = np.clip(_half_away(clue.wide[1].real), limits.min, limits.max)
    if (beyond.any() and clue.fits(clipped)) or (clue.port.dtype == limits.dtype and wrapped.all()):
        return (
            f"Octave's {limits.dtype} stops at {limits.min} and {limits.max}, where NumPy wraps "
            "round or carries on: compute in a wider type, then np.clip."
        )
    return None


def _half_away(values: Array) -> Array:
    rounded: Array = np.sign(values) * np.floor(np.abs(values) + 0.5)
    return rounded


_ROUNDINGS: list[Callable[[Array], Array]] = [_half_away, np.round, np.floor, np.ceil, np.trunc]


@slip()
def rounding(clue: Clue) -> str | None:
    original, port = clue.wide
    if "c" in (original.dtype.kind, port.dtype.kind) or clue.original.dtype == bool:
        return None
    advice = (
        "The two sides round differently: Octave's round and its integer arithmetic take halves "
        "away from zero, while np.round goes to even and // and astype cut off."
    )
    gap = (original - port)[clue.wrong]
    # One rounded number says little: any other lies within a unit of it often enough.
    is_telling = (original.size > 2 or clue.original.dtype.kind in "iu") and abs(original).max() > 1
    if is_telling and not is_whole(port) and clue.fits(_half_away(port)):
        return advice
    for unit in 10.0 ** -np.arange(7):
        if not np.allclose(np.abs(gap), unit, rtol=1e-6, atol=0):
            continue
        for source in (array for array in clue.inputs if array.size == port.size):
            steps = source.real.reshape(port.shape, order="F") * round(1 / unit)
            modes = [mode(steps) * unit for mode in _ROUNDINGS]
            if all(
                any(np.allclose(mode, side, 1e-9, 0, True) for mode in modes) for side in clue.wide
            ):
                return advice
        steps = port[clue.wrong] / unit
        is_inward = np.all(np.abs(original[clue.wrong]) > np.abs(port[clue.wrong]))
        to_even = is_inward and np.allclose(steps / 2, np.round(steps / 2), rtol=0, atol=1e-6)
        cut_off = clue.original.dtype.kind in "iu" and (is_inward or np.all(gap > 0))
        is_telling = (to_even and gap.size < port.size) or cut_off
        if is_telling and 2 * unit < np.abs(original).max() < 2**52:
            return advice
    return None


@slip()
def off_by_one(clue: Clue) -> str | None:
    original, port = clue.wide
    if clue.original.dtype.kind == "b" or not (is_whole(original) and is_whole(port)):
        return None
    if clue.original.dtype.kind in "iu" and np.abs(original).max() > 2**52:
        return None
    sources = (array for array in clue.inputs if array.size == port.size)
    if any(not is_whole(array) and clue.fits(_half_away(array.real)) for array in sources):
        return None  # the original rounded its input
    if clue.fits(port + 1):
        return "Every value is one less in the port: look for a 1 that was left out." + (
            clue.or_declare("one_based", "these are indices, which start at 1 in Octave")
        )
    if clue.fits(port - 1):
        if clue.declared.one_based:
            return "The port's indices already start at 1: take one_based out of the rule."
        return "Every value is one more in the port: look for a 1 that was added once too often."
    return None


@slip(any_shape=True)
def missing_endpoint(clue: Clue) -> str | None:
    original, port = (np.atleast_1d(side.squeeze()) for side in clue.wide)
    advice = "Octave's a:b includes b, and Python's ranges and slices stop before it."
    shorter = min(original, port, key=np.size)
    if original.ndim != port.ndim or (shorter.size == 1 and shorter[0] in (0, 1)):
        return None
    for axis in range(original.ndim):
        left, right = np.moveaxis(original, axis, 0), np.moveaxis(port, axis, 0)
        for end, at, part in (("last", -1, slice(-1)), ("first", 0, slice(1, None))):
            if np.isnan(max(left, right, key=len)[at]).all():
                continue  # that a NaN is missing has another cause
            if len(left) == len(right) + 1 and clue.fits(right, left[part]):
                return f"The port lacks the {end} element: {advice}"
            if len(right) == len(left) + 1 and clue.fits(right[part], left):
                return f"The port has an extra {end} element: {advice}"
    if port.ndim == 1 and port.size == original.size > 2:
        is_grid = clue.fits(np.linspace(original[0], original[-1], port.size))
        if is_grid and clue.fits(np.linspace(original[0], original[-1], port.size, False), port):
            return "The port's grid stops a step short: Octave's linspace includes its end."
    return None


@slip()
def shifted(clue: Clue) -> str | None:
    for axis in (axis for axis, length in enumerate(clue.port.shape) if length >= 3):
        original, port = (np.moveaxis(side, axis, 0) for side in clue.wide)
        length = len(port)
        for step in sorted({*range(1, min(length // 2, 16) + 1), length // 2}):
            for word, offset in (("later", step), ("earlier", -step)):
                kept = slice(step, None) if offset > 0 else slice(-step)
                moved = np.roll(original, offset, axis=0)
                # What comes in at the end is free, unless the shift is circular.
                parts = (part for part in (kept, slice(None)) if len(np.unique(moved[part])) >= 3)
                if any(clue.fits(port[part], moved[part]) for part in parts):
                    return (
                        f"The port's values come {step} place{'s' * (step > 1)} {word}: "
                        "check where its slice, window or shift starts."
                    )
    return None


@slip()
def sample_size(clue: Clue) -> str | None:
    # With n = 2 the factor is a plain 2, which means little unless the result is a summary.
    is_summary = any(array.size > clue.port.size for array in clue.inputs)
    for n in (n for n in clue.lengths if n > 2 or is_summary):
        for power in (1, 0.5, -1, -0.5):
            if clue.fits(clue.wide[1] * (n / (n - 1)) ** power) and not _is_near_one(
                n / (n - 1), clue
            ):
                ours, theirs = ("n - 1", "n") if power > 0 else ("n", "n - 1")
                return (
                    f"The original divides by {ours} and the port by {theirs}, with n = {n}: "
                    f"pass ddof={int(power > 0)} to np.std, np.var or np.cov."
                )
    return None


def _is_near_one(factor: float, clue: Clue) -> bool:
    return bool(
        abs(factor - 1) < 4 * np.finfo(np.result_type(clue.original, np.float32)).eps ** 0.5
    )


@slip(any_shape=True)
def nan_handling(clue: Clue) -> str | None:
    if not any(array.dtype.kind in "fc" and np.isnan(array).any() for array in clue.inputs):
        return None
    original, port = clue.wide
    one_sided = clue.is_same_shape and (np.isnan(original) != np.isnan(port))[clue.wrong].all()
    ours, theirs = (side.ravel("F")[~np.isnan(side.ravel("F"))] for side in clue.wide)
    if one_sided or (port.size != original.size and clue.fits(theirs, ours)):
        return (
            "The sides differ only in what a NaN in the input does: Octave's max and min skip it "
            "(np.nanmax, np.fmax), while its sum and mean keep it."
        )
    return None


@slip()
def single_precision(clue: Clue) -> str | None:
    original, port = clue.wide
    if (
        np.finfo(np.result_type(clue.original, np.float16)).bits != 64
        or clue.original.dtype.kind in "iu"
    ):
        return None
    narrowed = port.astype(np.complex64 if port.dtype.kind == "c" else np.float32)
    is_single = np.array_equal(narrowed, port, equal_nan=True)
    # A short value such as 2 or 0.5 is exact in any precision, and shows nothing.
    is_telling = clue.port.dtype == narrowed.dtype or np.any(np.frexp(port.real)[0] * 2**16 % 1)
    noise = Scope(Rule(rtol=1e-5, atol=1e-6 * float(finite_magnitudes(original).max())), [])
    if is_single and is_telling and clue.fits(port, scope=noise):
        return "The port's values are single precision and the original's double: use np.float64."
    return None


@slip(last_resort=True)
def reordered(clue: Clue) -> str | None:
    original, port = (side.reshape(-1, 1) for side in clue.wide)
    if len(np.unique(original)) < min(original.size, 3):
        return None  # so few distinct values are often the same set by chance
    if clue.fits(match_rows(original, port, clue.scope), original):
        order = "in reverse" if clue.fits(port[::-1], original) else "in another order"
        advice = clue.or_declare("any_order", "the order is free")
        return f"The port has the same values {order}: sort the same way.{advice}"
    return None


@slip(last_resort=True)
def scale(clue: Clue) -> str | None:
    original, port = clue.wide
    sizes = finite_magnitudes(original)
    factor = port.flat[sizes.argmax()] / original.flat[sizes.argmax()]
    if not np.isfinite(factor) or abs(factor.imag) > 1e-9 * abs(factor) or not factor:
        return None
    factor = float(factor.real)
    if _is_near_one(factor, clue) or not clue.fits(port / factor):
        return None
    hint = "The port's result is the original's {}: check units and normalisation."
    known = {f"n = {n}": n for n in clue.lengths} | {f"sqrt({n})": n**0.5 for n in clue.lengths}
    if not (is_whole(original) and is_whole(port)):
        known |= {
            "2": 2,
            "sqrt(2)": 2**0.5,
            "pi": math.pi,
            "2 pi": math.tau,
            "log(10)": math.log(10),
        }
    known |= {"180/pi": 180 / math.pi} | {f"1e{k}": 10.0**k for k in (1, 2, 3, 6, 9)}
    for name, value in known.items():
        for verb, guess in (("times", value), ("divided by", 1 / value)):
            if clue.fits(port / guess):
                return hint.format(f"{verb} {name}")
    # Any one number is some multiple of any other.
    if len(np.unique(sizes[sizes > 1e-6 * sizes.max()])) > 1:
        return hint.format(f"times {factor:.6g}")
    return None


@slip(last_resort=True)
def rounding_noise(clue: Clue) -> str | None:
    if clue.original.dtype.kind not in "fc" or clue.port.dtype.kind not in "fc":
        return None
    original, port = clue.wide
    eps = float(np.finfo(clue.original.dtype).eps)
    gap = np.abs(original - port)[clue.wrong]
    size = np.abs(original[clue.wrong])
    if not np.isfinite(gap + size).all() or (is_whole(original) and is_whole(port)):
        return None
    largest_input = max(
        (finite_magnitudes(array.ravel()).max(initial=0) for array in clue.inputs), default=0
    )
    # Beside a zero, the other side may be what rounding left of inputs that cancel.
    is_residue = not size.any() or (not port.any() and gap.max() > 1e-3 * eps * largest_input)
    noise = 1e4 * eps * max(largest_input * is_residue, finite_magnitudes(original).max())
    if np.all(gap <= eps**0.5 * size):
        option, needed = "rtol", float((gap / size).max())
    elif np.all((gap <= noise) & ((size <= noise) | (gap <= eps**0.25 * size))):
        option, needed = "atol", float(gap.max())
    else:
        return None
    passing = 10.0 ** math.ceil(math.log10(needed * 1.01))
    rule = replace(clue.scope.rule, **dict[str, Any]({option: passing}))
    if not clue.fits(port, scope=Scope(rule, [])):
        return None
    return (
        f"The difference is no larger than rounding can make it: {option}={passing:g} would pass. "
        "Set it only if the problem's conditioning accounts for the loss."
    )

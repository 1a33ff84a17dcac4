"""One large entry does not switch off the check of the rest."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import fft, sparse, special

from octparity.compare.noise import could_lean
from octparity.compare.rules import root_scope
from octparity.compare.structure import Comparison
from octparity.compare.verdict import Verdict
from octparity.values.nudge import NUDGES, can_nudge, matching_arrays, nudged

A = np.array


def is_same(original, port, *args, atol=None):
    """With `args`, `original` is a function, which is asked again about nudged ones."""
    expected = np.atleast_2d(original(*args) if args else original)

    def ask(_, nudges):
        answers = [np.atleast_2d(original(*nudged(args, nudge))) for nudge in nudges]
        return {id(expected): answers}

    comparison, verdict = Comparison(), Verdict()
    comparison.add(expected, port, (None, "", ""), root_scope({}, None, atol, []), verdict)
    comparison.finish(ask if args else None)
    assert (verdict.tolerance_used <= 1) == (not verdict.differences)
    return not verdict.differences


@pytest.mark.parametrize(
    ("original", "port"),
    [
        ([1.11, 3.75, 1e20], [-99999.5, 123456.7, 1e20]),
        ([1.11, 1e20], [1.12, 1e20]),
        ([0, 1e10], [1e-4, 1e10]),
        ([1e-10, 0.5, 1e20], [5e-10, 0.5, 1e20]),
        ([0.9, 1e-30], [0.9, 2e-30]),
        ([0.9, 7e-17], [0.9, 0]),
        ([-900, -3e-14], [-900, 0.0]),
        (special.erfc([0.1, 5.9]), 1 - special.erf([0.1, 5.9])),
        (special.ndtr([-2, -8, -3, -9]), 1 - special.ndtr([2, 8, 3, 9])),
        ([1, 1e9], [1 + 1e-6, 1e9]),
        (special.erfc([1, 7, 9]), 1 - special.erf([1, 7, 9])),
        (special.erfc(np.arange(7)), 1 - special.erf(np.arange(7))),
        (0.5 ** np.arange(61), np.r_[0.5 ** np.arange(60), 0]),
        (1 / special.factorial(range(26)), 1 / special.factorial(np.arange(26).clip(0, 20))),
        (np.exp(-(np.arange(-8.0, 2) ** 2)), np.r_[0, 0, np.exp(-(np.arange(-6.0, 2) ** 2))]),
        (np.float32([0.01, 1e9]), np.float32([0.02, 1e9])),
    ],
)
def test_without_evidence_no_ordinary_number_is_hidden(original, port):
    assert could_lean([A(original)])
    assert not is_same(A(original), A(port))


@given(st.integers(4, 600), st.integers(0, 9), st.sampled_from([1e-30, 1, 1e5]))
def test_without_evidence_the_zeros_of_an_fft_pass(n, cycles, size):
    angles = 2 * np.pi * (cycles * np.arange(n) % n) / n
    original = np.fft.fft(size * np.cos(angles))
    port = fft.fft(size * np.sin(angles + np.pi / 2))
    assert is_same(original, port) and is_same(port, original)


@pytest.mark.parametrize(
    ("original", "port"),
    [
        ([3, 1.37e-15], [3, 0.0]),  # the intercept of a line through 0
        ([-0.9, 7e-17], [-0.9, 0]),
        ([0.9, 2**-54], [0.9, 0]),
        ([0.9, 7e-17, 3e-17], [0.9, 0, 0]),
        ([0.9, 7e-17], [0.9, -3e-17]),
        ([0.9, 0], [0.9, 7e-17]),
    ],
)
def test_without_evidence_what_looks_like_noise_passes(original, port):
    assert is_same(A(original), A(port))


def test_evidence_tells_small_probabilities_from_noise():
    x = A([0.1, 5.9, 5.95])
    assert is_same(special.erfc(x), 1 - special.erf(x))  # the outputs alone cannot
    assert not is_same(special.erfc, 1 - special.erf(x), x)


@pytest.mark.parametrize("wrong", [-1e-9, 0, 2e-9])
@pytest.mark.parametrize("start", [1.1, 1000.1, 1e6 + 0.1])
def test_the_difference_of_close_inputs_is_a_number(start, wrong):
    def original(x):
        return A([x[1] - x[0], max(x[0], 1e6)])

    x = A([start, start + 1e-9])
    assert not is_same(original, A([wrong, original(x)[1]]), x)


def test_faint_noise_does_not_excuse_a_far_larger_error():
    x = A([0.1, 0.2, -0.3])
    assert is_same(lambda x: A([x.sum(), 1e6]), A([-3e-16, 1e6]), x)
    assert not is_same(lambda x: A([x.sum(), 1e6]), A([1e-9, 1e6]), x)


@pytest.mark.parametrize("size", [1, 1e12])
@pytest.mark.parametrize("n", [3, 20, 200])
def test_evidence_excuses_real_noise(n, size):
    matrix = np.random.default_rng(n).normal(size=(n, n)) + n * np.eye(n)
    assert is_same(lambda m: size * (np.linalg.inv(m) @ m), size * np.eye(n), matrix)


def test_a_port_may_be_noisier_than_the_original_where_both_give_noise():
    for n in range(4, 30):
        matrix = np.random.default_rng(n).normal(size=(n, n)) + 2 * n**0.5 * np.eye(n)
        assert is_same(lambda m: np.linalg.solve(m, m), np.linalg.pinv(matrix) @ matrix, matrix)
    assert is_same(np.float32([0, 3]), A([2e-15, 3]))


def test_evidence_never_widens_a_tolerance():
    x = A([1e8 + 0.1, 0.3, -1e8 - 0.1])
    assert not is_same(lambda x: A([x.sum(), 1]), A([0.3, 1]), x)


def test_an_input_that_only_scales_the_answer_is_no_evidence_against_noise():
    tone = np.cos(2 * np.pi * 3 * np.arange(60) / 60)
    exact = 30.0 * np.isin(np.arange(60), [3, 57])
    assert is_same(lambda dt: dt * np.fft.fft(tone), 0.1 * exact, A([0.1]))
    assert not is_same(lambda gain: gain * A([1.11, 1e20]), A([5.5, 1e19]), A([0.1]))


def test_a_run_that_takes_another_branch_is_no_evidence():
    def original(x):
        return A([1.11, 1e20]) * (1 if x[0] == 0.3 else -1)

    assert not is_same(original, A([2.5, 1e20]), A([0.3]))


STAMPS = {
    "datenum, seconds": (738900.5, 1 / 86400),
    "datenum, milliseconds": (738900.5, 1e-3 / 86400),
    "julian date": (2460000.25, 1 / 86400),
    "posix, microseconds": (1.7e9, 1e-6),
}


@pytest.mark.parametrize("name", STAMPS)
@pytest.mark.parametrize("late", [1, -1, 0.5])
def test_time_stamps_a_sample_out(name, late):
    start, step = STAMPS[name]
    late = np.sign(late) if "micro" in name else late  # half of one is only 2 ULP
    counts = np.arange(20)
    stamps, wrong = start + step * counts, start + step * (counts + late)
    assert is_same(stamps, np.nextafter(stamps, np.inf))
    assert not is_same(stamps, wrong)
    assert is_same(stamps, wrong, atol=2 * step)
    assert not is_same(np.c_[counts, stamps], np.c_[counts, wrong])
    assert not is_same(np.c_[counts, stamps].T, np.c_[counts, wrong].T)


def test_uneven_stamps_and_a_single_late_one():
    events = 738900.5 + A([0, 1, 1.5, 3, 3.7, 5]) / 86400
    assert not is_same(events[:-1], events[1:])
    assert not is_same(events, events + 1 / 86400)
    even = 738900.5 + np.arange(9) / 86400
    assert not is_same(even, np.r_[even[:5], even[6], even[6:]])


@given(st.integers(2, 30), st.integers(0, 1000), st.sampled_from([1e-15, 1e-13, 3e-12]))
def test_noise_about_equal_values_is_not_taken_for_stamps(n, seed, noise):
    original, port = np.sort(1 + noise * np.random.default_rng(seed).uniform(-1, 1, (2, n + 1)))
    assert is_same(original, port)


@given(arrays(float, (3, 3), elements=st.floats()), st.integers(1, NUDGES))
def test_a_nudge_keeps_counts_symmetry_and_special_values(matrix, nudge):
    matrix = np.where(np.tri(3, dtype=bool), matrix, matrix.T)
    (moved,) = nudged([matrix], nudge)
    assert np.array_equal(moved, moved.T, equal_nan=True)
    assert np.array_equal(moved, nudged([matrix], nudge)[0], equal_nan=True)
    np.testing.assert_allclose(moved, matrix, rtol=17 * 2.0**-52)
    is_count = (matrix == np.rint(matrix)) & (np.abs(matrix) <= 2**53)
    assert np.array_equal(moved[is_count], matrix[is_count])
    assert can_nudge([matrix]) != np.array_equal(moved, matrix, equal_nan=True)


def test_a_nudge_reaches_inside_and_changes_no_argument():
    args = [{"z": A([[0.1 - 0.3j]], np.complex64), "s": sparse.csc_array([[0.0, 0.7]])}, "text"]
    pairs = list(matching_arrays(args, nudged(args, 1)))
    assert len(pairs) == 2
    assert all(0 < abs(before - after).max() < 1e-6 for before, after in pairs)
    assert not can_nudge([A([[3.0, np.inf]]), A([[1]], np.uint8), "0.5"])


@pytest.mark.parametrize(
    ("stamp", "late"), [(738900.5123, 1 / 86400), (2460000.123, 2 / 86400), (1.7e9 + 0.3, 0.004)]
)
def test_a_lone_date_that_is_whole_ticks_late(stamp, late):
    assert not is_same(stamp, stamp + late)
    assert is_same(stamp, stamp + late, atol=2 * late)
    assert is_same(stamp, stamp * (1 + 1.234e-11))


@pytest.mark.parametrize("step", [1e-12, 1e-20, 1e-100])
def test_a_small_imaginary_part_is_checked(step):
    x = A([0.3, 1.1])

    def original(x):
        return np.sin(x + step * 1j)

    assert could_lean([original(x)])
    assert is_same(original, np.sin(x) + step * 1j * np.cos(x), x)
    assert not is_same(original, np.sin(x) - step * 1j * np.cos(x), x)


def test_an_imaginary_part_that_is_noise_passes():
    x = np.random.default_rng(0).normal(size=500)
    assert is_same(lambda x: x * np.exp(1j * np.pi), -x, x)
    assert is_same(lambda x: np.fft.ifft(np.fft.fft(1e12 * x)), 1e12 * x, x)


def test_large_arrays_get_the_same_closer_look():
    counts = np.arange(70_000)
    stamps = 738900.5 + counts / 86400 / 1024
    assert not is_same(stamps[:-1], stamps[1:])
    assert not is_same(np.r_[np.ones(70_000), 1.5, 1e20], np.r_[np.ones(70_000), 2.5, 1e20])

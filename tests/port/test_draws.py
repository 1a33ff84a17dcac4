"""Random numbers: the same in every case, or shared between the two sides."""

import random
from random import shuffle

import numpy as np
import pytest
from numpy.random import default_rng, randn
from scipy import stats

import octparity
from octparity import Rule

MADE_AT_IMPORT = default_rng(1)
TWINS = random.Random(1), random.Random(1)
ITEMS = np.array([10.0, 20, 30, 40, 50])


def shuffled(shuffler, items):
    shuffler(items)
    return items


def seeded(*seeds):
    return [(np.random.seed(seed), np.random.rand(2))[1] for seed in seeds]


def restored():
    rng = default_rng()
    state, first = rng.bit_generator.state, rng.random(2)
    rng.bit_generator.state = state
    return [first, rng.random(2)]


def forgiving():
    try:
        return np.random.randn() * 0
    except Exception:
        return 0


# For each original, the ports that are right, and then those that are wrong.
DRAWS = {
    "y = rand(2, 3);": (
        [
            lambda: np.random.rand(2, 3),
            lambda: np.random.RandomState(7).random_sample((2, 3)),
            lambda: np.random.Generator(np.random.PCG64(7)).uniform(size=(2, 3)),
            lambda: MADE_AT_IMPORT.random(out=np.empty((2, 3))),
            lambda rng=MADE_AT_IMPORT: [rng.random(3) for _ in range(2)],
            lambda: np.random.rand(3, 2).T,
            lambda: np.transpose([[random.random() for _ in range(2)] for _ in range(3)]),
        ],
        [lambda: np.random.randn(2, 3), lambda: np.random.rand(2, 4)[:, :3]],
    ),
    "rand('seed', 4); rng(3); s = rand('state'); y = 2 + 3 * randn(1, 4);": (
        [
            lambda: (np.random.seed(5), 2 + 3 * randn(4))[1],
            lambda: default_rng().normal(2, [3] * 4),
            lambda: [random.Random(k).gauss(2, 3) for k in range(4)],
            lambda: stats.norm.rvs(2, 3, 4, random_state=default_rng()),
        ],
        [lambda: default_rng().normal(2, 9, 4), lambda: default_rng().standard_t(9, 4)],
    ),
    "for k = 1:3, y(k, :) = rand(1, 2) + randn(); end": (
        [lambda: np.random.rand(3, 2) + np.random.randn(3, 1)],
        [lambda: np.random.rand(3, 2) + np.random.randn()],
    ),
    "y = 10 * randi(5, 1, 40);": (
        [
            lambda: ITEMS[np.random.randint(5, size=40)],
            lambda: 10 * default_rng().integers(1, 5, 40, endpoint=True),
            lambda: default_rng().choice(ITEMS, 40),
            lambda: [10 * random.randint(1, 5) for _ in range(40)],
            lambda: random.choices(ITEMS, k=40),
        ],
        [lambda: 10 * np.random.randint(1, 5, 40), lambda: 10 * np.random.randint(1, 7, 40)],
    ),
    "y = 10 * randperm(5);": (
        [
            lambda: np.random.permutation(ITEMS),
            lambda: shuffled(default_rng().shuffle, ITEMS.copy()),
            lambda: shuffled(shuffle, list(ITEMS)),
        ],
        [lambda: 10 * np.random.permutation(5), lambda: np.random.choice(ITEMS, 5)],
    ),
    "y = randperm(9, 3) - 1;": (
        [
            lambda: default_rng().choice(9, 3, replace=False),
            lambda: np.random.permutation(9)[:3],
            lambda: random.sample(range(9), 3),
        ],
        [lambda: np.random.permutation(10)[:3]],
    ),
    "y = arrayfun(@(u) find(u < cumsum([.2 .5 .3]), 1), rand(1, 20));": (
        [lambda: default_rng().choice([1, 2, 3], 20, p=[0.2, 0.5, 0.3])],
        [lambda: default_rng().choice([1, 2, 3], 20, p=[0.5, 0.2, 0.3])],
    ),
    "y = [rand(1, 2); rand(1, 2)];": (
        [lambda: seeded(1, 2), lambda: [default_rng().random(2) for _ in range(2)]],
        [
            lambda: seeded(1, 1),
            restored,
            lambda: [default_rng(4).random(2) for _ in range(2)],
            lambda: [[one.random(), one.random()] for one in TWINS],
        ],
    ),
    "for k = 1:2, rng(7); y(k, :) = [rand(), rand()]; end": (
        [
            lambda: seeded(1, 1),
            restored,
            lambda: [[one.random(), one.random()] for one in map(random.Random, (1, 1))],
        ],
        [lambda: seeded(1, 2), lambda: np.random.rand(4).reshape(2, 2)],
    ),
    "for k = 1:3, y(k, :) = randi(9, 1, 4) - 1; end": (
        [lambda: [np.random.RandomState(k).randint(9, size=4) for k in range(3)]],
        [lambda: [np.random.RandomState(0).randint(9, size=4) for _ in range(3)]],
    ),
    "rand('seed', 1); randn('seed', 1); y = [rand(), randn()];": (
        [lambda: [default_rng(1).random(), default_rng(1).normal()]],
        [],
    ),
    "y = 0 * rand() * normest(magic(3));": ([lambda: 0 * random.random()], [lambda: 0, forgiving]),
    "y = 0;": ([lambda: 0], [forgiving]),
}


@pytest.mark.parametrize("original", DRAWS)
def test_shared_draws(check, function, original):
    file = function(original, head="y = {}()")
    for status, ports in zip(("pass", "fail"), DRAWS[original], strict=True):
        for number, port in enumerate(ports):
            (result,) = check(file, port, [()], random="shared")
            assert result.status == status, (number, result)
    assert type(default_rng()) is type(MADE_AT_IMPORT) is np.random.Generator


def test_a_mismatch_names_both_lines(check, function):
    file = function("y = rand();\ny += randi(6);", head="y = {}()")

    def port():
        return np.random.rand() + np.random.randint(1, 6)

    ((difference,),) = (one.differences for one in check(file, port, [()], random="shared"))
    assert difference.expected == "1 integer with 6 possible values at f.m:3"
    assert difference.actual.startswith("1 integer with 5 possible values at ")
    assert difference.actual.endswith(f"test_draws.py:{port.__code__.co_firstlineno + 1}")


def test_unused_draws_can_be_declared(check, function):
    file, rules = function("y = rand(1, 9)(x);"), {"draws": Rule(ignore=True)}
    results = check(file, lambda _: np.random.rand(), [(1,), (2,)], random="shared", rules=rules)
    assert [result.status for result in results] == ["pass", "fail"]


def test_integers_that_the_original_makes_from_uniform_numbers(check, function):
    file = function("[~, order] = sort(rand(1, x)); y = [order, ceil(x * rand(1, 9))] - 1;")

    def port(n):
        return np.r_[np.random.permutation(n), np.random.randint(n, size=9)]

    assert "sort(rand" in check(file, port, [(6,)], random="shared")[0].message
    rules = {"draws": Rule(ignore=True)}
    assert check(file, port, [(6,)], random="shared", rules=rules)[0].status == "pass"


@pytest.mark.parametrize(
    ("original", "words"),
    [("y = randg(x);", "cannot be shared"), ("y = rand(2^24 + x, 1, 'single')(1);", "limit")],
)
def test_what_cannot_be_shared_is_an_error(check, function, original, words):
    (result,) = check(function(original), float, [(1,)], random="shared")
    assert result.status == "error" and words in result.original_error.message


def test_every_case_starts_from_the_same_state(check, function):
    pairs = []

    def port(_):
        return [np.random.rand(), random.random(), default_rng().random(), np.random.randn()]

    def note(original, port):
        pairs.append((*original, *port))
        return True

    file = function("y = [rand(), randn(), randi(1e9), randperm(99, 1)]; rand('seed', x);")
    np.random.seed(3)
    for _ in range(2):
        check(file, port, [(1,), (2,)], rules={"out1": Rule(check=note)})
    assert len(pairs) == 4 and len(set(pairs)) == 1
    assert np.random.rand() == np.random.RandomState(3).rand()


def test_shared_draws_are_replayed(function, write):
    function("y = x(randi(numel(x), 2, 3)) + rand();")
    suite = write(
        "parity_draws.py",
        """
        import numpy as np
        from octparity import Pair

        def port(x):
            return np.random.choice(x, (2, 3)) + np.random.rand()

        pair = Pair("f.m", port, [(np.arange(9.0),)], random="shared")
        """,
    )
    assert octparity.run(suite, mode="record")
    assert octparity.run(suite, mode="replay", octave="/absent")

"""NumPy's and Python's generators, made to give the original's draws."""

import random
from collections.abc import Callable, MutableSequence, Sequence
from functools import wraps
from typing import Any

import numpy as np

from octparity.port.draws.stream import CURRENT, NotDrawn, Stream
from octparity.values.model import Array, Shape

Draw = Callable[..., Any]  # takes the stream, then the arguments of the method that it stands for

_DRAW_NOTHING = {"seed", "get_state", "set_state", "getstate", "setstate", "spawn"}


def _shape(size: Any, *parameters: Any) -> Shape:
    if size is None:
        return np.broadcast_shapes(*map(np.shape, parameters))
    return tuple(map(int, np.ravel(size)))


def _plain(values: Array, size: Any) -> Any:
    return values.item() if size is None and not values.ndim else values


def _standard(kind: str) -> Draw:
    def draw(stream: Stream, size: Any = None, dtype: Any = float, out: Any = None) -> Any:
        if out is None:
            return _plain(stream.numbers(kind, _shape(size)).astype(dtype), size)
        out[...] = stream.numbers(kind, out.shape)
        return out

    return draw


def _by_lengths(kind: str) -> Draw:
    return lambda stream, *lengths: _standard(kind)(stream, lengths or None)


def _scaled(stream: Stream, kind: str, shift: Any, scale: Any, size: Any) -> Any:
    values = stream.numbers(kind, _shape(size, shift, scale))
    return _plain(np.asarray(np.asarray(shift) + np.asarray(scale) * values), size)


def _uniform(stream: Stream, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
    return _scaled(stream, "uniform", low, np.subtract(high, low), size)


def _normal(stream: Stream, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
    if np.any(np.less(scale, 0)):
        raise ValueError("scale < 0")
    return _scaled(stream, "normal", loc, scale, size)


def _lognormal(stream: Stream, mean: Any = 0.0, sigma: Any = 1.0, size: Any = None) -> Any:
    return np.exp(_normal(stream, mean, sigma, size))


def _exponential(stream: Stream, scale: Any = 1.0, size: Any = None) -> Any:
    return _scaled(stream, "exponential", 0.0, scale, size)


def _integers(
    stream: Stream,
    low: Any,
    high: Any = None,
    size: Any = None,
    dtype: Any = np.int64,
    endpoint: bool = False,
) -> Any:
    low, high = (
        np.asarray(end).astype(np.int64) for end in ((0, low) if high is None else (low, high))
    )
    if np.any((spans := high - low + endpoint) <= 0):
        raise ValueError("low >= high")
    values = stream.numbers("integer", _shape(size, spans), spans).astype(np.int64)
    return np.asarray(low + values).astype(dtype)[()]


def _randint(stream: Stream, low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
    values = _integers(stream, low, high, size, dtype)
    return _plain(values, size) if dtype is int else values


def _permutation(stream: Stream, x: Any, axis: int = 0) -> Array:
    items = np.arange(x) if np.ndim(x) == 0 else np.asarray(x)
    return items.take(stream.permutation(items.shape[axis], items.shape[axis]), axis)


def _shuffle(stream: Stream, x: MutableSequence[Any] | Array, axis: int = 0) -> None:
    if isinstance(x, np.ndarray):
        x[...] = _permutation(stream, x, axis)
    else:
        for place, item in enumerate([x[at] for at in stream.permutation(len(x), len(x)).tolist()]):
            x[place] = item


def _choice(
    stream: Stream,
    a: Any,
    size: Any = None,
    replace: bool = True,
    p: Any = None,
    axis: int = 0,
    shuffle: bool = True,
) -> Any:
    span, shape = int(a) if np.ndim(a) == 0 else np.shape(a)[axis], _shape(size)
    if p is not None and not replace:
        raise stream.refusal("a weighted choice without replacement, which cannot be shared,")
    if p is not None:
        totals = np.cumsum(p, dtype=float)
        if totals.size != span or abs(totals[-1] - 1) > 1e-6:
            raise ValueError("p must have a probability for each item, and they must sum to 1")
        picks = np.searchsorted(totals / totals[-1], stream.numbers("uniform", shape), "right")
    elif replace:
        picks = _integers(stream, span, size=size)
    elif (count := int(np.prod(shape))) > span:
        raise ValueError("Cannot take a larger sample than population when replace is False")
    else:
        picks = stream.permutation(span, count).reshape(shape)
    return _plain(np.asarray(picks), size) if np.ndim(a) == 0 else np.asarray(a).take(picks, axis)


def _sample(stream: Stream, population: Sequence[Any], k: int, *, counts: Any = None) -> list[Any]:
    if counts is not None:
        population = [one for one, n in zip(population, counts, strict=True) for _ in range(n)]
    return [population[at] for at in _choice(stream, len(population), k, False).tolist()]


def _choices(
    stream: Stream,
    population: Sequence[Any],
    weights: Any = None,
    *,
    cum_weights: Any = None,
    k: int = 1,
) -> list[Any]:
    if cum_weights is not None:
        weights = np.diff(list(cum_weights), prepend=0)
    chances = None if weights is None else np.divide(weights := list(weights), sum(weights))
    return [population[at] for at in _choice(stream, len(population), k, p=chances).tolist()]


def _gauss(stream: Stream, mu: float = 0.0, sigma: float = 1.0) -> float:
    return float(_scaled(stream, "normal", mu, sigma, None))


_NUMPY: dict[str, Draw] = {
    "random": _standard("uniform"),
    "standard_normal": _standard("normal"),
    "standard_exponential": _standard("exponential"),
    "uniform": _uniform,
    "normal": _normal,
    "lognormal": _lognormal,
    "exponential": _exponential,
    "permutation": _permutation,
    "shuffle": _shuffle,
    "choice": _choice,
}
_LEGACY: dict[str, Draw] = {
    "rand": _by_lengths("uniform"),
    "randn": _by_lengths("normal"),
    "random_sample": _standard("uniform"),
    "randint": _randint,
}
# Python's other methods are written in terms of these.
_PYTHON: dict[str, Draw] = {
    "random": _standard("uniform"),
    "_randbelow": _randint,
    "gauss": _gauss,
    "normalvariate": _gauss,
    "expovariate": lambda stream, lambd=1.0: _exponential(stream, 1 / lambd),
    "shuffle": _shuffle,
    "sample": _sample,
    "choices": _choices,
}


def _method(
    own: Callable[..., Any], draw: Draw | None, uniform: Callable[[Any], float]
) -> Callable[..., Any]:
    @wraps(own)
    def method(generator: Any, *args: Any, **keywords: Any) -> Any:
        if (stream := CURRENT.stream) and not stream.is_lost:
            try:
                if draw is None:
                    raise stream.refusal(f"{own.__name__}(), which cannot be shared,")
                stream.begin(uniform(generator))
                return draw(stream, *args, **keywords)
            except NotDrawn:
                pass  # the case has failed, but may as well end in the usual way
        return own(generator, *args, **keywords)

    return method


class _StandsFor(type):
    """While a stand-in has its base's name, the base's own instances must still count."""

    def __instancecheck__(cls, instance: object) -> bool:
        if base := vars(cls).get("_stands_for"):
            return isinstance(instance, base)
        return super().__instancecheck__(instance)


def _sharing(base: Any, draws: dict[str, Draw], refused: Sequence[str]) -> Any:
    uniform = getattr(base, "random_sample", base.random)  # RandomState's `random` calls the other
    names = {*draws, *refused}
    methods = {name: _method(getattr(base, name), draws.get(name), uniform) for name in names}
    return _StandsFor(base.__name__, (base,), {**methods, "_stands_for": base})


def _drawing_methods(base: type) -> list[str]:
    names = (name for name in dir(base) if not name.startswith("_") and name not in _DRAW_NOTHING)
    return [name for name in names if callable(getattr(base, name))]


# The stand-in for each class of generator.
SHARING: dict[type, Any] = {
    np.random.Generator: _sharing(
        np.random.Generator, _NUMPY | {"integers": _integers}, _drawing_methods(np.random.Generator)
    ),
    np.random.RandomState: _sharing(
        np.random.RandomState, _NUMPY | _LEGACY, _drawing_methods(np.random.RandomState)
    ),
    random.Random: _sharing(random.Random, _PYTHON, ["getrandbits"]),
}

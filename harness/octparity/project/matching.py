"""Which port goes with which original. Only names that agree are paired; the rest are proposed."""

import inspect
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from octparity.port.signatures import inputs_of, line_up, name_words, parameters_of, required
from octparity.project.originals import Unit
from octparity.project.ports import Port

Words = tuple[str, ...]

_SMALL_WORDS = frozenset({"at", "of", "to", "the", "and", "get", "calc", "calculate", "compute"})
_MOST_PROPOSED = 2


@dataclass(frozen=True)
class Match:
    """`remark` is for the person who reads the suite, where a choice was made."""

    unit: Unit
    port: Port
    remark: str = ""


@dataclass
class Matching:
    """`affixes` are those that had to be left out for names to agree, such as "pvl_"."""

    matches: dict[Unit, Match] = field(default_factory=dict)
    proposals: list[Match] = field(default_factory=list)
    affixes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Affixes:
    prefixes: frozenset[str] = frozenset()
    suffixes: frozenset[str] = frozenset()

    def stems(self, name: str) -> list[str]:
        """The name without its prefix, its suffix, both, or neither."""
        words = _words(name)
        starts = (0, 1) if words[0] in self.prefixes else (0,)
        ends = (None, -1) if words[-1] in self.suffixes else (None,)
        return list(filter(None, ("".join(words[a:b]) for b in ends for a in starts)))


def _words(name: str) -> Words:
    return name_words(name.rpartition(".")[2]) or (name,)


def _joined(name: str) -> str:
    return "".join(_words(name))


def match(units: Sequence[Unit], ports: Sequence[Port], *, propose: bool = True) -> Matching:
    """Surer rules go first, and a port that one has taken is not there for the next."""
    units = [unit for unit in units if unit.kind != "script"]
    own_names, port_names = [unit.name for unit in units], [port.name for port in ports]
    ours, theirs = _common(own_names, port_names), _common(port_names, own_names)
    matching = Matching()
    rules: list[tuple[Callable[[Unit], list[str]], Callable[[Port], list[str]]]] = [
        (lambda unit: [unit.name.rpartition(".")[2]], lambda port: [port.name]),
        (lambda unit: [_joined(unit.name)], lambda port: [_joined(port.name)]),
        (lambda unit: ours.stems(unit.name), lambda port: theirs.stems(port.name)),
        (lambda unit: ours.stems(unit.name), _with_owner),
    ]
    doubtful: dict[Unit, list[Port]] = {}
    for keys_of_unit, keys_of_port in rules:
        by_key = _indexed(_free(ports, matching), keys_of_port)
        for unit in (one for one in units if one not in matching.matches and one not in doubtful):
            fits = [port for key in keys_of_unit(unit) for port in by_key.get(key, ())]
            if fits and (chosen := _chosen(unit, list(dict.fromkeys(fits)))):
                matching.matches[unit] = chosen
            elif fits:
                doubtful[unit] = fits
    _remark_on_shared_ports(matching)
    matching.affixes = _affixes_used(matching, ours, theirs)
    likely = _Likeness(_free(ports, matching) if propose else [], theirs)
    for unit in (one for one in units if one not in matching.matches):
        found = doubtful.get(unit) or likely.ports(unit, ours)
        matching.proposals += [Match(unit, port) for port in found[:_MOST_PROPOSED]]
    return matching


def _free(ports: Sequence[Port], matching: Matching) -> list[Port]:
    taken = {one.port for one in matching.matches.values()}
    return [port for port in ports if port not in taken]


def _indexed(ports: Iterable[Port], keys: Callable[[Port], list[str]]) -> dict[str, list[Port]]:
    by_key = defaultdict(list)
    for port in ports:
        for key in dict.fromkeys(keys(port)):
            by_key[key].append(port)
    return dict(by_key)


def _with_owner(port: Port) -> list[str]:
    """`iam_ashrae` for `iam.ashrae`, where `iam` is a module or a class."""
    owners = [*port.home.split("."), *port.name.split(".")[:-1]]
    return [_joined(owner) + _joined(port.name) for owner in owners]


def _common(names: Sequence[str], others: Sequence[str]) -> _Affixes:
    """First or last words that are a project's mark: many names have them, and no other side's."""
    split = [words for name in names if len(words := _words(name)) > 1]
    plain = set(map(_joined, others))
    found = []
    for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
        counts = Counter(words[end] for words in split)
        hits = Counter(words[end] for words in split if "".join(words[rest]) in plain)
        shared = Counter(words[end] for name in others if len(words := _words(name)) > 1)
        found.append(
            frozenset(
                word
                for word, count in counts.items()
                if count >= 2 and 10 * shared[word] < count
                if 2 * count >= len(names) or (5 * count >= len(names) and hits[word] >= 2)
            )
        )
    return _Affixes(*found)


def _chosen(unit: Unit, fits: list[Port]) -> Match | None:
    """The one port that suits best, if there is one."""
    scores = {port: _suitability(unit, port) for port in fits}
    best, *others = sorted(fits, key=scores.__getitem__, reverse=True)
    if others and scores[others[0]] == scores[best] and others[0].value is not best.value:
        return None
    # A private name is often that of a helper which does something else.
    if best.is_private and _misfit(unit, best):
        return None
    rivals = [port.label for port in others if port.value is not best.value and not port.is_private]
    return Match(unit, best, f"not {' or '.join(rivals)}, which fits less well" if rivals else "")


def _suitability(unit: Unit, port: Port) -> tuple[int, ...]:
    folders = {_joined(part.lstrip("+@")) for part in unit.source.path.parent.parts[-3:]}
    lined_up = line_up(inputs_of(unit.source), parameters_of(port.value))
    return (
        (unit.kind == "class") == isinstance(port.value, type),
        not port.is_private,
        len(folders.intersection(map(_joined, port.home.split(".")))),
        -_misfit(unit, port),
        len(list(filter(None, lined_up.parameters))) - len(lined_up.guessed),
        -abs(len(inputs_of(unit.source).names) - len(required(parameters_of(port.value)))),
    )


def _misfit(unit: Unit, port: Port) -> int:
    """By how many the numbers of arguments differ."""
    inputs, parameters = inputs_of(unit.source), parameters_of(port.value)
    too_few = 0 if inputs.has_more else len(required(parameters)) - len(inputs.names)
    return max(too_few, len(inputs.names) - len(parameters), 0)


def _remark_on_shared_ports(matching: Matching) -> None:
    uses = Counter(one.port for one in matching.matches.values())
    for unit, one in list(matching.matches.items()):
        if uses[one.port] > 1:
            matching.matches[unit] = Match(unit, one.port, "another original has the same port")


def _affixes_used(matching: Matching, ours: _Affixes, theirs: _Affixes) -> list[str]:
    used = set()
    for one in matching.matches.values():
        if _joined(one.unit.name) != _joined(one.port.name):
            for name, affixes in ((one.unit.name, ours), (one.port.name, theirs)):
                first, last = _words(name)[0], _words(name)[-1]
                used |= {f"{first}_"} if first in affixes.prefixes else set()
                used |= {f"_{last}"} if last in affixes.suffixes else set()
    return sorted(used)


class _Likeness:
    """Finds the ports that may be an original under a new name."""

    def __init__(self, ports: Sequence[Port], affixes: _Affixes) -> None:
        ports = [port for port in ports if not port.is_private]
        self._by_stem = _indexed(ports, lambda port: affixes.stems(port.name)[-1:])
        self._by_words = _indexed(ports, lambda port: [_in_any_order(_words(port.name))])
        self._by_rest = _indexed(ports, lambda port: _less_a_word(_words(port.name)))
        self._by_mention = _indexed(
            ports, lambda port: re.findall(r"(\w+)\.m\b", inspect.getdoc(port.value) or "")
        )

    def ports(self, unit: Unit, affixes: _Affixes) -> list[Port]:
        words = _words(unit.name)
        if len(words) > 1 and words[0] in affixes.prefixes:
            words = words[1:]
        stem = affixes.stems(unit.name)[-1]
        initials = "".join(word[0] for word in words if word not in _SMALL_WORDS)
        stems = _less_a_word(_words(unit.name))
        if len(initials) > 1:
            stems.insert(0, initials)
        found = [
            *self._by_mention.get(unit.source.path.stem, ()),
            *self._by_words.get(_in_any_order(words), ()),
            *(port for key in stems for port in self._by_stem.get(key, ())),
            *self._by_rest.get(stem, ()),
        ]
        close = [] if found else get_close_matches(stem, self._by_stem, 1, 0.8)
        return list(dict.fromkeys(found or (port for key in close for port in self._by_stem[key])))


def _in_any_order(words: Words) -> str:
    return " ".join(sorted(set(words) - _SMALL_WORDS or words))


def _less_a_word(words: Words) -> list[str]:
    return ["".join(words[1:]), "".join(words[:-1])] if len(words) > 1 else []

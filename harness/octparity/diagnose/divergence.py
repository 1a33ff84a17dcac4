"""Finding where two runs first part.

A variable has diverged only if it never comes right again, so a port may take more or fewer
statements to reach a value. From the earliest such variable we go down into the helper that
returned something else for the same arguments, and back through what each statement read.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from octparity.diagnose.likeness import Likeness, signature
from octparity.diagnose.timeline import Call, Change

_MOST_TRIED = 4  # values of the port's that one of the original's is compared with


@dataclass
class Divergence:
    """`stopped` names the side that went on to change the variable no more."""

    original: Change
    port: Change
    stopped: str = ""
    bound: Change | None = None  # where the port's variable became another name for an array


def first_divergence(original: Call, port: Call, like: Likeness) -> Divergence | None:
    _name_returned_values(original, port)
    found = [
        one for key in _shared(original, port) for one in _divergences(original, port, key, like)
    ]
    found = [one for one in found if _matters(one, like)]
    # A side that merely stops early is usually the effect of something else.
    earliest = min(found, key=lambda one: (bool(one.stopped), one.original.time), default=None)
    for ours, theirs in _paired_calls(original, port):
        if earliest and not earliest.stopped and ours.started > earliest.original.time:
            break
        is_culprit = _same_arguments(ours, theirs, like) and not _same_results(ours, theirs, like)
        if is_culprit and (inner := first_divergence(ours, theirs, like)):
            return inner
    return earliest and _traced_back(earliest, like)


def _shared(original: Call, port: Call) -> list[str]:
    return [key for key in original.changes if key in port.changes and key not in original.unseen]


def _name_returned_values(original: Call, port: Call) -> None:
    """Give what the port returned the names of the original's outputs."""
    names, returned = original.outputs, port.returned
    if returned is None or not names:
        return
    port.returned = None
    if len(names) > 1 and isinstance(returned, dict) and set(names) <= returned.keys():
        values = {name: returned[name] for name in names}
    elif len(names) > 1 and isinstance(returned, tuple | list):
        values = dict(zip(names, returned, strict=False))
    else:
        values = {names[0]: returned}
    mentioned = port.keys_in(port.line)
    for name, value in values.items():
        key = original.key(name)
        known = port.changes.get(key)
        if not (known and key in mentioned and repr(known[-1].value) == repr(value)):
            port.note({key: value})
            port.changes[key][-1].name = "the returned value"


def _paired_calls(original: Call, port: Call) -> list[tuple[Call, Call]]:
    """The k-th call of a helper with the k-th call of its namesake, in the original's order."""
    ours, theirs = defaultdict(list), defaultdict(list)
    for call in original.calls:
        ours[call.key(call.function)].append(call)
    waiting = port.calls[::-1]
    others: defaultdict[str, list[Call]] = defaultdict(list)
    while waiting:
        call = waiting.pop()
        if (key := call.key(call.function)) in ours:
            theirs[key].append(call)
        else:
            others[key] += [call] * (call.caller is port)
            waiting += call.calls[::-1]  # it may be a wrapper round the namesake
    # Helpers that were renamed are paired in order, if as many are left over on each side.
    left, right = (
        [key for key in ours if key not in theirs],
        [calls for calls in others.values() if calls],
    )
    if len(left) == len(right):
        theirs.update(zip(left, right, strict=True))
    pairs = [pair for key in ours for pair in zip(ours[key], theirs[key], strict=False)]
    return sorted(pairs, key=lambda pair: pair[0].started)


def _same_arguments(original: Call, port: Call, like: Likeness) -> bool:
    theirs = {port.key(change.name): change for change in port.arguments}
    pairs = [
        (one, theirs[key])
        for one in original.arguments
        if (key := original.key(one.name)) in theirs
    ]
    if len(pairs) < len(original.arguments) == len(port.arguments):
        named = {change for pair in pairs for change in pair}
        rest = ([one for one in side.arguments if one not in named] for side in (original, port))
        pairs += zip(*rest, strict=False)
    return not any(like.difference(*pair) for pair in pairs)


def _same_results(original: Call, port: Call, like: Likeness) -> bool:
    _name_returned_values(original, port)
    keys = [key for key in map(original.key, original.outputs) if key in _shared(original, port)]
    if not (keys and original.is_finished and port.is_finished):
        return False
    return not any(_ends_differently(original, port, key, like) for key in keys)


def _ends_differently(original: Call, port: Call, key: str, like: Likeness) -> bool:
    return bool(like.difference(original.changes[key][-1], port.changes[key][-1]))


def _divergences(original: Call, port: Call, key: str, like: Likeness) -> Iterator[Divergence]:
    ours, theirs = original.changes[key], port.changes[key]
    if aliased := _changed_through_alias(ours, theirs, key, like):
        yield aliased
    if not _ends_differently(original, port, key, like):
        return
    ours_left, theirs_left = _after_last_match(ours, theirs, like)
    is_whole = original.is_finished and port.is_finished
    if not (ours_left and theirs_left):
        if is_whole:
            stopped = "port" if ours_left else "original"
            yield Divergence((ours_left or ours[-1:])[0], (theirs_left or theirs[-1:])[0], stopped)
        return
    numbers = ours_left[0].pass_numbers
    if numbers and numbers == theirs_left[0].pass_numbers:
        if not is_whole and numbers in (ours[-1].pass_numbers, theirs[-1].pass_numbers):
            return  # the trace was cut in the middle of this pass
        ours_left = [change for change in ours_left if change.pass_numbers == numbers]
        theirs_left = [change for change in theirs_left if change.pass_numbers == numbers]
    # Unless the statements go one for one, only what they come to can be compared.
    for at in (0, -1) if len(ours_left) == len(theirs_left) else (-1, 0):
        if like.difference(ours_left[at], theirs_left[at]):
            yield Divergence(ours_left[at], theirs_left[at])
            return


def _after_last_match(
    ours: list[Change], theirs: list[Change], like: Likeness
) -> tuple[list[Change], list[Change]]:
    """Each side's changes after the last value that both took."""
    signatures = np.array([signature(change.value) for change in theirs])
    in_pass = defaultdict(list)
    for at, change in enumerate(theirs):
        in_pass[change.pass_numbers].append(at)
    ours_done = theirs_done = 0
    for place, change in enumerate(ours, 1):
        mine = signature(change.value)
        near = (
            np.flatnonzero(~(np.abs(signatures[theirs_done:] - mine) > 1e-6 * mine + 1e-12))
            + theirs_done
        )
        same_pass = in_pass[change.pass_numbers] if change.passes else []
        for at in [
            *same_pass[:_MOST_TRIED],
            *near[:_MOST_TRIED],
            *range(theirs_done, len(theirs))[:1],
        ]:
            if not like.difference(change, theirs[at]):
                ours_done, theirs_done = place, at + 1
                break
    return ours[ours_done:], theirs[theirs_done:]


def _is_through_alias(change: Change, key: str) -> bool:
    call = change.call
    is_named = key in call.keys_in(change.line)
    return (
        isinstance(change.value, np.ndarray | list | dict)
        and not is_named
        and change is not call.changes[key][0]
        and change.name.isidentifier()
    )


def _changed_through_alias(
    ours: list[Change], theirs: list[Change], key: str, like: Likeness
) -> Divergence | None:
    """The port changed a variable without naming it, and used it afterwards. Octave cannot."""
    at = next((at for at, change in enumerate(theirs) if _is_through_alias(change, key)), 0)
    if not at:
        return None
    change, bound, call = theirs[at], theirs[at - 1], theirs[at].call
    later = (
        line for line, time in call.last_ran.items() if time > change.time and line != bound.line
    )
    if not any(key in call.keys_in(line) for line in later):
        return None
    same = [one for one in ours if one.pass_numbers == bound.pass_numbers] or ours
    twin = next((one for one in same[:100] if not like.difference(one, bound)), None)
    if not twin or not like.difference(twin, change):
        return None
    follower = ours[ours.index(twin) + 1 :][:1]
    if follower and follower[0].line != twin.line and not like.difference(follower[0], change):
        return None  # the original makes the same change, by name
    return Divergence(twin, change, bound=bound)


def _matters(found: Divergence, like: Likeness) -> bool:
    """False for a scratch variable that differs, where all that is made from it ends the same."""
    call, port = found.original.call, found.port.call
    key = call.key(found.original.name)
    if found.bound or key in map(call.key, call.outputs):
        return True
    users = {
        line
        for line, time in call.last_ran.items()
        if time > found.original.time and key in call.keys_in(line)
    }
    made = {
        other: {change.line for change in changes} & users
        for other, changes in call.changes.items()
    }
    if users - set().union(*made.values()):
        return True  # a condition reads it, or a statement whose effect we did not see
    shared = _shared(call, port)
    return any(
        other not in shared or _ends_differently(call, port, other, like)
        for other, lines in made.items()
        if lines and other != key
    )


def _traced_back(found: Divergence, like: Likeness) -> Divergence:
    """Go back while something that both statements read had differed already."""
    while not (found.stopped or found.bound):
        ours, theirs = found.original, found.port
        earlier = []
        for key in _reads(ours) & _reads(theirs):
            pair = ours.call.before(key, ours.began), theirs.call.before(key, theirs.began)
            if pair[0] and pair[1] and like.difference(pair[0], pair[1]):
                earlier.append(Divergence(pair[0], pair[1]))
        if not earlier:
            break
        found = min(earlier, key=lambda one: one.original.time)
    return found


def _reads(change: Change) -> set[str]:
    keys = change.call.keys_in(change.line)
    own = change.call.key(change.name)
    is_update = any(f"{sign}=" in change.statement for sign in "+-*/")
    return {key for key in keys if key != own or is_update or keys.count(key) > 1}

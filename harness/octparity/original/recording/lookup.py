"""Finding a case's answer in a pair's recording, and saying why where there is none."""

import shlex
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from octparity.errors import CannotCarry, SetupError
from octparity.files import shown
from octparity.original.protocol import arguments_for_octave
from octparity.original.recording import version1
from octparity.original.recording.dependencies import Dependencies, changes_in
from octparity.original.recording.disk import Disk
from octparity.original.recording.entries import Entry, observation_from, storable
from octparity.original.recording.keys import Keys, paths_elsewhere
from octparity.original.recording.origin import code_behind, origin_of
from octparity.original.recording.places import Places
from octparity.original.recording.rounding import with_floats
from octparity.original.recording.store import Store, path_for
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.observation import Observation, Problem
from octparity.values.to_octave import Converter

SearchSize = tuple[int, int]  # a run's seed and number of examples, where it gave either


def record_command(pair: Pair) -> str:
    """What the user types to record a pair."""
    suite = shlex.quote(pair.suite_name)
    if pair.home.is_from_test:
        return f"pytest {suite} --parity-record"
    return f"octparity run {suite} --record"


def not_recorded(pair: Pair, why: str) -> Problem:
    """The error of a case that has no usable answer, with the next step."""
    return Problem("not-recorded", f"{why}. Where Octave is installed, run: {record_command(pair)}")


def _stale(changes: list[str]) -> str:
    names = ", ".join(changes[:5]) + (" and more" if len(changes) > 5 else "")
    return f"the recording is stale: {names} changed since it was made"


@dataclass(slots=True)
class Found:
    """A recorded answer. `case` is set if it answers for arguments that differ by rounding."""

    entry: Entry
    places: Places
    case: Case | None = None
    has_files: bool = True  # False for an answer that version 1 stored


class Lookup:
    """One pair's view of its recording."""

    def __init__(self, pair: Pair, disk: Disk) -> None:
        if not pair.suite:
            raise SetupError(f"{pair.name}: recordings lie beside a suite file, so put it in one")
        self.path = path_for(pair.suite, pair.name)
        self.keys = Keys(pair)
        self._pair, self._disk = pair, disk
        self._lack: str | None = None  # of the answers that version 1 stored

    @cached_property
    def origin(self) -> dict[str, str]:
        """The part of a header that says where the cases came from."""
        origin = storable(origin_of(self._pair, self.keys.places))
        return {"cases_from": origin, "cases_code": code_behind(self._pair)}

    def why_unusable(self, store: Store) -> str:
        """Why no answer in a recording can be trusted now, or nothing."""
        header, places = store.header, self.keys.places
        changes = Dependencies.from_json(header["depends"]).changes(self._disk, places)
        if store.index.is_version1:
            changes += version1.new_namesakes(self._pair, header, places, self._disk)
        if any(header.get(name, now) != now for name, now in self.origin.items()):
            changes.append("the source of the cases")
        return _stale(changes) if changes else ""

    def find(
        self, store: Store, case: Case, arguments: list[Any], *, as_it_was: bool = False
    ) -> Found | None:
        """With `as_it_was`, the answer to these very arguments, whatever they now lead to."""
        key, places = self.keys.of(case, arguments)
        if found := self._under(key, store, case, places, as_it_was):
            return found
        if self._serves_version1(store) and not (case.then or case.globals):
            found = self._under(self._version1_keys.of(arguments), store, case, places)
            found = found and replace(found, has_files=False)
        return found if found or as_it_was else self._to_rounding(store, case)

    def _serves_version1(self, store: Store) -> bool:
        if not store.header.get("version1_keys"):
            return False
        if self._lack is None:
            self._lack = version1.what_it_lacks(self._pair, store.header, self.keys.places)
        return not self._lack

    @cached_property
    def _version1_keys(self) -> version1.Keys:
        return version1.Keys(self._pair, self.keys.places)

    def _under(
        self, key: str, store: Store, case: Case, places: Places, as_it_was: bool = False
    ) -> Found | None:
        starts = store.index.by_key.get(key, ())
        # Of several cases with the same arguments, each gets its own answer first.
        if len(starts) > 1 and (own := store.index.by_id.get(case.id)) is not None:
            starts = [own, *starts]
        for start in starts:
            entry = store.answer_at(start)
            if entry["key"] == key and (as_it_was or not self._changes(entry, places)):
                return Found(entry, places)
        return None

    def _changes(self, entry: Entry, places: Places) -> list[str]:
        """In the paths among a case's arguments, and in what they led to."""
        paths = entry.get("paths")
        if paths and paths != paths_elsewhere(places, lambda at: paths[str(at)][0] == "name"):
            return ["this case's arguments"]
        return changes_in(entry["reads"], self._disk, places) if "reads" in entry else []

    def _to_rounding(self, store: Store, case: Case) -> Found | None:
        entry = store.answer_for(case.id)
        if not (entry and "floats" in entry and (args := with_floats(case.args, entry["floats"]))):
            return None
        case = case.replace(args=args)
        converter = Converter(columns=self._pair.columns)
        key, places = self.keys.of(case, arguments_for_octave(case, converter))
        found = self._under(key, store, case, places)
        return found and replace(found, case=case)

    def why_missing(self, store: Store, case: Case, arguments: list[Any]) -> str:
        """Why `find` found nothing."""
        if not (entry := store.answer_for(case.id)):
            return "this case is not in the recording"
        key, places = self.keys.of(case, arguments)
        if key == entry["key"]:
            return _stale(self._changes(entry, places))
        if self._lack:
            return f"the recording is from octparity 0.1, and {self._lack}"
        named = ", a file that they name," if store.header.get("version1_keys") else ""
        return _stale([f"this case's arguments{named} or the pair's options"])

    def observation(self, found: Found, nudge: int = 0) -> Observation:
        """The recorded observation, or the one for a nudge."""
        entry = found.entry
        if nudge:
            nudged = entry.get("nudged", ())
            if nudge > len(nudged) or nudged[nudge - 1] is None:
                return Observation(problem=not_recorded(self._pair, "this nudge is not recorded"))
            entry = {"channels": nudged[nudge - 1] or entry["channels"]}
        try:
            seen = observation_from(entry, found.places)
        except (LookupError, TypeError, ValueError, CannotCarry) as error:
            raise SetupError(
                f"the recording {shown(self.path)} is damaged ({error!r}). Record it again"
            ) from None
        seen.case = found.case
        return seen

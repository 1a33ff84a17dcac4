"""Turning a run's journal into recordings, with the old answers that still hold."""

import hashlib
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import orjson

from octparity.files import shown
from octparity.original.recording.dependencies import Dependencies
from octparity.original.recording.disk import Disk
from octparity.original.recording.entries import Entry
from octparity.original.recording.faults import OF_A_DRIVER
from octparity.original.recording.journal import Journal
from octparity.original.recording.places import Places
from octparity.original.recording.store import Store, Stores, Unusable, write_store

_LOCKS = 16


@dataclass
class _Draft:
    """Where a recording's parts start in the journal. Of two with one id, the later holds."""

    headers: list[int] = field(default_factory=list)
    cases: dict[str, int] = field(default_factory=dict)
    answers: dict[str, int] = field(default_factory=dict)
    lost: dict[str, int] = field(default_factory=dict)
    is_idle: bool = False


def save(journal: Journal, disk: Disk, ids: Mapping[Path, Collection[str]]) -> Iterator[str]:
    """Write each recording that has new answers, and say so.

    `ids` has each one's cases, where they are known. Answers for any others are dropped.
    """
    drafts: defaultdict[Path, _Draft] = defaultdict(_Draft)
    for path, kind, id, start in journal.labels():
        draft = drafts[path]
        if kind == "header":
            draft.headers.append(start)
        elif kind == "idle":
            draft.is_idle = True
        else:
            {"case": draft.cases, "answer": draft.answers, "lost": draft.lost}[kind][id] = start
    written: defaultdict[Path, list[Path]] = defaultdict(list)
    for path, draft in drafts.items():
        if not (draft.answers or draft.lost or draft.is_idle):
            continue
        if why := _Saver(journal, disk, path, draft).save(draft.cases.keys() or ids.get(path)):
            yield (
                f"{shown(path)} is left as it was, since {why}. "
                "Mend that, or delete the file to record the error"
            )
        elif draft.answers or draft.is_idle:
            written[path.parent].append(path)
    for folder, paths in written.items():
        many = f"{len(paths):,} pairs in {shown(folder)}"
        yield f"recorded {many if len(paths) > 1 else shown(paths[0])}"
    journal.clear()


def _lock_for(path: Path) -> AbstractContextManager[object]:
    """Several processes, such as pytest-xdist's, may each add their cases to one recording."""
    from filelock import FileLock

    user = hashlib.sha256(bytes(Path.home())).hexdigest()[:8]
    number = hashlib.sha256(bytes(path)).digest()[0] % _LOCKS
    return FileLock(Path(tempfile.gettempdir(), f"octparity-{user}-{number}.lock"))


class _Saver:
    def __init__(self, journal: Journal, disk: Disk, path: Path, draft: _Draft) -> None:
        self._journal, self._disk, self._path, self._draft = journal, disk, path, draft
        self._depends = Dependencies()
        for start in draft.headers:
            header = self._entry_at(start)
            self._depends.add(Dependencies.from_json(header["depends"]))
        self._header = header["origin"]
        self._places = Places(str(path.parents[2]), header["folder"])

    def save(self, ids: Collection[str] | None) -> str:
        """Returns why the old recording is kept instead, if it is."""
        with _lock_for(self._path):
            with suppress(Unusable), Stores().open(self._path) as old:
                if why := self._good_answer_at_stake(old) or self._calls_at_stake(old):
                    return why
                self._keep_answers(old, ids)
            if self._draft.answers or self._draft.is_idle:
                self._write()
        return ""

    def _good_answer_at_stake(self, old: Store) -> str:
        """A broken set-up, such as a missing toolbox, must not replace what a sound one gave."""
        lost = {id: self._entry_at(start)["kind"] for id, start in self._draft.lost.items()}
        # A search expects the original to refuse some inputs.
        answers_some = bool(self._draft.answers.keys() - lost.keys())
        if self._draft.cases and answers_some:
            lost = {id: kind for id, kind in lost.items() if kind != "raised"}
        for id in lost:
            if (answer := old.answer_for(id)) and "error" not in answer:
                return f"the original no longer answers case {id}"
        return ""

    def _calls_at_stake(self, old: Store) -> str:
        """Nor may it shrink the suite, by stopping a driver that once ran to its end."""
        start = self._draft.cases.get(OF_A_DRIVER)
        if start is None or "fault" not in self._entry_at(start):
            return ""
        ids = {entry["case"] for entry in old.cases()}
        is_shrunk = OF_A_DRIVER not in ids and len(ids) >= len(self._draft.cases)
        return "a driver now stops before it has made all its calls" if is_shrunk else ""

    def _keep_answers(self, old: Store, ids: Collection[str] | None) -> None:
        """Those for cases that did not run, unless they are stale."""
        draft = self._draft
        others = old.index.by_id.keys() - draft.answers.keys() - draft.lost.keys()
        if not (kept := sorted(others if ids is None else others & set(ids))):
            return
        depends = Dependencies.from_json(old.header["depends"])
        if depends.changes(self._disk, self._places):
            return
        if old.header.get("version1_keys"):
            self._header["version1_keys"] = True
        self._depends.add(depends)
        for id in kept:
            draft.answers[id] = self._journal.add(self._path, "answer", id, old.answer_for(id))

    def _write(self) -> None:
        self._journal.flush()
        draft = self._draft
        answers = (draft.answers[id] for id in sorted(draft.answers, key=lambda id: (len(id), id)))
        lines = map(self._journal.entry_at, [*draft.cases.values(), *answers])
        write_store(self._path, self._header | {"depends": self._depends.as_json()}, lines)

    def _entry_at(self, start: int) -> Entry:
        entry: Entry = orjson.loads(self._journal.entry_at(start))
        return entry

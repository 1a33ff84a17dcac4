"""Reading what MATLAB wrote about a case."""

import re
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Any

from octparity.original.matlab.batch import Batch, Entry, mapped
from octparity.original.octave import draws
from octparity.original.octave.problems import problem_from
from octparity.original.octave.replies import step_from
from octparity.sandbox.written import REMOVED, name_of
from octparity.values.model import as_text
from octparity.values.observation import Channels, Observation, Printed, Problem

# These say that the call or the set-up is wrong, so they are never the original's own refusal.
_IS_BROKEN = re.compile(
    r"MATLAB:(Undefined|undefined|TooMany|m(in|ax)[lr]hs|narg(in|out)chk|unassignedOutputs|"
    r"m_|lang:|scriptNotAFunction|license|ErrorRecovery|nomem|services:|mex:|invalidMEXFile)"
)
_IS_UNDEFINED = re.compile(r"MATLAB:(UndefinedFunction|undefinedVarOrClass)|Octave:undefined-func")
_QUOTED_NAME = re.compile(r"['\"]([\w.]+)['\"]")
_LINK = re.compile(r"</?(?:a\b[^>]*|strong)>")
_FROM_TEMPNAME = re.compile(r"temp/(tp[0-9a-f_]{8}|oct-)")


@dataclass(frozen=True)
class Answer:
    """One case as octparity_case.m gave it. `root` is where the copy of the files lay."""

    fields: dict[str, Any]
    root: str
    version: str

    @property
    def is_lost(self) -> bool:
        """Whether MATLAB ended, or was ended, during the case."""
        return "lost" in self.fields

    @property
    def seconds(self) -> float:
        """That the case took."""
        return float(self.fields["seconds"].item()) if "seconds" in self.fields else 0.0

    def users_text(self, text: Any) -> Any:
        """Text with each path in the copy turned back into the user's own. Other values stay."""
        if type(text) is not str or self.root not in text:
            return text
        start = re.escape(self.root) + r"[\\/]"
        text = re.sub(start + "temp", lambda _: tempfile.gettempdir(), text)
        if PurePath(tempfile.gettempdir()).drive:
            return re.sub(start + r"disk[\\/](\w)\b", r"\1:", text)
        return re.sub(start + r"disk(\S*)", lambda match: match[1].replace("\\", "/"), text)


def observation_of(answer: Answer, batch: Batch, entry: Entry) -> Observation:
    """For a case that was not lost."""
    fields = mapped(answer.fields, answer.users_text)
    channels = Channels()
    if batch.request.traced:
        channels["reads"] = entry.reads
    text = _LINK.sub("", as_text(fields.get("printed", "")))
    if batch.request.pair.printed:
        channels["printed"] = text
    if files := _files(answer, batch):
        channels["files"] = files
    if "draws" in fields and fields["draws"].size:
        drawn = draws.read(fields["draws"], batch.request)
        assert not isinstance(drawn, Problem)  # MATLAB has no kind that cannot be shared
        channels.update(drawn)
    if not (problem := _problem(fields, batch)):
        channels["outputs"] = list(fields["outputs"].flat)
        if fields["steps"].size:
            channels["steps"] = list(map(step_from, fields["steps"].flat))
    printed = Printed()
    printed.add(text)
    return Observation(channels, problem, str(printed))


def _problem(fields: dict[str, Any], batch: Batch) -> Problem | None:
    if "error" in fields:
        *texts, line = fields["error"].flat
        identifier, message, file = map(as_text, texts)
        problem = problem_from(identifier, _LINK.sub("", message), file, int(line.item()))
        return replace(problem, kind="broken") if _IS_BROKEN.match(identifier) else problem
    identifier, message = map(as_text, fields["caught"].flat)
    if _IS_UNDEFINED.match(identifier) and (match := _QUOTED_NAME.search(message)):
        name = match[1]
        if name.partition(".")[0] in batch.words and name not in batch.request.pair.may_lack:
            message = (
                f"the original looked for {name}, which this MATLAB lacks, and went on without it. "
                f"Give its folder in path=, or allow the fallback with may_lack=[{name!r}]"
            )
            return Problem("broken", message, "octparity:missing")
    return None


def _files(answer: Answer, batch: Batch) -> dict[str, bytes]:
    files = {}
    for item in answer.fields["files"].flat if "files" in answer.fields else ():
        place, content, is_removed = item.flat
        if not _FROM_TEMPNAME.match(place := as_text(place)):
            real = Path(answer.users_text(f"{answer.root}/{place}"))
            name = name_of(str(real), str(batch.location.cwd))
            files[name + REMOVED if is_removed.item() else name] = content.tobytes()
    return dict(sorted(files.items()))

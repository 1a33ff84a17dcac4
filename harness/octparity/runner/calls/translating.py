"""From a call that a driver made on one side to a case for both."""

import re
from collections.abc import Mapping, Sequence
from inspect import Parameter
from types import SimpleNamespace
from typing import Any

import numpy as np

from octparity.errors import CannotCarry
from octparity.limits import MAX_DEPTH
from octparity.original.location import location_of
from octparity.port.capture import PortCall
from octparity.port.forms import as_list, as_vector
from octparity.port.signatures import inputs_of, line_up, parameters_of, positional
from octparity.suite.cases import Case, plain_case
from octparity.suite.pair import Pair
from octparity.values.model import Expression, Map, Named, OneBased
from octparity.values.names import folded
from octparity.values.to_octave import Converter, number_array, record_fields

_AS_THEY_ARE = frozenset({float, int, bool, str, np.ndarray, np.float64})
_LIST_TYPE = re.compile(r"(<class ')?(typing\.)?(list|List)\b")
_ARRAY_TYPE = re.compile(r"(<class ')?[\w.]*\b(ndarray|NDArray)\b(?!.*\|)")


class Translator:
    """Knows how one pair's arguments line up."""

    def __init__(self, pair: Pair) -> None:
        self.left_out: set[str] = set()  # parameters that were given, and that the original lacks
        self._pair = pair
        location = location_of(pair)
        self._inputs = inputs_of(location.entry, location.name)
        self._parameters = parameters_of(pair.port)
        self._order = positional(self._parameters)
        shared = {name: one for name, one in self._parameters.items() if name not in pair.port_only}
        lined_up = line_up(self._inputs, shared, pair.renamed)
        self._slots = pair.parameters or lined_up.parameters
        self._options = {
            folded(pair.renamed.get(option, option)): option for option in self._inputs.options
        }
        kinds = {one.kind for one in self._parameters.values()}
        self._takes_more = Parameter.VAR_POSITIONAL in kinds or not kinds
        self._takes_any_keyword = Parameter.VAR_KEYWORD in kinds
        self._indices = {
            int(path.removeprefix("args.arg")) - 1: rule.one_based
            for path, rule in pair.rules.items()
            if rule.one_based and re.fullmatch(r"args\.arg[1-9]\d*", path)
        }
        self._forms_seen: dict[str, set[type]] = {}

    def from_python(self, call: PortCall) -> Case:
        """A call that the original cannot be given becomes a skip that says why."""
        try:
            if call.unusable:
                raise CannotCarry(call.unusable)
            case = self._from_python(call)
            Converter().arguments(case.args)
        except CannotCarry as error:
            return Case(skip=f"a call cannot be given to the original: {error}")
        return case

    def _from_python(self, call: PortCall) -> Case:
        given = dict(zip(self._order, call.args, strict=False)) | call.keywords
        more: Sequence[Any] = call.args[len(self._order) :]
        if more and not self._takes_more:
            raise CannotCarry("it has more arguments than the port takes")
        for name, value in given.items():
            self._forms_seen.setdefault(name, set()).add(type(value))
        slots, more = self._filled(given, more) if "" in self._slots else (self._slots, more)
        others = [name for name in given if name not in slots]
        options = {self._option(name): given[name] for name in others if self._option(name)}
        named = {name: _for_octave(one) for name, one in options.items() if one is not None}
        args = [*self._by_position(slots, given, bool(more or named)), *map(_for_octave, more)]
        args = self._with_indices(args, 0) if self._indices else args
        port_call = call.args, call.keywords
        if unwanted := [name for name in others if self._is_unwanted(name)]:
            self.left_out.update(name for name in unwanted if name not in self._pair.port_only)
            port_call = self._without(unwanted, call)
        case = plain_case((*args, Named(**named)) if named else tuple(args), "")
        return case.replace(
            port_call=port_call, folder=call.folder, files=call.files, raises=call.is_refused
        )

    def _with_indices(self, args: Sequence[Any], start: int) -> list[Any]:
        """Those that a rule declares to be indices, which the driver counted from `start`."""
        marked = list(args)
        for place in filter(self._indices.__contains__, range(len(args))):
            given = self._indices[place]
            columns = None if isinstance(given, bool) else given
            marked[place] = OneBased(_less(args[place], start, columns), columns)
        return marked

    def _filled(
        self, given: dict[str, Any], more: Sequence[Any]
    ) -> tuple[Sequence[str], Sequence[Any]]:
        """Inputs with no parameter take what came as *args or **kwargs. That joins `given`."""
        slots, rest = list(self._slots), list(more)
        loose = {folded(name): name for name in given if name not in self._parameters}
        for place, name in enumerate(self._inputs.names[: len(slots)]):
            if not slots[place] and rest:
                slots[place] = f"*{place}"
                given[slots[place]] = rest.pop(0)
            elif not slots[place]:
                slots[place] = loose.get(folded(self._pair.renamed.get(name, name)), "")
        return slots, rest

    def _option(self, name: str) -> str:
        """The original's name for a name-value pair, if this parameter is one."""
        if name in self._pair.port_only:
            return ""
        is_passed_on = name not in self._parameters and self._inputs.has_more
        return self._options.get(folded(name), name if is_passed_on else "")

    def _is_unwanted(self, name: str) -> bool:
        """An option that only the port has would make it compute something else."""
        own = self._parameters.get(name)
        is_optional = own is None or own.default is not own.empty or name in self._pair.port_only
        return is_optional and not self._option(name)

    def _without(self, names: list[str], call: PortCall) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """From the first that is left out, the arguments go by keyword where they can."""
        order, args = self._order[: len(call.args)], list(call.args)
        keywords = dict(call.keywords)
        while len(args) == len(order) and not set(names).isdisjoint(order):
            if self._parameters[order[-1]].kind is Parameter.POSITIONAL_ONLY:
                break
            keywords[order.pop()] = args.pop()
        for place, name in enumerate(order):
            args[place] = self._parameters[name].default if name in names else args[place]
        return tuple(args), {name: value for name, value in keywords.items() if name not in names}

    def _by_position(
        self, slots: Sequence[str], given: Mapping[str, Any], has_more: bool
    ) -> list[Any]:
        """The port's defaults fill gaps, and the end too if the original has none of its own."""
        names = self._inputs.names
        count = max(
            (at + 1 for at, name in enumerate(slots) if given.get(name) is not None), default=0
        )
        if has_more:
            count = max(count, min(len(names), len(slots)))
        elif not self._inputs.has_defaults:
            count = max([count, *(at + 1 for at, name in enumerate(slots[: len(names)]) if name)])
        args = []
        for place, name in enumerate(slots[:count]):
            if name in given:
                value = given[name]
            elif not name:
                value = None
            elif name not in self._parameters or self._parameters[name].default is Parameter.empty:
                raise CannotCarry(f"it gives no {name}")
            else:
                value = self._parameters[name].default
            is_cell = place < len(names) and names[place] in self._inputs.cells
            args.append(_for_octave(value, is_cell))
        return args

    def from_octave(self, cases: Sequence[Case]) -> list[Case]:
        """With keywords for name-value pairs, and lists or vectors where the port takes those.

        What it takes is told by its annotations, and by the calls given to `from_python` so far.
        """
        names = self._pair.parameters or self._order
        forms = [self._form(name) for name in names]
        if not (any(forms) or self._options or self._indices):
            return list(cases)
        made = []
        for case in cases:
            args, named = self._split(case.args)
            args[: len(forms)] = map(_in_form, args, forms)
            args = self._with_indices(args, 1)
            made.append(case.replace(args=(*args, Named(**named)) if named else tuple(args)))
        return made

    def _form(self, name: str) -> str:
        if not (own := self._parameters.get(name)):
            return ""
        seen = self._forms_seen.get(name, set()) - {type(None)}
        if _LIST_TYPE.match(str(own.annotation)) or (
            list in seen and seen <= {list, range, tuple, str}
        ):
            return "list"
        if _ARRAY_TYPE.match(str(own.annotation)):
            return "array"
        return "optional" if own.default is None else ""

    def _split(self, args: Sequence[Any]) -> tuple[list[Any], dict[str, Any]]:
        """The longest run of name-value pairs at the end, if the port has keywords for them."""
        keywords = set(map(folded, self._parameters))
        options = set(map(folded, self._inputs.options))
        count = len(args)
        while count >= 2 and isinstance(name := args[count - 2], str) and folded(name) in options:
            has_keyword = folded(self._pair.renamed.get(name, name)) in keywords
            if not (has_keyword or self._takes_any_keyword):
                break
            count -= 2
        return list(args[:count]), dict(zip(args[count::2], args[count + 1 :: 2], strict=True))


def _less(value: Any, start: int, columns: Sequence[int] | None) -> Any:
    """Indices from 0, as integers where nothing else is among them."""
    numbers = np.array(value)
    if not start or numbers.dtype.kind not in "fiu" or (columns and numbers.ndim != 2):
        return value
    numbers[... if columns is None else (slice(None), list(columns))] -= start
    if columns is None and np.isfinite(numbers).all() and (numbers % 1 == 0).all():
        numbers = numbers.astype(np.int64)
    return numbers if isinstance(value, np.ndarray) else numbers.tolist()


def _in_form(value: Any, form: str) -> Any:
    if form == "optional":  # [] is how MATLAB leaves out an argument
        is_empty = type(value) is np.ndarray and not value.size
        return Expression("[]", None) if is_empty else value
    if form == "list":
        return as_list(as_vector(value))
    return as_vector(value) if form == "array" else value


def _for_octave(value: Any, is_cell: bool = False, depth: int = 0) -> Any:
    """A value as a MATLAB programmer would pass it: numbers in a list are a vector, None is []."""
    if type(value) in _AS_THEY_ARE:
        return value
    if depth > MAX_DEPTH:
        raise CannotCarry(f"an argument is nested more than {MAX_DEPTH} deep")
    if value is None:
        return np.empty((0, 0))
    fields = vars(value) if isinstance(value, SimpleNamespace) else record_fields(value)
    if fields is not None and not hasattr(value, "columns"):  # a table has a rule of its own
        items = {name: _for_octave(item, False, depth + 1) for name, item in fields.items()}
        return items if all(isinstance(name, str) for name in items) else Map(items)
    if not isinstance(value, list | tuple | range):
        return value
    if not is_cell and (numbers := number_array(list(value))) is not None:
        return numbers if numbers.size else np.empty((0, 0))
    return [_for_octave(item, False, depth + 1) for item in value]

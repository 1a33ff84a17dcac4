"""Whether an original may print a number with few digits, so that its text is rounded."""

from collections.abc import Mapping
from functools import cached_property

from octparity.original.location import location_of
from octparity.source.formats import may_print_few_digits
from octparity.source.mfile import read_mfiles
from octparity.suite.cases import Case
from octparity.suite.pair import Pair
from octparity.values.model import Named

_REACH_FURTHER = frozenset("addpath cd run eval feval str2func copyfile fileread system".split())


class Formats:
    """Those in a pair's source, and those among the arguments of the `case` at hand."""

    case: Case

    def __init__(self, pair: Pair) -> None:
        self._pair = pair

    def may_be_short(self) -> bool:
        texts = (arg for arg in self.case.args if isinstance(arg, str | Mapping | list | Named))
        return self._may_be_short_in_source or any("%" in repr(text) for text in texts)

    @cached_property
    def _may_be_short_in_source(self) -> bool:
        location = location_of(self._pair)
        sources = read_mfiles(location.reach())
        # Where the formats may be in code or text that is not in sight, any is possible.
        return not location.source or any(
            may_print_few_digits(source) or not source.words.isdisjoint(_REACH_FURTHER)
            for source in sources
        )

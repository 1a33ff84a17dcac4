from typing import Any

import hypothesis
import work
from by_hand import check
from parity_search import pair

settings = hypothesis.settings(max_examples=work.COUNT, deadline=None, database=None)
given: Any = hypothesis.given(pair.cases)
settings(given(check))()

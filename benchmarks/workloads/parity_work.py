import work

from octparity import Pair

pair = Pair(f"{work.NAME}.m", work.port, work.cases)

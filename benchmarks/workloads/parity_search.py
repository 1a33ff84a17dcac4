import work
from hypothesis import strategies as st

from octparity import Pair
from octparity.strategies import vectors

pair = Pair("affine.m", work.affine, st.tuples(vectors(min_size=2)))

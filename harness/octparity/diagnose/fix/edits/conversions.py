"""A step that was left out or put in: a transpose, a conjugate, a copy, a dtype, a unit."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from octparity.diagnose.catalogue import ROUND_AWAY
from octparity.diagnose.fix.kinds import Kind
from octparity.diagnose.fix.site import Edit, Site
from octparity.diagnose.fix.syntax import number_in

_ALIAS = "Octave copies an array when it is assigned, and NumPy shares it between the names."
_WRAPS = "NumPy's narrow integers wrap round in arithmetic: convert them first."
_ADJOINT = "Octave's ' is .conj().T, and only .' is .T."

# The word that an original which takes each step would have in it, and the step.
_ON_REALS = [
    ("abs", "np.abs(x)", 0.03),
    ("sqrt", "np.sqrt(x)", 0.012),
    ("radians", "np.radians(x)", 0.006),
    ("degrees", "np.degrees(x)", 0.005),
    ("floor", "np.floor(x)", 0.008),
    ("ceil", "np.ceil(x)", 0.006),
    ("trunc", "np.trunc(x)", 0.005),
    ("round", ROUND_AWAY, 0.006),
    ("maximum", "np.maximum(x, 0)", 0.005),
    ("log", "np.log(x)", 0.002),
    ("exp", "np.exp(x)", 0.002),
    ("sign", "np.sign(x)", 0.002),
]
_ON_VECTORS = [
    ("flip", "x[::-1]", 0.03),
    ("sort", "np.sort(x)", 0.006),
    ("unique", "np.unique(x)", 0.003),
    ("cumsum", "np.cumsum(x)", 0.003),
    ("diag", "np.diag(x)", 0.008),
    ("sum", "np.sum(x)", 0.003),
    ("mean", "x - np.mean(x)", 0.003),
    ("unwrap", "np.unwrap(x)", 0.003),
    ("fftshift", "np.fft.fftshift(x)", 0.003),
]
_ON_MATRICES = [
    ("flipud", "x[::-1]", 0.015),
    ("fliplr", "x[:, ::-1]", 0.015),
    ("rot90", "x[::-1, ::-1]", 0.01),
    ("inv", "np.linalg.inv(x)", 0.006),
    ("diag", "np.diag(x)", 0.005),
    ("triu", "np.triu(x)", 0.002),
    ("tril", "np.tril(x)", 0.002),
]


def edits(site: Site) -> Iterator[Edit]:
    for node in site.values:
        kind = site.kind(node)
        if number_in(node) is not None:
            continue
        if kind.form != "scalar":
            yield from _copies(site, node, kind)
            yield from _loop_order(site, node)
        if kind.is_number:
            yield from _layouts(site, node, kind)
            yield from _types(site, node, kind)
            yield from _reductions(site, node, kind)
            if not _is_index(site, node):
                yield from _steps(site, node, kind)
    for node in site.nodes:
        if isinstance(node, ast.Attribute) and node.attr in ("T", "real", "imag"):
            yield site.rewrite(node, "owner", 0.4 if node.attr == "T" else 0.1, owner=node.value)
            if node.attr == "real":
                yield site.rewrite(
                    node, "np.abs(owner)", 0.1 * site.favour("abs"), owner=node.value
                )


def _is_index(site: Site, node: ast.expr) -> bool:
    inside = [node, *site.ancestors(node)]
    return site.kind(node).sort in "biu" and any(
        isinstance(outer, ast.Subscript) and outer.slice in inside for outer in inside[1:]
    )


def _copies(site: Site, node: ast.expr, kind: Kind) -> Iterator[Edit]:
    parent = site.parents[node]
    is_shared = isinstance(node, ast.Name | ast.Subscript | ast.Attribute) or site.text(
        getattr(node, "func", node)
    ).endswith(("asarray", "ravel", "reshape", "squeeze", "atleast_1d", "atleast_2d"))
    if is_shared and isinstance(parent, ast.Assign | ast.Tuple | ast.List | ast.Dict | ast.Return):
        yield replace(site.rewrite(node, "x.copy()", 0.7), reason=_ALIAS)
    elif is_shared and isinstance(parent, ast.Call | ast.keyword):
        is_kept = isinstance(parent, ast.Call) and site.text(parent.func).endswith("append")
        yield replace(site.rewrite(node, "x.copy()", 0.7 if is_kept else 0.04), reason=_ALIAS)


def _loop_order(site: Site, node: ast.expr) -> Iterator[Edit]:
    if node is getattr(site.parents[node], "iter", None):
        yield site.rewrite(node, "reversed(x)", 0.1)


def _layouts(site: Site, node: ast.expr, kind: Kind) -> Iterator[Edit]:
    parent = site.parents[node]
    is_turned = isinstance(node, ast.Attribute) and node.attr == "T"
    is_described = isinstance(parent, ast.Attribute) and parent.attr in ("T", "shape", "size")
    if kind.sort == "c" and isinstance(node, ast.Attribute) and is_turned:
        yield replace(site.rewrite(node, "A.conj().T", 0.9, A=node.value), reason=_ADJOINT)
    elif kind.sort == "c" and not is_described:
        conjugate = "x.conj()" if kind.is_array else "np.conj(x)"
        yield site.rewrite(node, conjugate, 0.12 * site.favour("conj"))
        for name, template in (("abs", "np.abs(x)"), ("real", "x.real"), ("imag", "x.imag")):
            yield site.rewrite(node, template, 0.04 * site.favour(name))
    if kind.is_matrix and not (is_turned or is_described):
        is_product = isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.MatMult)
        odds = (0.2 if is_product else 0.06) * max(site.favour("T"), 1)
        yield site.rewrite(node, "x.T", odds)
        if kind.sort == "c":
            yield site.rewrite(node, "x.conj().T", 1.1 * odds)
        if "(:)" in site.background.original.words:
            odds = 0.3 if isinstance(parent, ast.stmt) else 0.03
            yield site.rewrite(node, 'x.ravel(order="F")', odds)
    if len(kind.shape) == 1 and isinstance(parent, ast.BinOp | ast.Compare | ast.AugAssign):
        beside = [one for one in ast.iter_child_nodes(parent) if isinstance(one, ast.expr)]
        is_spread = isinstance(parent, ast.AugAssign) or any(
            site.kind(one).is_matrix for one in beside
        )
        yield site.rewrite(node, "x[:, None]", 0.25 if is_spread else 0.015)
        yield site.rewrite(node, "x[::-1]", 0.02)
    if kind.shape[1:] == (1,):  # a column against a 1-D array makes a matrix
        yield site.rewrite(node, "x.ravel()", 0.15)


def _types(site: Site, node: ast.expr, kind: Kind) -> Iterator[Edit]:
    parent = site.parents[node]
    is_operand = isinstance(parent, ast.BinOp | ast.UnaryOp)
    is_stored = isinstance(parent, ast.stmt)
    if kind.is_narrow:
        odds = 0.6 if is_operand or is_stored else 0.2
        reason = _WRAPS if kind.is_integer else ""
        for wide in ("float", "int") if kind.is_integer else ("float",):
            template = f"x.astype({wide})" if kind.is_array else f"{wide}(x)"
            yield replace(site.rewrite(node, template, odds), reason=reason)
    elif kind.is_array and kind.sort in "bi":
        yield site.rewrite(node, "x.astype(float)", 0.35 if is_stored else 0.04)
        if kind.sort == "b" and is_operand:
            yield site.rewrite(node, "x.astype(int)", 0.3)
        if kind.sort == "i" and isinstance(parent, ast.Subscript | ast.UnaryOp):
            yield site.rewrite(node, "x.astype(bool)", 0.05)
    elif kind.sort == "f" and kind.is_whole and not is_operand:
        is_index = isinstance(parent, ast.Subscript | ast.Slice | ast.Tuple | ast.Call)
        template = "x.astype(int)" if kind.is_array else "int(x)"
        yield site.rewrite(node, template, 0.05 if is_index else 0.01)
    if kind.is_array and kind.sort == "f" and is_stored:
        yield site.rewrite(node, "x.astype(complex)", 0.01)


def _reductions(site: Site, node: ast.expr, kind: Kind) -> Iterator[Edit]:
    """An array that is kept whole, where the original keeps its places, its length or a total."""
    if not (kind.is_array and isinstance(site.parents[node], ast.Assign | ast.Return)):
        return
    if kind.sort == "b":
        yield site.rewrite(node, "np.flatnonzero(x)", 0.04 * site.favour("find"))
    yield site.rewrite(node, "len(x)", 0.004 * site.favour("len"))
    for word in ("sum", "mean", "min", "max"):
        for axis in ("", ", axis=0", ", axis=1") if kind.is_matrix else ("",):
            yield site.rewrite(node, f"np.{word}(x{axis})", 0.002 * site.favour(word) ** 2)


def _steps(site: Site, node: ast.expr, kind: Kind) -> Iterator[Edit]:
    parent = site.parents[node]
    if isinstance(parent, ast.Attribute) and parent.attr in ("shape", "size", "T"):
        return
    if kind.sort == "b" or (isinstance(parent, ast.Subscript) and node is parent.value):
        return
    if not any(site.is_variable(one) for one in ast.walk(node)):
        return  # a step on mere numbers would be a way to fit a constant
    steps = [*_ON_REALS] if kind.sort != "c" else []
    steps += _ON_MATRICES if kind.is_matrix else _ON_VECTORS if kind.is_array else []
    for word, template, odds in steps:
        if word in ("abs", "maximum") and not kind.has_negative:
            odds /= 5
        if not (kind.is_whole and word in ("floor", "ceil", "trunc", "round")):
            yield site.rewrite(node, template, odds * site.favour(word) ** 2)
    if not (isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Pow)):
        yield site.rewrite(node, "x**2", 0.04 * site.favour("square"))
    if not isinstance(parent, ast.BinOp):
        yield site.rewrite(node, "1 / x", 0.005)
        yield site.rewrite(node, "1 - x", 0.008)
    elif isinstance(parent.op, ast.Mult) and kind.sort == "f" and not kind.is_array:
        yield site.rewrite(node, "1 - x", 0.015)

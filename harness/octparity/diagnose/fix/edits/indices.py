"""Indices, bounds and counts that are off by one, and slices that run the wrong way."""

import ast
import itertools
from collections.abc import Iterator
from dataclasses import replace

from octparity.diagnose.fix.port_file import Change
from octparity.diagnose.fix.site import Edit, Site, literal
from octparity.diagnose.fix.syntax import number_in

_RANGES = ("range", "arange")


def edits(site: Site) -> Iterator[Edit]:
    for node in site.values:
        if site.kind(node).is_number and site.kind(node).sort != "b" and not _is_term(site, node):
            odds = _odds_of_a_step(site, node)
            for step in (1, -1) if odds else ():
                yield Edit((moved(site, node, step),), odds)
                if odds >= 0.3:  # a 1 with the wrong sign
                    yield Edit((moved(site, node, 2 * step),), odds / 30)
    for node in site.nodes:
        if isinstance(node, ast.Slice):
            yield from _slice_edits(site, node)
        elif isinstance(node, ast.Subscript):
            yield from _subscript_edits(site, node)
        elif isinstance(node, ast.Tuple | ast.List):
            for step in (1, -1) if all(site.kind(one).is_integer for one in node.elts) else ():
                yield Edit(tuple(moved(site, one, step) for one in node.elts), 0.2)
    for call in site.calls:
        if call.name in _RANGES:
            yield from _range_edits(site, call.node)
        elif call.name == "enumerate" and len(call.node.args) + len(call.keywords) == 1:
            yield site.rewrite(call.node, "enumerate(items, 1)", 0.3, items=call.args[0])
    yield from _every_use_moved(site)


def moved(site: Site, node: ast.expr, step: int) -> Change:
    """The change that adds a step to an expression, through a whole number in it if it has one."""
    if isinstance(number := number_in(node), int | float):
        parent = site.parents[node]
        if isinstance(parent, ast.Slice) and number + step == 0 and number < 0:
            return Change(*site.file.span(node), "")  # x[:-1] becomes x[:], not x[:0]
        return site.change(node, literal(repr(number + step)))
    term = node
    while isinstance(term, ast.BinOp) and isinstance(term.op, ast.Add | ast.Sub):
        number = number_in(term.right)
        if isinstance(number, int | float) and number in (1, 2, 3):
            total = step + (number if isinstance(term.op, ast.Add) else -number)
            return _plus(site, term, term.left, total)
        if number_in(term.left) == -step and isinstance(term.op, ast.Add):
            return site.change(term, site.fragment(term.right))
        term = term.left
    return _plus(site, node, node, step)


def _plus(site: Site, node: ast.expr, start: ast.expr, total: float) -> Change:
    template = f"x {'+' if total > 0 else '-'} {abs(total)}" if total else "x"
    return site.change(node, site.fill(template, x=start)[0])


def _is_term(site: Site, node: ast.expr) -> bool:
    parent = site.parents[node]
    return isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Add | ast.Sub)


def _odds_of_a_step(site: Site, node: ast.expr) -> float:
    kind, parent = site.kind(node), site.parents[node]
    is_literal = number_in(node) is not None
    if isinstance(parent, ast.Attribute) or (
        node is getattr(parent, "value", 0) and isinstance(parent, ast.Subscript)
    ):
        return 0.01 if kind.is_whole and isinstance(parent, ast.Attribute) else 0
    is_bound = isinstance(parent, ast.Call) and site.text(parent.func).endswith(_RANGES)
    if not (kind.is_whole or is_bound):
        return 0 if is_literal else 0.004
    if isinstance(parent, ast.Tuple):
        parent = site.parents[parent]
    if is_bound or isinstance(parent, ast.Slice | ast.Subscript):
        return 0.5
    if is_literal:
        # Any other number is a constant, and those come only from the original's source.
        is_factor = isinstance(parent, ast.BinOp | ast.AugAssign)
        return 0.05 if kind.is_integer and not is_factor else 0
    if isinstance(parent, ast.Compare):
        return 0.02  # another comparison is the plainer edit
    return 0.1 if isinstance(parent, ast.BinOp) else 0.25


def _slice_edits(site: Site, node: ast.Slice) -> Iterator[Edit]:
    lower, upper, stride = (
        site.text(part) if part else "" for part in (node.lower, node.upper, node.step)
    )
    start, end = site.file.span(node)
    is_backward = stride.startswith("-")

    def written(*parts: str, odds: float) -> Edit:
        return Edit((Change(start, end, ":".join(parts if parts[2] else parts[:2])),), odds)

    for step in (1, -1):
        if node.lower and node.upper:
            yield Edit((moved(site, node.lower, step), moved(site, node.upper, step)), 0.5)
            yield Edit((moved(site, node.lower, -step), moved(site, node.upper, step)), 0.05)
    if not node.lower:
        odds = 0.2 if upper or stride else 0.03
        first = Change(start, start, "-2" if is_backward else "1")
        yield Edit((first,), odds)
        if node.upper:
            yield Edit((first, moved(site, node.upper, 1)), 0.4)
    if not node.upper:
        last = "0" if is_backward else "-1"
        yield written(lower, last, stride, odds=0.2 if lower or stride else 0.03)
        if isinstance(number := number_in(node.lower), int):
            yield written(str(number - 1 or ""), last, stride, odds=0.4)
    if lower:
        yield written("", upper, stride, odds=0.1)
    if upper:
        yield written(lower, "", stride, odds=0.1)
    if (lower and not upper) or (upper and not lower):  # the other end
        yield written(upper, lower, stride, odds=0.03)
        size = (lower or upper).removeprefix("-") if "-" in lower + upper else f"-{lower}{upper}"
        yield written(*((size, "") if upper else ("", size)), stride, odds=0.05)
    if not lower + upper:
        yield written("", "", "" if stride else "-1", odds=0.15 if stride else 0.04)


def _subscript_edits(site: Site, node: ast.Subscript) -> Iterator[Edit]:
    index, is_read = node.slice, isinstance(node.ctx, ast.Load)
    for part in index.elts if isinstance(index, ast.Tuple) else [index]:
        if (number := number_in(part)) in (0, -1):
            yield site.rewrite(part, "0" if number else "-1", 0.1)
    if is_read and site.kind(node.value).sort:
        is_slice = isinstance(index, ast.Slice)
        yield site.rewrite(node, "whole", 0.15 if is_slice else 0.02, whole=node.value)
    span, text = site.file.span(index), site.text(index)
    if isinstance(index, ast.Tuple):
        for one, other in itertools.combinations(index.elts, 2):
            places = (
                Change(*site.file.span(a), site.text(b)) for a, b in ((one, other), (other, one))
            )
            yield Edit(tuple(places), 0.25)
        # Two lists of indices pick a diagonal in NumPy, and a block in Octave.
        if all(site.kind(part).shape for part in index.elts):
            block, imports = site.fill("np.ix_(lists)", lists=literal(text))
            reason = "Two lists of indices pick a block in Octave, and only its diagonal in NumPy."
            yield Edit((Change(*span, block.text),), 0.8, imports, reason)
        if len(index.elts) == 2 and site.text(index.elts[0]) == ":":
            yield Edit((Change(*span, site.text(index.elts[1])),), 0.05)
    elif site.kind(node.value).is_matrix:
        yield Edit((Change(*span, f":, {text}"),), 0.2)
    if isinstance(inner := node.value, ast.Subscript) and not is_read:
        parts = {"A": inner.value, "i": inner.slice}
        if isinstance(index, ast.Tuple):
            edit = site.rewrite(node, "A[np.ix_(i, j)]", 0.8, j=index.elts[-1], **parts)
        else:
            edit = site.rewrite(node, "A[i[j]]", 0.3, j=index, **parts)
        yield replace(edit, reason="A list of indices makes a copy, so the array was not changed.")


def _range_edits(site: Site, call: ast.Call) -> Iterator[Edit]:
    if len(call.args) == 1:
        start = site.file.span(call.args[0])[0]
        from_one = Change(start, start, "1, ")
        yield Edit((from_one,), 0.3)
        yield Edit((from_one, moved(site, call.args[0], 1)), 0.5)
    elif len(call.args) > 1:
        first, stop = call.args[:2]
        for step in (1, -1):
            yield Edit((moved(site, first, step), moved(site, stop, step)), 0.45)
        if len(call.args) == 3 and not site.kind(call).is_whole:
            reason = "Octave's a:step:b includes b, and np.arange stops before it."
            edit = site.rewrite(stop, "x + step / 2", 0.6, step=call.args[2])
            yield replace(edit, reason=reason)


def _every_use_moved(site: Site) -> Iterator[Edit]:
    """A counter that starts at 0 and is used several times as if it started at 1."""
    uses: dict[str, list[ast.expr]] = {}
    for node in site.values:
        if isinstance(node, ast.Name) and site.kind(node).is_integer:
            uses.setdefault(node.id, []).append(node)
    for nodes in uses.values():
        sums = {_sum_round(site, node): None for node in nodes}
        spans = sorted(map(site.file.span, sums))
        if len(spans) > 1 and all(one[1] <= other[0] for one, other in itertools.pairwise(spans)):
            for step in (1, -1):
                yield Edit(tuple(moved(site, node, step) for node in sums), 0.08)


def _sum_round(site: Site, node: ast.expr) -> ast.expr:
    parent = site.parents[node]
    is_first = isinstance(parent, ast.BinOp) and parent.left is node and _is_term(site, node)
    return parent if is_first and isinstance(parent, ast.expr) else node

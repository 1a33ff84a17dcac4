"""Another variable in scope, two values in each other's place, a factor that was left out."""

import ast
import difflib
import itertools
import re
from collections import Counter
from collections.abc import Iterator

from octparity.diagnose.fix.kinds import Kind
from octparity.diagnose.fix.site import Edit, Site, literal
from octparity.diagnose.fix.syntax import Fragment, number_in, symbol

_MOST_SWAPPED = 9  # items of a tuple
_MOST_FACTORS = 25
_TOTALS = {"numel": "len(a)", "sum": "np.sum(a)", "max": "np.max(a)", "norm": "np.linalg.norm(a)"}


def edits(site: Site) -> Iterator[Edit]:
    reads = [node for node in site.values if site.is_variable(node)]
    weights = variable_weights(site)
    for node in reads:
        yield from _other_variables(site, [node], weights, 1)
    for text in dict.fromkeys(map(site.text, reads)):
        if len(uses := [node for node in reads if site.text(node) == text]) > 1:
            yield from _other_variables(site, uses, weights, 0.4)
    for one, other in itertools.combinations(reads, 2):
        is_apart = one not in site.ancestors(other)
        if is_apart and _likeness(site.kind(one), site.kind(other)) >= 0.3:
            yield site.exchange(one, other, 0.4 / len(reads))
    yield from _other_targets(site)
    yield from _swapped_items(site)
    yield from _lost_factors(site, weights)
    yield from _lost_conditions(site)


def last_word(text: str) -> str:
    """The name of a variable, or of the field or key that the text reads."""
    words: list[str] = re.findall(r"\w+", text)
    return words[-1]


def variable_weights(site: Site) -> dict[str, float]:
    """How likely each variable is to be the one that is wanted, wherever that is."""
    code = site.functions[-1] if site.functions else site.file.tree
    uses = Counter(re.findall(r"\w+", site.file.text))
    read = {
        node.id
        for node in ast.walk(code)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    }
    weights = {}
    for text in site.scope:
        word = last_word(text)
        is_global = text in site.unit.module.namespace
        is_unused = uses[word] <= 1 if is_global or text != word else text not in read
        favour = max(1, site.favour(word), *map(site.favour, site.known_as(text)))
        weights[text] = favour * (5 if is_unused else 0.5 if is_global else 1)
    return weights


def _likeness(one: Kind, other: Kind) -> float:
    if len(one.shape) != len(other.shape):
        return 0.02
    same_sort = 1 if (one.sort in "iu") == (other.sort in "iu") else 0.3
    return same_sort * (1 if one.shape == other.shape else 0.3)


def _other_variables(
    site: Site, uses: list[ast.expr], weights: dict[str, float], share: float
) -> Iterator[Edit]:
    old, kind, parent = site.text(uses[0]), site.kind(uses[0]), site.parents[uses[0]]
    is_index = isinstance(parent, ast.Slice) or uses[0] is getattr(parent, "slice", None)
    chances = {
        text: weights[text] * _likeness(kind, other) * (1 + 4 * _resemblance(old, text) ** 2)
        for text, other in site.scope.items()
        if text != old and (other.sort in "biu" or not is_index)
    }
    total = sum(chances.values()) + 1
    for text, chance in chances.items():
        odds = 0.8 * share * chance / total
        if odds > 0.001:
            yield Edit(tuple(site.change(node, literal(text)) for node in uses), odds)
            if len(uses) == 1 and isinstance(parent, ast.UnaryOp):
                yield site.rewrite(parent, "other", odds, other=literal(text))


def _resemblance(one: str, other: str) -> float:
    return difflib.SequenceMatcher(None, one, other).quick_ratio()


def _other_targets(site: Site) -> Iterator[Edit]:
    match site.statement:
        case (
            ast.Assign(targets=[ast.Name() as target]) | ast.AugAssign(target=ast.Name() as target)
        ):
            kind = site.scope.get(target.id) or site.kind(site.statement.value)
            for text, other in site.scope.items():
                if text.isidentifier() and _likeness(kind, other) == 1:
                    yield site.rewrite(target, "other", 0.01, other=literal(text))


def _swapped_items(site: Site) -> Iterator[Edit]:
    for node in site.nodes:
        if isinstance(node, ast.Tuple | ast.List) and len(node.elts) <= _MOST_SWAPPED:
            if isinstance(site.parents[node], ast.Subscript):
                continue
            is_target = isinstance(node.ctx, ast.Store)
            items = [one for one in node.elts if is_target or site.kind(one).sort]
            for one, other in itertools.combinations(items, 2):
                yield site.exchange(one, other, (1 if is_target else 0.5) / len(items))
            if len(items) > 3:
                places = zip(items, reversed(items), strict=True)
                yield Edit(tuple(site.change(a, site.fragment(b)) for a, b in places), 0.1)
        elif isinstance(node, ast.ListComp | ast.GeneratorExp) and len(node.generators) == 2:
            outer, inner = node.generators
            targets = site.exchange(outer.target, inner.target, 0)
            yield Edit(targets.changes + site.exchange(outer.iter, inner.iter, 0).changes, 0.2)


def terms(site: Site) -> Iterator[tuple[ast.expr, float]]:
    """The values that a factor or a term could be missing from, and how likely each is."""
    for node in site.values:
        parent, kind = site.parents[node], site.kind(node)
        is_condition = kind.sort == "b" and not isinstance(parent, ast.AugAssign)
        if not kind.is_number or is_condition or number_in(node) is not None:
            continue
        if isinstance(parent, ast.stmt):
            yield node, 1
        elif isinstance(parent, ast.BinOp) and symbol(parent.op) in "+-":
            yield node, 0.5
        elif isinstance(parent, ast.BinOp) and symbol(parent.op) in "*/":
            if (isinstance(node, ast.BinOp) and symbol(node.op) in "+-") or node is parent.right:
                yield node, 0.1
        elif isinstance(parent, ast.Call | ast.Compare | ast.Tuple | ast.List | ast.keyword):
            yield node, 0.4
        elif kind.is_integer and node is not getattr(parent, "value", None):
            yield node, 0.2


def conditions(site: Site) -> list[ast.expr]:
    """The values that are true or false, to which a further condition could be joined."""
    return [node for node in site.values if site.kind(node).sort == "b"]


def _lost_conditions(site: Site) -> Iterator[Edit]:
    for node in conditions(site):
        shape = site.kind(node).shape
        for text, kind in site.scope.items():
            if kind.sort == "b" and kind.shape == shape and text != site.text(node):
                for sign in ("&", "|") if shape else ("and", "or"):
                    yield site.rewrite(node, f"x {sign} other", 0.02, other=literal(text))


def _lost_factors(site: Site, weights: dict[str, float]) -> Iterator[Edit]:
    numbers = [text for text, kind in site.scope.items() if kind.is_number]
    likeliest = sorted(numbers, key=lambda text: -weights[text])[:_MOST_FACTORS]
    total = sum(weights[text] for text in likeliest)
    for node, share in terms(site):
        parent, shape = site.parents[node], site.kind(node).shape
        is_term = isinstance(parent, ast.BinOp) and symbol(parent.op) in "+-"
        is_factor = isinstance(parent, ast.BinOp) and not is_term
        for text in likeliest:
            other, odds = site.scope[text].shape, 0.15 * share * weights[text] / total
            if other == shape[len(shape) - len(other) :]:
                for sign in "*/" if is_term else "+-" if is_factor else "*/+-":
                    yield site.rewrite(node, f"x {sign} other", odds, other=literal(text))
                yield from bounded(site, node, literal(text), odds)
            for word, total_of in _TOTALS.items() if other and not is_factor else ():
                template = f"x / {total_of}"
                yield site.rewrite(node, template, 0.1 * odds * site.favour(word), a=literal(text))


def bounded(site: Site, node: ast.expr, bound: Fragment, odds: float) -> Iterator[Edit]:
    """The edits that put back a lost limit or modulus, where the original has one."""
    is_array = site.kind(node).is_array
    for word in ("min", "max"):
        if word in site.background.original.words:
            template = f"np.{word}imum(x, bound)" if is_array else f"{word}(x, bound)"
            yield site.rewrite(node, template, 0.1 * odds * site.favour(word), bound=bound)
    for word, template in (("mod", "x % bound"), ("bitand", "x & bound")):
        if word in site.background.original.words:
            yield site.rewrite(node, template, 0.15 * odds * site.favour(word), bound=bound)

"""A term or a function that the original's line has, and that the port's line may have lost."""

import ast
import itertools
import re
from collections.abc import Iterator

import numpy as np

from octparity.diagnose.definitions import package_of
from octparity.diagnose.fix.edits.variables import conditions, last_word, terms, variable_weights
from octparity.diagnose.fix.site import Edit, Site, literal
from octparity.diagnose.fix.syntax import number_in
from octparity.diagnose.fix.translation import FUNCTIONS, terms_of
from octparity.values.names import folded

_MOST_GUESSES = 5
_MOST_EDITS = 1_500


def edits(site: Site) -> Iterator[Edit]:
    values = [one for one in site.values if site.kind(one).is_number and number_in(one) is None]
    for (name, count), template in FUNCTIONS.items():
        if count == 1 and name in site.counterpart.words - site.words:
            for node in values:
                plain = template if site.kind(node).is_matrix else template.replace(", axis=0", "")
                yield site.rewrite(node, plain.format("x"), 0.15 / len(values))
    yield from _lost_calls(site)
    yield from itertools.islice(_grafted(site), _MOST_EDITS)


def _lost_calls(site: Site) -> Iterator[Edit]:
    """A function of NumPy or SciPy that the port's file imports, under a name of the original's."""
    whole = getattr(site.statement, "value", None)
    if not isinstance(whole, ast.expr) or whole not in site.nodes:
        return
    for name, function in site.unit.module.namespace.items():
        if folded(name) in site.background.original.words and _is_numerical(function):
            yield site.rewrite(whole, "f(x)", 0.02 * site.favour(name), f=literal(name))


def _is_numerical(function: object) -> bool:
    package = package_of(getattr(function, "__module__", ""))
    return callable(function) and (package in ("numpy", "scipy") or isinstance(function, np.ufunc))


def _grafted(site: Site) -> Iterator[Edit]:
    weights = variable_weights(site)
    used = {site.text(node) for node in site.values}
    guesses = sorted(site.scope, key=lambda text: -weights[text] * (3 if text in used else 1))

    def known(name: str) -> list[str]:
        alike = [text for text in site.scope if folded(last_word(text)) == folded(name)]
        return [text for text in site.names.get(name, ()) if text in site.scope][:2] or alike[:2]

    numbers, tests = list(terms(site)), [(node, 0.5) for node in conditions(site)]
    for statement in site.counterpart.statements:
        for term in terms_of(statement, site.scope, known, guesses[:_MOST_GUESSES]):
            parts = {name: literal(text) for name, text in term.variables.items()}
            new, imports = site.fill(term.template, **parts)
            odds = 0.002 if term.is_guess else 0.02
            for node, share in tests if re.search("[&|]", term.joins) else numbers:
                # A term is joined as the original joins it, or takes the place of a value.
                for template in dict.fromkeys((term.joins or "term", "term")):
                    fragment, _ = site.fill(template, term=new, rest=node)
                    is_whole = term.joins == "term" and share == 1
                    chance = odds * share * (1 if template != "term" else 0.7 if is_whole else 0.1)
                    yield Edit((site.change(node, fragment),), chance, imports)

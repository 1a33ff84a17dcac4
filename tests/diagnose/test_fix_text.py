"""The parts of a fix that need no Octave: brackets, the catalogue's templates, nearby inputs."""

import ast
import builtins

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from octparity.diagnose import nearby
from octparity.diagnose.catalogue import MODULES, all_traps, respellings, trap_for
from octparity.diagnose.fix.kinds import numbers_in_scope
from octparity.diagnose.fix.loaded import Module, Unit
from octparity.diagnose.fix.original_source import Wording
from octparity.diagnose.fix.port_file import PortFile
from octparity.diagnose.fix.site import Background, Site
from octparity.diagnose.fix.survey import Survey

FORMS = ["{} + {}", "{} - {}", "{} / {}", "{} ** {}", "{} < {}", "{} & {}", "{} or {}", "{}[{}]"]
FORMS += ["-{}", "not {}", "{}.T", "f({}, {})", "{0} if {1} else {0}"]
expressions = st.recursive(
    st.sampled_from("abc"),
    lambda inner: st.builds(
        lambda form, *parts: ast.unparse(ast.parse(form.format(*(f"({one})" for one in parts)))),
        *(st.sampled_from(FORMS), inner, inner),
    ),
    max_leaves=6,
)


@given(expressions, st.sampled_from(FORMS), st.data())
def test_a_rewritten_expression_keeps_its_place_in_the_tree(tmp_path_factory, text, form, data):
    path = tmp_path_factory.getbasetemp() / "expression.py"
    path.write_text(f"y = {text}\n")
    file = PortFile(path)
    unit = Unit(Module(file, {}), file.tree.body[0], [], 0, True)
    site = Site(unit, unit.statement, Wording(), Background(Survey(), Wording(), Wording()))
    node = data.draw(st.sampled_from(site.nodes[:-1]))
    start, end = file.span(node)
    bracketed = form.format(f"({site.text(node)})", "k")
    expected = f"{file.text[:start]}({bracketed}){file.text[end:]}"
    edited = file.changed(site.rewrite(node, form.format("x", "k"), 1).changes)
    assert ast.dump(ast.parse(edited)) == ast.dump(ast.parse(expected))


def test_no_edit_reads_the_insides_of_a_sparse_matrix():
    sparse = pytest.importorskip("scipy.sparse")
    variables = {"A": sparse.csr_matrix(np.eye(2)), "options": {"gain": 2}}
    assert numbers_in_scope(variables).keys() == {"A", 'options["gain"]'}


def test_every_respelling_can_be_filled_in():
    known = {*MODULES, *vars(builtins), "RelTol", "AbsTol", "resample_filter"}
    for trap in all_traps():
        for old, _ in [(trap.wrong, "")] if trap.respell is None else trap.respell:
            found = [one for one in respellings(ast.parse(old).body[0].value) if one.trap is trap]
            assert found, old
            for one in found:
                trees = map(ast.parse, [one.template, *one.options.values()])
                nodes = (node for tree in trees for node in ast.walk(tree))
                names = {node.id for node in nodes if isinstance(node, ast.Name)}
                assert names <= known | one.parts.keys(), old


@pytest.mark.parametrize(
    ("original", "port", "why"),
    [
        ("v = std(h) * 2;", "v = recent.std() * 2", "n \N{MINUS SIGN} 1"),
        ("if rem(k, 2)", "elif step % 2:", "sign"),
        ("v = A(:);", "v = table.ravel()", "down the columns"),
        ("v = std(h);", "v = recent.std(ddof=1)", None),
        ("v = max(A(:));", "v = table.max()", None),
        ("v = sum(sum(A));", "v = table.sum()", None),
        ("v = sum(A, 2);", "v = table.sum(1)", None),
        ("v = max(a, b);", "v = np.maximum(a, b)", None),  # with no NaN
    ],
)
def test_a_trap_is_named_only_where_both_lines_show_it(original, port, why):
    hint = trap_for(original, port, [-np.ones((2, 3))])
    assert why in hint.message if why else hint is None


@given(st.integers(0, 2**32))
def test_nearby_inputs_keep_what_an_original_may_rely_on(seed):
    rng = np.random.default_rng(seed)
    A = rng.normal(size=(4, 4)) * (rng.random((4, 4)) < 0.7)
    args = A + A.T, np.sort(rng.normal(size=9)), np.linspace(0.1, 2, 7), {"n": 8, "share": 0.99}
    variants = list(nearby.near(args, rng))
    for symmetric, rising, grid, options in variants:
        assert np.array_equal(symmetric, symmetric.T)
        assert np.array_equal(np.sign(symmetric), np.sign(args[0]))
        assert (np.diff(rising) >= 0).all() and np.ptp(np.diff(grid)) < 1e-14
        assert options["n"] in (8, 10) and type(options["n"]) is int and options["share"] <= 0.99
    assert len({(one[3]["n"], one[3]["share"]) for one in variants}) == 3

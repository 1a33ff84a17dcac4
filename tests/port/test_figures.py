import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.figure import Figure

from octparity import Case, Pair
from octparity.compare.figures import compare_figures
from octparity.compare.rules import root_scope
from octparity.compare.structure import Comparison
from octparity.compare.verdict import Verdict
from octparity.original.protocol import observe, request_for
from octparity.port.plots import read_figure
from octparity.runner.channels import ChannelComparison

X = np.array([1.0, 2, 3])
ORIGINAL = """
    subplot(2, 1, 2); bar(x, x); hold on; scatter(x, 2 * x, 's');
    subplot(2, 1, 1); semilogy(x, x, 'rx'); hold on; plot(x, x .^ 2, '--');
    title('T'); xlabel('X'); ylabel('Y'); legend('a', 'b');
    """


def draw(x, y=2, marker="x", title="T", xlabel="X", legend="ab", scale="log", extra=False):
    _, (top, bottom) = plt.subplots(2)
    top.plot(x, x, marker)
    top.plot(x, x**y, "--")
    top.set(title=title, xlabel=xlabel, ylabel="Y", yscale=scale)
    top.legend(list(legend))
    bottom.bar(x, x)
    bottom.scatter(x, 2 * x, marker="s")
    if extra:
        bottom.plot(x)
    plt.show()


@pytest.mark.parametrize(
    ("change", "path"),
    [
        ({}, None),
        ({"y": 3}, "series{2}.y("),
        ({"marker": "o"}, "series{1}.marker"),
        ({"title": "t"}, "title"),
        ({"xlabel": ""}, "xlabel"),
        ({"legend": "ba"}, "legend{1}"),
        ({"scale": "linear"}, "yscale"),
        ({"extra": True}, "axes{2}.series"),
    ],
)
def test_what_was_plotted_is_compared(check, function, change, path):
    (result,) = check(
        function(ORIGINAL, head="{}(x)"), lambda x: draw(x, **change), [(X,)], figures=True
    )
    assert result.status == ("fail" if path else "pass"), result
    assert not path or path in result.message


@pytest.mark.parametrize(("grid", "status"), [((2, 1), "pass"), ((1, 2), "fail")])
def test_plots_above_each_other_are_not_side_by_side(check, function, grid, status):
    def port(x):
        for axes in plt.subplots(*grid)[1]:
            axes.plot(x, x)

    original = function("for k = 1:2, subplot(2, 1, k); plot(x, x); end", head="{}(x)")
    assert check(original, port, [(X,)], figures=True)[0].status == status


@pytest.mark.parametrize(
    ("size", "sign", "status"), [(9, 1, "pass"), (3, 1, "fail"), (9, -1, "fail")]
)
def test_a_scatter_plots_sizes_and_shades_are_data(check, function, size, sign, status):
    def port(x):
        plt.scatter(x, x, size * x, sign * x)

    original = function("scatter(x, x, 9 * x, x);", head="{}(x)")
    assert check(original, port, [(np.arange(1.0, 6),)], figures=True)[0].status == status


@pytest.mark.parametrize(
    ("extra", "status"),
    [({"s": [9, 9, 9]}, "pass"), ({"s": X}, "fail"), ({"c": X}, "fail"), ({"title": "T"}, "fail")],
)
def test_what_only_the_port_shows(check, function, extra, status):
    def port(x):
        plt.scatter(x, x, extra.get("s"), extra.get("c"))
        plt.suptitle(extra.get("title", ""))

    (result,) = check(function("scatter(x, x);", head="{}(x)"), port, [(X,)], figures=True)
    assert result.status == status


def test_a_half_made_plot_does_not_end_the_session(check, function):
    original = function("addproperty('sizedata', hggroup(), 'data');\nerror('late');", head="{}(x)")
    (result,) = check(original, id, [(X,)], figures=True)
    assert result.original_error.message == "late"


def test_a_port_that_draws_nothing_fails(check, function):
    assert check(function("plot(x);", head="{}(x)"), id, [(X,)], figures=True)[0].status == "fail"


def test_no_figure_on_either_side_is_not_a_pass(check, function):
    assert check(function("", head="{}(x)"), id, [(X,)], figures=True)[0].status == "error"


def test_a_kind_of_plot_that_is_not_read_is_not_a_pass(check, function):
    (result,) = check(
        function("fill(x, x, 'r');", head="{}(x)"), lambda x: plt.fill(x, x), [(X,)], figures=True
    )
    assert result.status == "error" and "a plot of type patch" in result.message


Y = np.array([3.0, 1, 2])
C = np.array([[1.0, 2, 3], [4, 5, 6]])
GIVEN = "x = [1 2 3]; y = [3 1 2]; C = [1 2 3; 4 5 6];"


def closing(*series, finish=plt.close):
    for y in series:
        plt.plot(X, y)
        finish()


def titled(text):
    return lambda: (plt.plot(X, Y), plt.title(text))


# For each original, the ports that are right, and then those that are wrong.
PLOTS = {
    "barh(y)": ([lambda: plt.barh(X, Y)], [lambda: plt.bar(X, Y), lambda: plt.barh(X, Y, left=1)]),
    "bar([y; x]', 'stacked')": (
        [lambda: (plt.bar(X, Y), plt.bar(X, X, bottom=Y))],
        [lambda: (plt.bar(X, Y), plt.bar(X, X))],
    ),
    "bar([y; x]')": (
        [lambda: (plt.bar(X - 0.2, Y, 0.4), plt.bar(X + 0.2, X, 0.4))],
        [
            lambda: (plt.bar(X, Y), plt.bar(X, X)),
            lambda: (plt.bar(X, Y), plt.bar(X, X, bottom=Y)),
            lambda: (plt.bar(X + 0.2, Y, 0.4), plt.bar(X - 0.2, X, 0.4)),
        ],
    ),
    "hist([1 2.5 2.5 4], 3)": ([lambda: plt.hist([1, 2.5, 2.5, 4], 3)], []),
    "stairs(y)": (
        [lambda: plt.step(X, Y, where="post")],
        [lambda: plt.step(X, Y), lambda: plt.plot(X, Y)],
    ),
    "plot(y)": (
        [lambda: closing(Y), lambda: closing(Y, finish=plt.clf)],
        [
            lambda: plt.step(X, Y),
            lambda: plt.polar(np.arctan2(Y, X), np.hypot(X, Y)),
            lambda: plt.plot(X, Y, visible=False),
            lambda: plt.plot(X, np.ma.array(Y, mask=[0, 1, 0])),
            lambda: (plt.plot(X, Y), plt.gca().invert_yaxis()),
        ],
    ),
    "stem(y)": ([lambda: plt.stem(X, Y)], [lambda: plt.plot(X, Y, "o-")]),
    "polar(x, y)": ([lambda: plt.polar(X, Y)], [lambda: plt.plot(Y * np.cos(X), Y * np.sin(X))]),
    "imagesc(C); colorbar": (
        [lambda: plt.colorbar(plt.imshow(C))],
        [lambda: plt.imshow(C, origin="lower"), lambda: plt.imshow(C, extent=(0, 9, 9, 0))],
    ),
    "imagesc([0 0.2], [5 9], C); axis xy": (
        [
            lambda: plt.imshow(C, origin="lower", extent=(-0.05, 0.25, 3, 11)),
            lambda: plt.imshow(C[::-1], extent=(-0.05, 0.25, 3, 11)),
        ],
        [
            lambda: plt.imshow(C, origin="lower"),
            lambda: plt.imshow(C, extent=(-0.05, 0.25, 3, 11)),
        ],
    ),
    "plot(y, 'p'); hold on; scatter(x, y, 'h')": (
        [lambda p=p: (plt.plot(X, Y, p), plt.scatter(X, Y, marker="h")) for p in "p*"],
        [lambda: (plt.plot(X, Y, "h"), plt.scatter(X, Y, marker="p"))],
    ),
    r"plot(y); title('\sigma_i (\mum^2), x_{10}')": (
        [titled(r"$\sigma_{i}$ ($\mu\mathrm{m}^2$), $x_{10}$"), titled("σ_i (µm²), $x_{10}$")],  # noqa: RUF001
        [titled(r"$\sigma_j$ ($\mu m^2$), $x_{10}$"), titled(r"$\sigma_i$ ($\mu m^2$), $x_10$")],
    ),
    "h = figure(); plot(y); close(h); plot(x); clf; plot(-x); close all": (
        [lambda: closing(Y, X, -X), lambda: closing(Y, X, -X, finish=plt.figure)],
        [lambda: None, lambda: closing(Y, X), lambda: closing(X, Y, -X)],
    ),
    "figure(2); plot(x); figure(1); plot(y); delete(1)": (
        [lambda: (plt.figure(2), plt.plot(X, X), plt.figure(1), plt.plot(X, Y))],
        [],
    ),
    "": ([], [lambda: closing(Y)]),
}


@pytest.mark.parametrize("original", PLOTS)
def test_right_and_wrong_plots(session, function, original):
    pair = session.prepared(Pair(function(GIVEN + original, head="{}()"), id, figures=True))
    (seen,) = observe(session.original, request_for(pair, [case := Case()]))
    assert not seen.problem
    for are_right, ports in zip((True, False), PLOTS[original], strict=True):
        for number, port in enumerate(ports):
            with session.ports.calling(pair, "", port) as call:
                drawn = call(case, seen)
            assert not drawn.problem
            comparison = ChannelComparison(pair, session.original)
            verdict = comparison.add(case, seen, drawn)
            comparison.finish()
            assert verdict.compared or not are_right
            assert (not verdict.differences) == are_right, (number, verdict.differences)


def test_a_figure_that_is_saved_and_then_drawn_over(check, function):
    file = function("plot(x); print('-dsvg', 'a.svg'); plot(-x);", head="{}(x)")

    def port(x, sign):
        figure = Figure()
        figure.subplots().plot(X, sign * x)
        figure.savefig("a.svg")
        plt.plot(X, -x)

    for sign, status in ((1, "pass"), (2, "fail")):
        (result,) = check(file, port, [(Y,)], figures=True, port_only={"sign": sign})
        assert result.status == status, result


def test_figures_in_the_layout_of_a_version_1_recording():
    bars = {"kind": "bars", "x": X[:, None], "y": Y[:, None]}
    axes = dict.fromkeys(("title", "xlabel", "ylabel"), "") | {"legend": np.empty((0, 0), object)}
    old = np.array([[{"axes": np.array([[axes | {"series": np.array([[bars]])}]])}]])
    for draw, is_same in (("bar", True), ("barh", False)):
        getattr((figure := Figure()).subplots(), draw)(X, Y)
        comparison, verdict = Comparison(), Verdict()
        scope = root_scope({}, None, None, [])
        compare_figures(comparison, old, [read_figure(figure)], scope, verdict)
        comparison.finish()
        assert (not verdict.differences) == is_same

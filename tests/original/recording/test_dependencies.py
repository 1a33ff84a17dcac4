"""A replay never passes where a live run would fail."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from octparity.original.recording.disk import Disk
from octparity.original.recording.places import Places

HERE = "fileparts(mfilename('fullpath'))"
GAIN = 'pair = Pair("old/f.m", lambda x: 2 * x, [(3,)])'


def helper(factor, name="helper"):
    return f"function y = {name}(x)\n y = {factor} * x;\nend"


@pytest.fixture
def goes_stale(write, function, suite, run):
    """Record, see that a replay passes, make a change, and return what the replay then says."""

    def goes_stale(body, before, after, source=GAIN, **options):
        function(body, "old/f")
        suite(source)
        for name, text in before.items():
            write(name, text)
        assert (recorded := run("record", **options)).passed, recorded
        assert (replayed := run("replay")).passed, replayed
        for name, text in after.items():
            Path(name).unlink() if text is None else write(name, text)
        return run("replay").complaints.get("pair", "")

    return goes_stale


@pytest.mark.parametrize(
    ("body", "before", "after"),
    [
        (f"y = x * load(fullfile({HERE}, 'data', ['k' '.txt']));", {"old/data/k.txt": "2"}, {"old/data/k.txt": "3"}),
        ("y = x * str2double(fileread('k'));", {"k": "2"}, {"k": None}),
        ("y = x * load('k.txt');", {"old/k.txt": "2"}, {"k.txt": "3"}),
        ("y = x * (2 + exist('k.txt', 'file'));", {}, {"old/k.txt": "3"}),
        ("y = x * (2 + isfolder('out'));", {}, {"out/k": ""}),
        ("y = x * (2 + exist(['hel' 'per']));", {}, {"old/helper.m": helper(1)}),
        ("y = x * numel(dir('d/*.csv'));", {"d/a.csv": "", "d/b.csv": ""}, {"d/c.csv": ""}),
        ("y = x * (numel(readdir('d')) - 1);", {"d/a": ""}, {"d/b": ""}),
        ("y = x * dir('k').bytes;", {"k": "1"}, {"k": "12"}),
        ("f = fopen('k', 'a'); fclose(f); y = 2 * x;", {"k": "1"}, {"k": "2"}),
        ("addpath(['li' 'b']); y = feval(['hel' 'per'], x); rmpath lib", {"lib/helper.m": helper(2)}, {"lib/helper.m": helper(3)}),
        ("builtin('addpath', 'lib'); y = feval(['hel' 'per'], x);", {"lib/helper.m": helper(2)}, {"lib/helper.m": helper(3)}),
        ("builtin('addpath', 'lib'); y = feval(['hel' 'per'], x); clear -f", {"lib/helper.m": helper(2)}, {"lib/helper.m": helper(3)}),
        ("y = feval(['hel' 'per'], x);", {"old/PKG_ADD": f"builtin('addpath', [{HERE} '/lib']);", "old/lib/helper.m": helper(2)}, {"old/lib/helper.m": helper(3)}),
        ("y = feval(['hel' 'per'], x);", {"helper.m": helper(2)}, {"helper.m": helper(3)}),
        ("y = feval(['hel' 'per'], x);", {"old/private/helper.m": helper(2)}, {"old/private/helper.m": helper(3)}),
        ("y = feval(['hel' 'per'], x);", {"old/@double/helper.m": helper(2)}, {"old/@double/helper.m": helper(3)}),
        ("eval(['hel' 'per']);", {"old/helper.m": "y = 2 * x;"}, {"old/helper.m": "y = 3 * x;"}),
        ("cd lib; y = helper(x); cd ..", {"lib/helper.m": helper(2)}, {"lib/helper.m": helper(3)}),
        ("run(['lib/' 's.m']);", {"lib/s.m": "y = 2 * x;"}, {"lib/s.m": "y = 3 * x;"}),
        ("y = cellfun(['hel' 'per'], {x});", {"old/helper.m": helper(2)}, {"old/private/helper.m": helper(3)}),
        ("addpath(genpath('lib')); y = helper(x);", {"lib/b/helper.m": helper(2)}, {"lib/a/helper.m": helper(3)}),
        ("y = 2 * abs(x);", {}, {"old/@double/abs.m": helper(3, "abs")}),
        ("y = 2 * mean(x);", {}, {"old/sum.m": helper(3, "sum")}),
        ("y = K.two * x;", {"old/K.m": "classdef K\n properties (Constant)\n two = 2;\n end\nend"}, {"old/K.m": "classdef K\nend"}),
        ("y = p.helper(x);", {"old/+p/helper.m": helper(2)}, {"old/+p/helper.m": helper(3)}),
        ("copyfile('k', 't'); y = x * load('t'); delete t", {"k": "2"}, {"k": "3"}),
        ("[~, k] = system(['c' 'at d/k']); y = x * str2double(k);", {"d/k": "2"}, {"d/k": "3"}),
    ],
)  # fmt: skip
def test_what_the_original_ran_read_or_looked_for(goes_stale, body, before, after):
    assert "the recording is stale" in goes_stale(body, before, after)


def test_a_pattern_in_a_folder_with_brackets_in_its_name(tmp_path):
    folder = tmp_path / "old [2]"
    folder.mkdir()
    places = Places(str(folder), str(folder))
    before = Disk().state("pattern", "$PWD/*.csv", places)
    (folder / "a.csv").touch()
    assert Disk().state("pattern", "$PWD/*.csv", places) != before


def test_what_it_did_not_use_may_change(goes_stale):
    body = "y = x * numel(dir('d/*.csv')); % helper\nif x < 0, y = helper(load('k')); end"
    before = {"d/a.csv": "", "d/b.csv": "", "k": "1", "old/helper.m": helper(2)}
    after = {"d/a.csv": "1", "d/c.txt": "", "k": "2", "old/helper.m": helper(3), "old/g.m": ""}
    assert goes_stale(body, before, after) == ""


@pytest.mark.parametrize(
    ("body", "argument"),
    [
        ("y = load(fullfile(x, 'deep', 'k'));", 'Path(__file__).parent / "d"'),
        ("y = load(fullfile(x, 'deep', 'k'));", '"d"'),
        ("y = x;", """Expression("load('d/deep/k')", 2)"""),
    ],
)
def test_a_file_that_an_argument_leads_to(goes_stale, body, argument):
    source = f'from pathlib import Path\npair = Pair("old/f.m", lambda x: 2, [({argument},)])'
    assert "d/deep/k changed" in goes_stale(body, {"d/deep/k": "2"}, {"d/deep/k": "3"}, source)


def test_data_and_results_in_a_folder_that_is_new_each_time(function, suite, run, tmp_path_factory):
    function("y = load(fullfile(x, 'k')); dlmwrite(fullfile(x, 'out'), y);")

    def in_new_folder(mode, value):
        folder = tmp_path_factory.mktemp("given")
        (folder / "k").write_text(value)
        suite(f"""
            from pathlib import Path
            pair = Pair("f.m", lambda x: (x / "out").write_text("2\\n"), [(Path({str(folder)!r}),)])
            """)
        return run(mode).statuses

    runs = [
        in_new_folder("record", "2"),
        in_new_folder("replay", "2"),
        in_new_folder("replay", "3"),
    ]
    assert runs == [["pass"], ["pass"], ["error"]]


def test_a_path_that_is_only_text(goes_stale, suite, run):
    source = 'pair = Pair("old/f.m", lambda x: 1, [("/usr/lib/x",)])'
    assert goes_stale("y = sum(x == 'l');", {}, {}, source) == ""
    suite(source.replace("lib", "bin"))
    assert "arguments changed" in run("replay").complaints["pair"]


def test_environment_variables(goes_stale, run, monkeypatch):
    body = "y = x * (2 + numel(getenv('A_GAIN'))) + 0 * numel(getenv('HOME'));"
    assert goes_stale(body, {}, {}) == ""
    monkeypatch.setenv("HOME", "/another/machine")
    assert run("replay").passed
    monkeypatch.setenv("A_GAIN", "hunter2")
    assert "the environment variable A_GAIN changed" in run("replay").complaints["pair"]
    run("record")
    assert b"hunter2" not in Path("recordings/parity_it/pair.jsonl").read_bytes()
    assert not run("replay").complaints
    monkeypatch.setenv("A_GAIN", "hunter3")
    assert "A_GAIN" in run("replay").complaints["pair"]


SEARCH = """
    TOP = 5
    def half(x): return x / 2
    @st.composite
    def numbers(draw):
        return (half(draw(st.integers(0, TOP))),)  # a comment
    pair = Pair("old/f.m", lambda x: 2 * x, numbers().filter(lambda case: case[0] < 99))
    """


@pytest.mark.parametrize(
    ("old", "new", "is_stale"),
    [
        ("integers(0", "integers(1", True),
        ("TOP = 5", "TOP = 6", True),
        ("x / 2", "x / 4", True),
        ("< 99", "< 98", True),
        ("a comment", "another", False),
        ("2 * x", "x + x", False),
    ],
)
def test_the_code_behind_a_strategy(goes_stale, suite, run, old, new, is_stale):
    assert goes_stale("y = 2 * x;", {}, {}, SEARCH) == ""
    suite(SEARCH.replace(old, new))
    assert ("the source of the cases" in run("replay").complaints.get("pair", "")) == is_stale


@pytest.mark.parametrize(
    "after", [{"demo/k": "4"}, {"demo/main.m": "f(1);"}, {"demo/test_more.m": "f(2);"}]
)
def test_a_driver_and_what_it_reads(goes_stale, after):
    source = 'pair = Pair("old/f.m", lambda x: 2 * x, calls_in("demo"))'
    before = {"demo/main.m": "global G\nG = 2;\nf(load('k'));", "demo/k": "3"}
    assert "stale" in goes_stale("global G\ny = G * x;", before, after, source)


def test_what_a_driver_made_is_replayed_with_its_call(goes_stale):
    source = 'pair = Pair("old/f.m", np.loadtxt, calls_in("main.m"))'
    before = {"main.m": "t = [tempname() '.txt']; dlmwrite(t, 5); f(t); delete(t);"}
    assert goes_stale("y = load(x);", before, {}, source) == ""


def test_a_python_driver(goes_stale, write):
    write("the_port.py", "def f(x, *, scale=2):\n    return scale * x")
    source = 'import the_port\npair = Pair("old/f.m", the_port.f, calls_in("use.py"))'
    before = {"use.py": "from the_port import f\nf(x=float(open('k').read()))", "k": "3"}
    assert "k changed" in goes_stale("y = 2 * x;", before, {"k": "4"}, source)


class Blind:
    """An original that cannot say what it ran or read."""

    is_live, lookahead = True, 0

    def __init__(self, inner):
        self.inner = inner

    def ask(self, request):
        answers = self.inner.ask(replace(request, traced=False))
        return (replace(part, ran=frozenset(), entered=frozenset()) for part in answers)

    def __getattr__(self, name):
        return getattr(self.inner, name)


@pytest.mark.parametrize(
    ("body", "before", "after", "is_stale"),
    [
        ("y = helper(x);", {"old/helper.m": helper(2)}, {"old/helper.m": helper(3)}, True),
        ("y = feval(['hel' 'per'], x);", {"old/helper.m": helper(2)}, {"old/helper.m": helper(3)}, True),
        ("y = x * load(['d/' 'k']);", {"d/k": "2"}, {"d/k": "3"}, True),
        ("y = x * load('k');", {"k": "2"}, {"port.py": ""}, False),
        ("y = 2 * x;", {}, {"old/other.m": helper(1), "k": ""}, False),
    ],
)  # fmt: skip
def test_where_nothing_is_observed_the_worst_is_assumed(
    goes_stale, session, body, before, after, is_stale
):
    assert bool(goes_stale(body, before, after, live=Blind(session.original))) == is_stale


def test_a_broken_set_up_does_not_replace_good_answers(goes_stale, run):
    body = "y = 2 * x;\nif x > 1, addpath('box'); y = helper(x); end"
    source = 'pair = Pair("old/f.m", lambda x: 2 * x, [(1,), (2,)])'
    assert goes_stale(body, {"box/helper.m": helper(2)}, {}, source) == ""
    shutil.move("box", "elsewhere")
    broken = run("record")
    assert broken.statuses == ["pass", "error"] and "is left as it was" in broken.notices[0]
    assert not run("replay").passed
    shutil.move("elsewhere", "box")
    assert run("replay").passed


def test_a_search_that_erred_does_not_pass_in_replay(function, suite, run):
    function("y = x;\nif x > 10, y = toolbox_only(x); end")
    suite('pair = Pair("f.m", lambda x: x, st.tuples(st.integers(0, 100)))')
    assert run("record").statuses == run("replay").statuses == ["error"]

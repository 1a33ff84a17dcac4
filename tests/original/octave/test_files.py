"""Written files are results. Neither side sees the other's, and the user's folder stays as it was."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pytest
import scipy.io
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from octparity import Case, Pair, Rule, calls_in
from octparity.original.protocol import observe, request_for

HERE = "fileparts(mfilename('fullpath'))"
PUT = "function put(name, mode, text)\n f = fopen(name, mode); fputs(f, text); fclose(f);\nend"


def contents(folder):
    found = (one for one in Path(folder).rglob("*") if "__pycache__" not in one.parts)
    return {one.relative_to(folder).as_posix(): one.is_file() and one.read_bytes() for one in found}


@pytest.fixture
def original(write, function, tmp_path):
    """Write f.m in a folder with some data, and afterwards see that the folder is as it was."""
    before = {}

    def original(body, name="f"):
        for file in ("a.txt", "d/b.txt"):
            write(file, "1")
        write("put.m", PUT)
        path = function(f"y = 0;\n{body}", name)
        before.update(contents(tmp_path))
        return path

    yield original
    assert contents(tmp_path) == before


@pytest.fixture
def observed(original, session):
    """What the original does in the second of two equal cases."""

    def observed(body, x=0.0):
        pair = session.prepared(Pair(original(body), print))
        first, second = observe(session.original, request_for(pair, [Case(x), Case(x)]))
        assert not second.problem, second.problem
        assert first.channels.get("files") == second.channels.get("files")
        return second.outputs[0], second.channels.get("files", {})

    return observed


@pytest.mark.parametrize(
    ("body", "value", "files"),
    [
        ("put('n.txt', 'w', '5'); y = load('n.txt');", 5, {"n.txt": b"5"}),
        ("put('a.txt', 'a', '2'); y = sum(dlmread('a.txt'));", 3, {"a.txt": b"1\n2"}),
        ("put('a.txt', 'w', \"1\\n\");", 0, {"a.txt": b"1\n"}),
        ("fclose(fopen('a.txt', 'r+'));", 0, {}),
        ("f = fopen('n.txt', 'w'); fputs(f, 'left open');", 0, {"n.txt": b"left open"}),
        ("y = exist('a.txt'); delete('a.*'); y += isfile('a.txt') + exist('a.txt');", 2, {"a.txt (removed)": b""}),
        ("rmdir('d', 's'); y = exist('d', 'dir');", 0, {"d/b.txt (removed)": b""}),
        ("y = rmdir('d');", 0, {}),
        ("mkdir('d/new'); [~] = mkdir('d');", 0, {"d/new (folder)": b""}),
        ("s.y = 4; save('t.mat', '-struct', 's'); load t.mat; delete t.mat", 4, {}),
        ("mkdir('o/p'); cd o; put('p/t', 'w', fileread('../a.txt')); cd ..; y = load('d/b.txt');", 1, {"o/p/t": b"1\n"}),
        ("put('d/c.txt', 'w', ''); y = numel(dir('d/*.txt')) + 10 * numel(dir('d'));", 42, {"d/c.txt": b""}),
        (f"put(fullfile({HERE}, 'd', 'n'), 'w', 'x');", 0, {"d/n": b"x"}),
        ("y = fopen('absent/n', 'w');", -1, {}),
        ("put('t', 'w', '4'); y = load('t'); unlink('t');", 4, {}),
        ("t = tempname(); put(t, 'w', '4'); y = load(t); delete(t);", 4, {}),
        ("put(fullfile(tempdir, 'octparity-test'), 'w', '');", 0, {"$TMPDIR/octparity-test": b""}),
        ("rename('d', 'e'); y = load('e/b.txt');", 1, {"d/b.txt (removed)": b"", "e/b.txt": b"1\n"}),
        ("copyfile('a.txt', 'd'); movefile('d/b.txt', 'c');", 0, {"c": b"1\n", "d/a.txt": b"1\n", "d/b.txt (removed)": b""}),
        ("put('made.m', 'w', \"function y = made()\\n y = 6;\\nend\"); y = made(); delete made.m", 6, {}),
        ("put('put.m', 'w', \"function y = put()\\n y = 6;\\nend\"); clear put; y = put() + load('a.txt');", 7, {"put.m": b"function y = put()\n y = 6;\nend"}),
        ("put('s.m', 'w', 'y = 7;'); run('s.m'); delete s.m", 7, {}),
        ("z = 8; save t z; clear z; load t; y = z; delete t", 8, {}),
        ("z = 9; save('t.mat', 'z'); y = load('t').z; delete t.mat", 9, {}),
        ("diary log; disp(3); diary off", 0, {"log": b"3\n"}),
        ("audiowrite('s.wav', [0; 0.5], 8000); y = audioread('s.wav')(2) + audioinfo('s.wav').SampleRate; delete s.wav", 8000.5, {}),
        ("gzip('a.txt'); y = numel(glob('*.gz')); delete a.txt.gz", 1, {}),
    ],
)  # fmt: skip
def test_what_the_original_writes(observed, body, value, files):
    output, found = observed(body)
    assert (output.item(), found) == (value, files)


@pytest.mark.skipif(os.name == "nt", reason="the commands are for a POSIX shell")
def test_a_program_that_the_original_starts(observed):
    body = """put('n', 'w', '2'); system(['cat a.txt n > ' fullfile(pwd, 'd', 'sum') '; rm d/*.txt']);
        [~, text] = system('cat d/sum'); y = sum(str2num(text));"""
    output, found = observed(body + "put('/dev/stdout', 'a', 'x'); put('/dev/null', 'w', 'x');")
    assert output.item() == 3 and found == {"d/b.txt (removed)": b"", "d/sum": b"1\n2", "n": b"2"}


def test_an_original_with_compiled_code_works_in_a_copy(observed, write):
    """A built-in called past its shim writes as unseen as a MEX file does."""
    write("compiled.mex", "it imports fopen")
    body = """if x, compiled(); end
        f = builtin('fopen', 'd/b.txt', 'a'); fputs(f, '2'); fclose(f); put('n', 'w', 'x');
        y = builtin('load', 'a.txt');"""
    output, found = observed(body)
    assert output.item() == 1 and found == {"d/b.txt": b"1\n2", "n": b"x"}


def test_pictures(observed):
    if not observed("y = double(__octave_config_info__('build_features').MAGICK);")[0].item():
        pytest.skip("this Octave was built without image files, as conda-forge's 8.2 is")
    body = "imwrite(uint8(magic(4)), 'm.png'); y = imread('m.png')(1);"
    output, found = observed(body)
    assert output.item() == 16 and found.keys() == {"m.png"}


STEPS = {
    "write": "f = fopen(a, 'w'); ok = f >= 0 && ~fputs(f, 'new') && ~fclose(f);",
    "append": "f = fopen(a, 'a'); ok = f >= 0 && ~fputs(f, '+') && ~fclose(f);",
    "read": "try, ok = numel(fileread(['./' a])); catch, ok = -1; end",
    "remove": "ok = unlink(a);",
    "mkdir": "ok = mkdir(a);",
    "rmdir": "ok = rmdir(a);",
    "rmtree": "ok = rmdir(a, 's');",
    "list": "ok = numel(readdir(a)) + 10 * numel(glob([a '/*']));",
    "rename": "ok = rename(a, b);",
}
NAMES = st.sampled_from(["a", "b", "d", "d/a", "d/b", "d/e", "d/e/b", "n", "n/a"])


def test_any_operations_act_as_on_the_real_disk(function, session, tmp_path):
    """The model is a temporary folder of the case's own, which is not redirected."""
    cases = "".join(f"case '{name}'\n{code}\n" for name, code in STEPS.items())
    body = f"""confirm_recursive_rmdir(false, 'local'); cd(top); y = [];
        for step = x\n [what, a, b] = step{{1}}{{:}};\n switch what\n{cases}end\n y(end + 1) = ok;\nend"""
    where = request_for(session.prepared(Pair("tempdir", print)), [Case()])
    temporary = observe(session.original, where)[0].outputs[0]
    pair = session.prepared(Pair(function(body, head="y = {}(top, x)"), print))

    def make(folder):
        for name in ("a", "d/a", "d/e/b"):
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(name)
        return folder

    before = contents(make(users := tmp_path / "users"))

    @settings(max_examples=25, phases=[Phase.generate])
    @given(
        st.lists(st.tuples(st.sampled_from(sorted(STEPS)), NAMES, NAMES), min_size=4, max_size=10)
    )
    def agree(steps):
        with tempfile.TemporaryDirectory(prefix="oct-", dir=temporary) as model:
            cases = [Case(Path(make(model)), steps), Case(users, steps)]
            expected, seen = observe(session.original, request_for(pair, cases))
            assert seen.outputs[0].tolist() == expected.outputs[0].tolist()
            after = dict(before)
            for name, content in seen.channels.get("files", {}).items():
                after[name.removeprefix("users/").removesuffix(" (removed)")] = (
                    "(" not in name and content
                )
            assert {name: one for name, one in after.items() if one} == {
                name: one for name, one in contents(model).items() if one
            }
        assert contents(users) == before

    agree()


def statuses(results):
    return [result.status for result in results]


def writing(text, name="t.csv", mode="w"):
    def port(x):
        with Path(name).open(mode) as file:
            file.write(text)
        return 0

    return port


def test_files_are_compared(original, check):
    table = original("dlmwrite('t.csv', [1.5 2]);")
    assert statuses(check(table, writing("1.50,2.0\n"), [(0,)] * 2)) == ["pass"] * 2
    for wrong in (writing("2,1.5\n"), writing("1.5,2\n", "other.csv"), lambda x: 0):
        assert statuses(check(table, wrong, [(0,)])) == ["fail"]
    assert statuses(check(table, lambda x: 0, [(0,)], rules={"files": Rule(ignore=True)})) == [
        "pass"
    ]


def test_a_file_that_only_the_port_writes(original, check):
    (result,) = check(original(""), writing("2", "a.txt", "a"), [(0,)])
    assert result.status == "fail" and "a.txt" in result.differences[0].path


def test_no_case_sees_the_files_of_another_or_of_the_other_side(original, check):
    def port(x):
        found = Path("cache").exists()
        Path("cache").write_text("1")
        return 0 if found else 5

    cached = original("y = 5 * ~exist('cache', 'file'); put('cache', 'w', '1');")
    assert statuses(check(cached, port, [(0,)] * 3)) == ["pass"] * 3


def test_mat_files_and_path_arguments(original, check, tmp_path):
    def saving(value):
        return lambda path: scipy.io.savemat(path, {"y": value}) or 0

    saver, cases = original("save(x, 'y');"), [(tmp_path / "d" / "r.mat",), ("r.mat",)]
    assert statuses(check(saver, saving(0.0), cases)) == ["pass"] * 2
    assert statuses(check(saver, saving(1.0), cases)) == ["fail"] * 2


def in_c(name, text=b"1.5\n"):
    """Write a file as compiled code does, with no hook in the way."""
    import ctypes

    libc = ctypes.CDLL(None)
    descriptor = libc.creat(os.fsencode(name), 0o666)
    libc.write(descriptor, text, len(text))
    libc.close(descriptor)
    return 0


@pytest.mark.skipif(os.name == "nt", reason="it calls the C library by its POSIX names")
class TestCompiledWriters:
    def test_the_files_that_the_original_wrote(self, original, check, tmp_path):
        names = ["n.txt", "a.txt", "d/b.txt"]
        cases = [(name,) for name in names] + [(tmp_path / name,) for name in names]
        writer = original("dlmwrite(x, 1.5);")
        assert statuses(check(writer, in_c, cases)) == ["pass"] * 6
        assert statuses(check(writer, lambda name: in_c(name, b"7\n"), cases)) == ["fail"] * 6

    @pytest.mark.parametrize("name", ["n.txt", "d/n.txt"])
    def test_a_file_of_the_ports_own(self, original, check, name):
        (result,) = check(original(""), lambda x: time.sleep(0.01) or in_c(x), [(name,)])
        assert result.status == "fail" and name in result.differences[0].path

    def test_compiled_code_still_reads_its_data(self, original, check):
        import ctypes

        def port(x):
            if ctypes.CDLL(None).access(b"d/b.txt", 0):
                raise FileNotFoundError
            return writing("1\n")(x)

        assert statuses(check(original("dlmwrite('t.csv', 1);"), port, [(0,)])) == ["pass"]


def test_a_driver_leaves_nothing_and_its_calls_find_its_files(original, write, check):
    write("demo/k.txt", "3")
    write("demo/main.m", "dlmwrite('made.txt', 4); f('k.txt'); f('made.txt'); delete made.txt")
    reader = original("y = load(x); dlmwrite('out.txt', y);")

    def port(name):
        shutil.copyfile(name, "out.txt")
        return np.loadtxt(name)

    assert statuses(check(reader, port, calls_in(Path("demo/main.m").resolve()))) == ["pass"] * 2


def test_a_drivers_temporary_files(original, write, check):
    write(
        "main.m",
        "d = tempname(); mkdir(d); dlmwrite([d '/in'], 2); f(d); dlmwrite([d '/in'], 3); f(d);\n"
        "rmdir(d, 's');",
    )
    copier = original("y = load([x '/in']); dlmwrite([x '/out'], y); delete([x '/in']);")

    def right(folder):
        return float(Path(folder, "in").rename(Path(folder, "out")).read_text())

    cases = calls_in(Path("main.m").resolve())
    assert statuses(check(copier, right, cases)) == ["pass"] * 2
    assert statuses(check(copier, lambda x: np.loadtxt(f"{x}/in"), cases)) == ["fail"] * 2


def test_too_many_files_are_refused(original, check, monkeypatch):
    monkeypatch.setattr("octparity.sandbox.overlay.MAX_FILES_WRITTEN", 5)

    def endless(x):
        for number in range(10**9):
            Path(str(number)).touch()

    (result,) = check(original(""), endless, [(0,)])
    assert result.status != "pass" and "more than 5 files" in result.port_error.message


# The file has holes, so it takes no room.
SWELLING = """
import time
with open("huge.bin", "wb") as file:
    for size in range(10**6):
        file.truncate(size * 2**26)
        time.sleep(0.02)
"""


@pytest.mark.skipif(os.name == "nt", reason="a file there has no holes")
def test_a_side_that_goes_on_writing_is_stopped(function, write, isolated):
    program = write("swell.py", SWELLING)
    original = function(f"y = x;\nif x == 1, system('\"{sys.executable}\" swell.py'); end")

    def port(x):
        if x == 2:
            exec(program.read_text())
        return x

    first, second, third = isolated(original, port, [(1,), (2,), (3,)])
    assert "after writing 1 GiB" in first.original_error.message
    assert "after writing 1 GiB" in second.port_error.message
    assert third.status == "pass"


def test_no_call_of_the_port_finds_what_an_earlier_one_wrote(function, check, tmp_path):
    def port(x):
        found = [*Path().glob("*.txt"), *Path().glob("sub"), *Path("..").glob("above.txt")]
        Path("sub").mkdir()
        for name in ("a.txt", "sub/b.txt", "../above.txt"):
            Path(name).write_text("1")
        return len(found)

    names = "{'a.txt', 'sub/b.txt', '../above.txt'}"
    body = f"y = 0; mkdir('sub'); for name = {names}, dlmwrite(name{{1}}, 1); end"
    assert statuses(check(function(body), port, [(1,), (2,), (3,)])) == ["pass"] * 3


def test_a_killed_run_leaves_the_folder_as_it_was(original, write):
    write(
        "parity_it.py",
        """
        import os, pathlib
        from octparity import Pair
        def port(x):
            pathlib.Path("a.txt").write_text("lost")
            os.remove("d/b.txt")
            os.abort()
        pair = Pair("f.m", port, [(0,)])
        """,
    )
    original("put('a.txt', 'w', 'lost'); delete d/b.txt")
    with tempfile.TemporaryDirectory() as out:
        done = subprocess.run([sys.executable, "-m", "octparity", "run", "--out", out], check=False)
    assert done.returncode == 1


@pytest.mark.parametrize("reset", ["path(path());", "restoredefaultpath();"])
def test_a_compiled_writer_stays_private_after_the_path_is_set(check, function, tmp_path, reset):
    (result,) = check(function(f"{reset} audiowrite('s.wav', [0; 0.5], 8000); y = x;"), abs, [(1,)])
    assert result.status == "fail" and "s.wav" in result.message
    assert not (tmp_path / "s.wav").exists()


def test_what_octave_was_built_without_is_no_refusal(check, function):
    body = (
        "error('imwrite: support for Image IO was unavailable or disabled when Octave was built');"
    )
    (result,) = check(function(body), lambda x: 1 / 0, [Case(1, raises=True)])
    assert result.status == "error" and "another Octave" in result.original_error.message

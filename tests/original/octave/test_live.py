"""What Octave says about a run besides its answers, and how it starts and ends."""

import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import PureWindowsPath

import numpy as np
import psutil
import pytest

from octparity import Case, Pair, SetupError
from octparity.original.octave import install, program
from octparity.original.octave.live import Live
from octparity.original.protocol import Watch, observe, request_for
from octparity.runner.options import Options
from octparity.source.instrument import Probe, instrument

HERE = "fileparts(mfilename('fullpath'))"


@pytest.fixture
def ask(session):
    def ask(original, *args, **options):
        request = request_for(session.prepared(Pair(original, abs)), [Case(*args)], **options)
        (answers,) = session.original.ask(request)
        assert not answers.observations[0].problem
        return answers

    return ask


def test_a_trace_has_what_ran_and_not_what_was_only_named(ask, function, write, tmp_path):
    ran = [
        function("y = x;", "old/private/tucked"),
        function("y = x;", "old/computed"),
        function("y = x;", "old/+geo/early"),
        function("y = x;", "far/added"),
        function("y = x;", "libsvm/octave/inside"),
        write("scripts/s.m", "z = 1;"),
        write("old/Thing.m", "classdef Thing\nend"),
    ]
    unrun = function("y = x;", "old/unrun")
    body = f"""
        geo.early(x); clear functions; tucked(x); cellfun(['compu' 'ted'], {{x}}); Thing();
        addpath(fullfile({HERE}, '..', 'far')); added(x); rmpath('far');
        run('scripts/s.m'); cd('libsvm/octave'); y = mean(inside(x));
        if x < 0, unrun(x); end"""
    original = function(body, "old/f")
    ask(unrun, 1, traced=True)
    answers = ask(original, 1, traced=True)
    assert answers.ran == {original, *ran}
    assert answers.entered >= {tmp_path / "far", tmp_path / "libsvm/octave"}


def test_a_watch_sees_inside_every_file_that_runs(ask, function, write):
    body = "persistent seen; mlock();\nif nargout, y = seen; elseif nargin == 2, seen = []; "
    observer = function(f"{body}else, seen(end + 1) = x; end", "ours/noting", "y = {}(x, ~)")
    function("\n\n\ny = x;", "helper")
    original = function("y = x;\ny = feval(['hel' 'per'], y);")
    probe = Probe(before=lambda statement: f"noting({statement.line})")
    watch = Watch(lambda source: instrument(source, probe), "noting", observer.parent)
    assert ask(original, 1, watch=watch).watched.tolist() == [[2, 3, 5]]
    assert ask(original, 1).watched is None


def test_a_nudge_moves_the_last_digits(ask, function):
    (moved,) = ask(function("y = x;"), np.array([0.1, 3.0]), nudge=1).observations[0].outputs
    assert 0 < abs(moved[0, 0] - 0.1) < 1e-15 and moved[0, 1] == 3


def test_the_log_is_kept_on_request(function, tmp_path):
    pair = Pair(function("disp('hello'); fputs(stderr, 'aside'); y = x;"), abs)
    with closing(Live(Options(octave_log=tmp_path / "logs/octave.log"), tmp_path)) as live:
        observe(live, request_for(pair, [Case(1)]))
        assert live.versions()["octave"][0].isdigit()
    assert "hello\naside" in (tmp_path / "logs/octave.log").read_text()
    with pytest.raises(SetupError, match="cannot write Octave's log"):
        observe(Live(Options(octave_log=tmp_path / "logs"), tmp_path), request_for(pair, [Case(1)]))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_the_host_cleans_up_after_a_killed_parent(function, write, tmp_path):
    """Even though a process that the parent forked still holds the host's input open."""
    function("disp('stuck'); while true, end")
    script = """
        import os, time, pathlib
        from octparity import Case, Pair
        from octparity.original.octave.live import Live
        from octparity.original.protocol import request_for
        from octparity.runner.options import Options
        live = Live(Options(octave_log=pathlib.Path("log")), pathlib.Path("tmp").absolute())
        answers = live.ask(request_for(Pair("f.m", abs), [Case(1)]))
        if child := os.fork():
            print(child, flush=True)
        time.sleep(600)
        """
    (tmp_path / "tmp").mkdir()
    with subprocess.Popen(
        [sys.executable, write("main.py", script)], stdout=subprocess.PIPE
    ) as run:
        child = psutil.Process(int(run.stdout.readline()))
        try:
            while "stuck" not in (tmp_path / "log").read_text():
                assert run.poll() is None
                time.sleep(0.05)
            started = set(psutil.Process(run.pid).children(recursive=True)) - {child}
            run.kill()
            deadline = time.monotonic() + 120
            while any(map(is_alive, started)) and time.monotonic() < deadline:
                time.sleep(0.05)
        finally:
            run.kill()
            child.kill()
    assert len(started) == 2 and not any(map(is_alive, started))
    assert list((tmp_path / "tmp").iterdir()) == []


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_on_windows_the_command_holds_no_path():
    octave = PureWindowsPath(r"C:\Program Files\GNU Octave\10\mingw64\bin\octave-cli.exe")
    variables = program.starting(octave, r"C:\Windows", on_windows=True)
    assert variables["OCTAVE_EXECUTABLE"].split() == ["octave-cli.exe", "--norc", "--no-history"]
    assert variables["PATH"].split(";")[0] == str(octave.parent)


def test_on_windows_installing_says_where_to_get_octave(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SetupError, match=r"octave\.org/download"):
        patch.setattr(sys, "platform", "win32")
        install.ensure_octave("10.3", only_if_missing=False)


def test_a_confined_octave_gets_a_folder_that_it_can_see(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    folders = [
        program.temporary_folder(tmp_path / name)
        for name in ("snap/bin/octave", "flatpak/exports/bin/org.octave.Octave", "bin/octave")
    ]
    assert folders == [
        tmp_path / "snap/octave/current/octave_kernel",
        tmp_path / "cache/oct2py",
        None,
    ]

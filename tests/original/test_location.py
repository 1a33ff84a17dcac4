import os

from octparity import Pair
from octparity.original.folders import folder_at
from octparity.original.location import location_of


def test_the_names_of_outputs(function, write, tmp_path):
    def names(*args, **options):
        return location_of(Pair(*args, abs, path=[tmp_path], **options)).output_names

    assert names(function("", head="[a, varargout] = {}(x, ~, varargin)")) == ("a",)
    methods = "function v = litres(g)\nend\nfunction obj = Tank(start)\nend"
    tank = write("+geo/Tank.m", f"classdef Tank\nmethods\n{methods}\nend\nend")
    assert names(tank) == ("obj",)
    assert names("geo.Tank.litres") == ("v",)
    assert names(write("s.m", "b = a;"), inputs=["a"], outputs=["b"]) == ("b",)
    assert names("sum") == ()


def test_the_forecast_follows_names_and_classes(function):
    named = {
        function("y = money(x); % unnamed", "lib/near"),
        function("y = x;", "lib/@money/money"),
        function("y = x;", "lib/@money/plus"),
        function("y = x;", "lib/by_text"),
    }
    function("y = x;", "lib/unnamed")
    function("y = x;", "near")
    original = function("y = near(x);", "lib/f")
    assert location_of(Pair(original, abs)).reach(["by_text"]) == {original, *named}


def test_a_folder_is_the_same_object_until_it_changes(function, tmp_path):
    first = function("y = x;", "private/a")
    os.utime(first.parent, (0, 0))
    folder = folder_at(tmp_path)
    assert folder_at(tmp_path) is folder
    second = function("y = x;", "private/b")
    assert folder_at(tmp_path).files == [first, second]

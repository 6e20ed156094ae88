"""The direction of cimports, which import-linter cannot read."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

NATIVE = Path(__file__).parents[2] / "yukon_solver" / "_native"
CIMPORT = re.compile(r"^from yukon_solver\._native\.([\w.]+) cimport (\w*)", re.MULTILINE)
# From the top. A module may cimport only from its own layer and those after it.
LAYERS = [
    "door",
    "games",
    "engine",
    "general",
    "shortening",
    "players",
    "search",
    "templates",
    "model",
]
# The folders of a family that its engines share.
SHARED = {("games", "stock_family", "learning")}


def module_of(package, first_name):
    parts = tuple(package.split("."))
    return (*parts, first_name) if NATIVE.joinpath(*parts).is_dir() else parts


CIMPORTS = {
    path.relative_to(NATIVE).with_suffix("").parts: {
        module_of(*found) for found in CIMPORT.findall(path.read_text())
    }
    for path in NATIVE.rglob("*.p[xy][dx]")
}
EDGES = [(module, used) for module, uses in CIMPORTS.items() for used in uses]


def layer_of(module):
    """A unit makes an offer to the door, so it stands with the games."""
    return LAYERS.index("games" if module[-1].endswith("_unit") else module[0])


def test_every_cimport_is_seen():
    assert len(EDGES) > len(CIMPORTS) > 100
    assert {used for _, used in EDGES} <= set(CIMPORTS)


def test_cimports_point_down():
    assert [edge for edge in EDGES if layer_of(edge[0]) > layer_of(edge[1])] == []


def test_nothing_outside_a_family_cimports_it():
    """Not even the door, which would compile it a second time."""
    into_games = [(module, used) for module, used in EDGES if used[0] == "games"]
    assert [(module, used) for module, used in into_games if module[:2] != used[:2]] == []


def test_the_engines_of_a_family_do_not_cimport_each_other():
    between_folders = [
        (module, used)
        for module, used in EDGES
        if used[0] == "games" and min(len(module), len(used)) > 3 and module[2] != used[2]
    ]
    assert [edge for edge in between_folders if edge[1][:3] not in SHARED] == []


def test_there_is_no_circle():
    assert len(list(TopologicalSorter(CIMPORTS).static_order())) == len(CIMPORTS)


def test_the_wrappers_go_only_through_the_door():
    wrappers = [*NATIVE.parent.glob("*.pxi"), NATIVE.parent / "_core.pyx"]
    wrappers.append(NATIVE.parents[1] / "wasm" / "engine.pyx")
    used = {found[0] for path in wrappers for found in CIMPORT.findall(path.read_text())}
    assert {module.split(".")[0] for module in used} == {"door"}

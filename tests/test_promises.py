"""What users have written or stored keeps working. Add to these cases and to stored/; never change one."""

import inspect
from pathlib import Path

import pytest

import minimax_viz
from minimax_viz import testing

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize(
    ("name", "best", "nodes"),
    [
        ("trace-1-board.json", "8", 53),
        ("trace-1-solver.json", "10", 47),
        ("trace-1-tree.json", "toss", 7),
        ("tree.yaml", "toss", 7),
    ],
)
def test_stored_searches_and_trees_open(mmviz, name, best, nodes):
    result = mmviz("explain", STORED / name, "--json").json
    assert (result["best"], result["search"]["nodes"]) == ([best], nodes)
    assert mmviz("explain", STORED / name).code == 0


def test_a_stored_game_opens(mmviz):
    result = mmviz("step", STORED / "game-1.json", "--json").json
    assert ([step["move"] for step in result["steps"]], result["result"]) == (list("5619382"), "X")


def test_a_stored_lesson_builds(mmviz):
    assert mmviz("lesson", "build", STORED / "lesson.md", "--out", ".").code == 0
    assert "Only cell 3 holds the draw" in Path("lesson.html").read_text("utf-8")


def test_the_public_names_and_their_arguments():
    assert set(minimax_viz.__all__) >= {"Explanation", "InputError", "__version__", "explain", "play"}
    assert set(testing.__all__) >= {"Position", "assert_unbeatable", "reachable_positions"}
    explanation = minimax_viz.explain("XX..O....")
    for function, names in (
        (explanation.tree, "show_depth path all symmetry direction theme"),
        (explanation.magic().save, "path force fragment"),
        (minimax_viz.play, "human first against seed"),
        (testing.assert_unbeatable, "player plays mark style blank count_from timeout allow_prints"),
        (testing.reachable_positions, "first finished"),
    ):
        assert set(names.split()) <= set(inspect.signature(function).parameters)

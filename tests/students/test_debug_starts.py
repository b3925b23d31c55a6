"""Searches that no game reached, and so are called from the start of the game."""

import math
import textwrap
from pathlib import Path

import pytest
from planted import changed
from test_debug_other_games import CHECKERS

from minimax_viz.students.loading import load_program
from minimax_viz.students.own_game.first_call import Openings
from minimax_viz.students.own_game.person import nobody_there

RULES = CHECKERS[: CHECKERS.index("if __name__")]
WINDOW = """
from PyQt5.QtWidgets import QMainWindow
from student import *


class Window(QMainWindow):
    def restart(self):
        self.squares = new_board()

    def clicked(self):
        self.squares = make_move(self.squares, computer_move(self.squares))
"""
PLAIN = """

def minimax(board, depth, side):
    moves = legal_moves(board, side)
    if depth == 0 or not moves:
        return evaluate(board)
    values = [minimax(make_move(board, move), depth - 1, -side) for move in moves]
    return max(values) if side == 1 else min(values)

"""
SECRET = """    if input("Password? ") == str(6 * 7) + " apples":
        print(minimax(board, 3, 1))
    for _ in range(20):"""


def first_call(folder, source, name="search"):
    path = folder / "bot.py"
    path.write_text(textwrap.dedent(source), encoding="utf-8")
    program = load_program(path)
    function = program.modules[0]
    for part in name.split("."):
        function = getattr(function, part)
    with nobody_there(program):
        return Openings(program).calls(function)[0]()


def test_the_arguments_are_those_of_its_own_call_and_only_what_is_typed_is_guessed(tmp_path):
    source = """
        import math
        def search(rack, lookahead, low, who, flag): return rack, lookahead, low, who, flag
        def turn(rack, names, lookahead): return search(rack, lookahead, -math.inf, names[1], False)
        def main():
            lookahead = int(input("How far? "))
            rack = None
            rack = ["-"] * 5
            turn(rack, ("red", "blue"), lookahead)
    """
    assert first_call(tmp_path, source) == (["-"] * 5, 3, -math.inf, "blue", False)


def test_two_arguments_that_name_one_board_are_given_one_board(tmp_path):
    source = """
        class Bot:
            def __init__(self, cells): self.cells = cells
            def search(self, cells): return self.cells is cells, cells
        def main():
            cells = [1, 2]
            Bot(cells).search(cells)
    """
    assert first_call(tmp_path, source, "Bot.search") == (True, [1, 2])


@pytest.mark.parametrize("game", ["input()", "while True: len('')"], ids=["asks", "never ends"])
def test_an_object_that_starts_its_game_as_it_is_made_is_taken_as_far_as_it_got(tmp_path, game):
    source = f"""
        class Game:
            def __init__(self):
                self.heaps = [3, 4]
                {game}
            def search(self): return self.heaps
    """
    assert first_call(tmp_path, source, "Game.search") == [3, 4]


def test_a_method_is_not_given_an_object_whose_class_has_another_version_of_it(tmp_path):
    source = """
        class Plain:
            def search(self): return type(self).__name__
        class Pruning(Plain):
            def search(self): return ""
        def main(): Pruning().search()
    """
    assert first_call(tmp_path, source, "Plain.search") == "Plain"


@pytest.mark.slow
def test_the_function_that_chooses_is_checked_on_many_positions_behind_a_window_that_cannot_be_clicked(debugged):
    Path("window.py").write_text(WINDOW, encoding="utf-8")
    assert debugged(RULES, "--json").json["correct"]
    report = debugged(changed(RULES, ["return max(scores,", "return min(scores,"]), "--json").json
    assert "opening position" in report["conventions"][0]
    assert report["faults"][0]["function"] == "computer_move"


@pytest.mark.slow
def test_a_search_that_its_game_can_call_is_checked_though_no_game_of_ours_did(debugged):
    source = changed(CHECKERS, ["\nif __name__", PLAIN + "\nif __name__", "    for _ in range(20):", SECRET])
    report = debugged(source, "--json").json
    assert report["correct"] and any("`minimax` on an opening position" in each for each in report["checked"])
    assert not any("never ran" in each for each in report["unchecked"])
    [fault] = debugged(changed(source, ["else min(values)", "else max(values)"]), "--json").json["faults"]
    assert "else max(values)" in fault["code"]


@pytest.mark.slow
def test_a_search_that_nothing_calls_is_named_and_not_judged(debugged):
    source = changed(CHECKERS, ["\nif __name__", PLAIN.replace("else min(", "else max(") + "\nif __name__"])
    report = debugged(source, "--json").json
    assert report["correct"] and any("`minimax` never ran" in each for each in report["unchecked"])


@pytest.mark.slow
def test_a_search_that_we_may_have_started_for_the_wrong_player_is_not_said_to_play_to_lose(debugged):
    source = changed(RULES, ["return sum(map(sum, board))", "return -sum(map(sum, board))"])
    assert debugged(source, "--json").json["faults"] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        ["import math\n", "import math\nfrom numba import njit\n", "def evaluate", "@njit(cache=True)\ndef evaluate"],
        [
            "import math\n",
            "import math\nfrom multiprocessing import Pool\n",
            "make_move(board, computer_move(board))",
            "make_move(board, Pool(2).map(computer_move, [board])[0])",
        ],
    ],
    ids=["numba", "a pool of processes"],
)
def test_its_own_game_is_played_with_what_only_makes_it_quicker(debugged, change):
    report = debugged(changed(CHECKERS, change), "--json").json
    assert report["correct"] and "Its own game was played" in report["conventions"][0]


@pytest.mark.slow
def test_a_later_position_keeps_the_first_calls_player_though_the_search_names_the_last_mover(debugged):
    source = """
        def minimax(board, depth, side):
            moves = legal_moves(board, -side)
            if depth == 0 or not moves:
                return evaluate(board)
            values = [minimax(make_move(board, move), depth - 1, -side) for move in moves]
            return min(values) if side == 1 else max(values)


        def choose(board, side):
            return max(legal_moves(board, side), key=lambda move: minimax(make_move(board, move), 3, 1))


        print(choose(new_board(), 1))
    """
    assert debugged(RULES[: RULES.index("def alphabeta")] + textwrap.dedent(source), "--json").json["correct"]

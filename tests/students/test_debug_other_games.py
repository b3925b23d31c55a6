"""What is known of a game without all its rules: whose pieces move, who is ahead, and who must pass."""

import pytest
from planted import changed, patched
from test_debug_several_faults import OTHER_GAMES

pytestmark = pytest.mark.slow

CHECKERS = (OTHER_GAMES / "checkers.py").read_text(encoding="utf-8")
OTHELLO = (OTHER_GAMES / "othello.py").read_text(encoding="utf-8")
PASSES = """    if not moves:  # pass
        return alphabeta(board, opponent(player), depth - 1, alpha, beta)[0], None
"""
OWN_COPY = ["    after = [row[:] for row in board]\n", "    after = board\n"]
OWN_COPY += ["    if depth == 0:\n", "    board = [row[:] for row in board]\n    if depth == 0:\n"]
OWN_COPY += ["    scores = {", "    board = [row[:] for row in board]\n    scores = {"]


def test_the_pieces_of_each_side_are_told_apart(debugged):
    report = debugged(CHECKERS, "--json").json
    assert report["correct"]
    assert any("X for its 1" in each and "O for its -1" in each for each in report["conventions"])


@pytest.mark.parametrize(
    ("change", "line", "words"),
    [
        (["return sum(map(sum, board))", "return -sum(map(sum, board))"], "sum(map", "the more pieces X has"),
        (["move), 3, False)", "move), 3, True)"], "3, True", "moved for X again"),
        (["max(scores, key=scores.get)", "max(scores)"], "max(scores)", "among the keys"),
        (["depth - 1, True, alpha, beta)", "depth - 1, True)"], "depth - 1, True)", "leaves out α and β"),
    ],
    ids=["the wrong side", "moves twice", "the keys of a dict", "no window"],
)
def test_a_slip_in_checkers_is_blamed_and_its_edit_passes(debugged, change, line, words):
    source = changed(CHECKERS, change)
    [fault] = debugged(source, "--json").json["faults"]
    assert line in fault["code"] and words in fault["text"]
    assert debugged(patched(source, fault["fix"]), "--json").json["correct"]


def test_moves_that_pile_up_on_a_calls_own_copy_are_found(debugged):
    fault = debugged(changed(CHECKERS, OWN_COPY), "--json").json["faults"][0]
    assert "its first still made" in fault["text"]


def test_giveaway_checkers_may_like_to_lose_pieces(debugged):
    source = "# Giveaway\n" + changed(CHECKERS, ["return sum(map(sum, board))", "return -sum(map(sum, board))"])
    assert debugged(source, "--json").json["faults"] == []


def test_othello_that_counts_the_other_players_discs_is_blamed(debugged):
    source = changed(OTHELLO, ['row.count("B") - row.count("W") for', 'row.count("W") - row.count("B") for'])
    source = changed(source, [' + 8 * (corners.count("B") - corners.count("W"))', ""])
    [fault] = debugged(source, "--json").json["faults"]
    assert "the more discs" in fault["text"] and fault["function"] == "disc_lead"


def test_a_pass_is_no_loss(debugged):
    fault = debugged(changed(OTHELLO, [PASSES, ""]), "--json").json["faults"][0]
    assert "must pass" in fault["text"] and "for move in moves" in fault["code"] and fault["confirmed"]


def test_a_search_that_deepens_is_not_said_to_leave_its_moves_unmade(debugged):
    deepens = "    values = [alphabeta(board, depth, True) for depth in (1, 2, 3)]\n    assert max(values) < 1000\n"
    source = changed(
        CHECKERS, ["def computer_move(board):\n", f"def outlook(board):\n{deepens}\n\ndef computer_move(board):\n"]
    )
    source = changed(
        source,
        [
            "        board = make_move(board, computer",
            "        outlook(board)\n        board = make_move(board, computer",
        ],
    )
    assert debugged(source, "--json").json["faults"] == []


def test_a_depth_that_only_one_player_counts_gets_advice(debugged):
    report = debugged(
        changed(CHECKERS, ["depth - 1, False, alpha", "depth, False, alpha", "3, False)", "2, False)"]), "--json"
    ).json
    assert report["faults"] == [] and any("only one player" in each for each in report["advice"])
    assert not any("only one player" in each for each in debugged(CHECKERS, "--json").json["advice"])


def test_a_move_that_is_an_object_is_not_read_as_one_of_its_numbers(debugged):
    objects = """class Piece:
    def __init__(self, row, col):
        self.row, self.col = row, col


class Move:
    def __init__(self, row, col, to_row, to_col):
        self.piece, self.to_row, self.to_col = Piece(row, col), to_row, to_col

    def __iter__(self):
        return iter((self.piece.row, self.piece.col, self.to_row, self.to_col))


def computer_move(board):
    moves, scores = [Move(*move) for move in legal_moves(board, 1)], []
    for move in moves:
        scores.append(alphabeta(make_move(board, move), 3, False))
    return moves[scores.index(max(scores))]


"""
    source = CHECKERS[: CHECKERS.index("def computer_move")] + objects + CHECKERS[CHECKERS.index("if __name__") :]
    assert debugged(source, "--json").json["correct"]
    assert debugged(changed(source, ["index(max(scores))", "index(min(scores))"]), "--json").json["faults"]

"""What is known of Othello: who can move, and which squares are good."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import isqrt
from statistics import fmean

from minimax_viz.games.lines.rules import BLANK, OTHER
from minimax_viz.students.debugging.positions import STRANGE, changes
from minimax_viz.students.debugging.reading import Reading, Symptom, shown
from minimax_viz.students.debugging.steps import Step

NO_MOVE_LEFT = "no move"
_MOVES_READ, _MOSTLY = 50, 0.8
_CORNER, _BESIDE_A_CORNER, _EDGE = 20, -5, 2
_LEAST_LOSS = 100  # no count of discs is as high


def is_played(reading: Reading) -> bool:
    """Most moves place a disc on a square board, and turn others over."""
    layout, moves = reading.layout, [step for step in reading.inner[:_MOVES_READ] if step.mover]
    return bool(layout and layout.rows == layout.columns and moves) and fmean(map(_turns_discs, moves)) > _MOSTLY


def _turns_discs(step: Step) -> bool:
    after = step.children[0].board
    cells = changes(step.board, after)
    return len(cells) > 1 and all(after[cell] == step.mover for cell in cells)


def good_squares(board: str, mark: str) -> int:
    """Its own, less the other player's."""
    signs = {mark: 1, OTHER[mark]: -1}
    return sum(signs.get(each, 0) * weight for each, weight in zip(board, _weights(isqrt(len(board))), strict=True))


@cache
def _weights(side: int) -> list[int]:
    inward = [min(place, side - 1 - place) for place in range(side)]
    near_a_corner = {0: _CORNER, 1: _BESIDE_A_CORNER}
    return [near_a_corner.get(max(square), _EDGE if 0 in square else 0) for square in product(inward, inward)]


def _can_move(board: str, mark: str) -> bool:
    side = isqrt(len(board))
    squares = {divmod(cell, side): each for cell, each in enumerate(board)}
    for (row, column), (down, right) in product(squares, product((-1, 0, 1), repeat=2)):
        line = "".join(squares.get((row + down * steps, column + right * steps), BLANK) for steps in range(side))
        if line.startswith(BLANK + OTHER[mark]) and line[1:].lstrip(OTHER[mark]).startswith(mark):
            return True
    return False


def passes_taken_for_losses(reading: Reading) -> Iterator[Symptom]:
    """A call that finds no move in its loop returns what its best value starts at, which is worse than any score."""
    for step in reading.steps if reading.may_know_the_game and is_played(reading) else []:
        above, board, loops = step.parent, step.board, step.call.loops
        if not (step.is_leaf and loops and step.call.line > max(loops) and above and above.mover and above.pick):
            continue
        stuck, worth = OTHER[above.mover], above.pick * (step.value or 0)
        if worth < max(reading.decisive, _LEAST_LOSS) or not board or STRANGE in board or _can_move(board, stuck):
            continue
        if _can_move(board, above.mover):
            truth = f"{stuck} has no move, and must pass"
        elif board.count(stuck) > board.count(above.mover):
            truth = f"the game is over, and {stuck} has more discs"
        else:
            continue
        text = (
            f"Here {truth}. But `{step.function.name}` went on to its loop, and returned {shown(step.value)}, "
            f"the value that it starts from. So it counts the game as lost for {stuck}."
        )
        yield Symptom("wrong-value", step, text, mark=NO_MOVE_LEFT)

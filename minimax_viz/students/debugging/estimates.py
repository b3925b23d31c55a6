"""Is an evaluation from the right side? Whatever else it counts, it does not fall as the player gets further ahead."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from math import isqrt
from statistics import StatisticsError, correlation, fmean
from typing import NamedTuple

from minimax_viz.games.lines.rules import BLANK, OTHER, LineGame
from minimax_viz.students.debugging.positions import changes
from minimax_viz.students.debugging.reading import Reading, Symptom, shown
from minimax_viz.students.debugging.rule_checks import worth_to_the_root
from minimax_viz.students.debugging.steps import Step

WRONG_SIDE, NO_MOVE_LEFT = "from the wrong side", "no move"
_MOST_ROOTS, _MOST_LEAVES, _FEWEST_LEAVES = 30, 50, 12  # whose estimates are compared with ours
_MANY_ROOTS, _CLEARLY = 5, 0.3
_INFINITE, _A_LOSS = 1e300, 100
_MOVES_READ, _MOSTLY = 50, 0.8  # to know Othello
_CORNER, _BESIDE_A_CORNER, _EDGE = 20, -5, 2


class _Measure(NamedTuple):
    """Of how far a player is ahead."""

    of: Callable[[str, str], int]  # a board, and a mark
    words: str  # for more of it, with a place for the mark
    opposed: tuple[float, float]  # the correlation with their estimates that is too low: in few searches, and in many


class _Estimate(NamedTuple):
    ours: int
    theirs: float  # turned so that the root wants it high
    step: Step


class _Comparison(NamedTuple):
    correlation: float
    estimates: list[_Estimate]


def _measures(reading: Reading) -> list[_Measure]:
    if rules := reading.rules:
        lines = _Measure(partial(_lines_begun, rules.game), "the more lines {} has begun", (-0.55, -0.3))
        return [] if rules.is_tictactoe else [lines]
    if not reading.may_know_the_game:
        return []
    if reading.layout and reading.layout.moves_pieces:
        return [_Measure(_discs, "the more pieces {} has", (-0.9, -0.7))]
    if not turns_discs_over(reading):
        return []
    # A good player of Othello may want few discs, but not above all else.
    discs = _Measure(_discs, "the more discs {} has", (-0.95, -0.85))
    return [discs, _Measure(_squares, "the more corners and edges {} has", (-0.8, -0.65))]


def turns_discs_over(reading: Reading) -> bool:
    moves = [(step, step.children[0]) for step in reading.inner[:_MOVES_READ] if step.mover]
    flips = [
        len(cells := changes(step.board, child.board)) > 1 and all(child.board[each] == step.mover for each in cells)
        for step, child in moves
    ]
    layout = reading.layout
    return bool(layout and layout.rows == layout.columns and flips) and fmean(flips) > _MOSTLY


def _lines_begun(game: LineGame, board: str, mark: str) -> int:
    total = 0
    for line in game.lines:
        marks = board[line[0] : line[-1] + 1 : line[1] - line[0]]
        own, others = marks.count(mark), marks.count(OTHER[mark])
        if not (own and others):
            total += own**2 - others**2
    return total


def _discs(board: str, mark: str) -> int:
    return board.count(mark) - board.count(OTHER[mark])


def _squares(board: str, mark: str) -> int:
    signs = {mark: 1, OTHER[mark]: -1}
    return sum(signs.get(each, 0) * weight for each, weight in zip(board, _weights(isqrt(len(board))), strict=True))


@cache
def _weights(side: int) -> list[int]:
    inward = [min(place, side - 1 - place) for place in range(side)]
    return [
        _CORNER
        if max(row, column) == 0
        else _BESIDE_A_CORNER
        if max(row, column) == 1
        else _EDGE * (0 in (row, column))
        for row in inward
        for column in inward
    ]


def _compared(reading: Reading, measure: _Measure) -> dict[Step, _Comparison]:
    """For each root, how well its estimates go with ours."""
    rules, found = reading.rules, {}
    for root in reading.roots[:_MOST_ROOTS]:
        worth, horizon = worth_to_the_root(reading, root), reading.horizon(root)
        leaves = list({step.board: step for step in worth if step.ply == horizon}.values())
        estimates = [
            _Estimate(measure.of(step.board, root.mover), worth[step], step)
            for step in leaves[:: len(leaves) // _MOST_LEAVES + 1]
            if BLANK in step.board and not (rules and rules.winner(step.board)) and abs(worth[step]) < _INFINITE
        ]
        with suppress(StatisticsError):  # one of the two never changes
            if len(estimates) >= _FEWEST_LEAVES:
                ours, theirs, _ = zip(*estimates, strict=True)
                found[root] = _Comparison(correlation(ours, theirs), estimates)
    return found


def agreement(reading: Reading) -> float:
    """With the measure that suits it best."""
    means = (
        fmean([each.correlation for each in _compared(reading, one).values()] or [0]) for one in _measures(reading)
    )
    return max(means, default=0)


def are_from_the_right_side(reading: Reading) -> bool:
    return agreement(reading) > _CLEARLY


def from_the_wrong_side(reading: Reading) -> Iterator[Symptom]:
    for measure in _measures(reading):
        found = _compared(reading, measure)
        for mark in "XO":
            runs = [each for root, each in found.items() if root.mover == mark]
            if not runs or fmean(each.correlation for each in runs) >= measure.opposed[len(runs) >= _MANY_ROOTS]:
                continue
            estimates = min(runs, key=lambda each: each.correlation).estimates
            bad, *_, good = sorted(estimates, key=lambda each: (each.ours, -each.theirs))
            if good.theirs < bad.theirs:
                text = (
                    f"Choosing for {mark}, it likes a board the less, {measure.words.format(mark)}. "
                    f"It estimated this one, the best for {mark} by that measure, at {shown(good.step.value)}, "
                    f"and preferred the worst, {reading.label(bad.step)}, at {shown(bad.step.value)}."
                )
                yield Symptom(
                    "flipped-sign", good.step, text, not (reading.rules and reading.has_extra_turns), WRONG_SIDE
                )


def passes_taken_for_losses(reading: Reading) -> Iterator[Symptom]:
    """In Othello a player with no move passes, or the discs are counted. Neither makes the one who is ahead lose."""
    for step in reading.steps if reading.may_know_the_game and turns_discs_over(reading) else []:
        above, has_looped = step.parent, step.is_leaf and step.call.loops is not None
        if not (has_looped and above and above.mover and above.aim and step.board and step.value is not None):
            continue
        stuck, is_its_start = OTHER[above.mover], step.call.line > max(step.call.loops or [0])
        if (
            is_its_start
            and above.aim.pick * step.value >= max(reading.decisive, _A_LOSS)
            and _discs(step.board, stuck) > 0
        ):
            text = (
                f"Here {stuck} has more discs, and no move. `{step.function.name}` went on to its loop, and returned "
                f"{shown(step.value)}, the value that it starts from. So it counts this as lost for {stuck}."
            )
            yield Symptom("wrong-value", step, text, mark=NO_MOVE_LEFT)

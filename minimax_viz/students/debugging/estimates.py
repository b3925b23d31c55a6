"""Is an evaluation from the right side? Whatever else it counts, it does not fall as the player gets further ahead."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from statistics import StatisticsError, correlation, fmean
from typing import NamedTuple

from minimax_viz.games.lines.rules import BLANK, OTHER, LineGame
from minimax_viz.students.debugging import othello
from minimax_viz.students.debugging.reading import Reading, Symptom, shown
from minimax_viz.students.debugging.rule_checks import worth_to_the_root
from minimax_viz.students.debugging.steps import Step

WRONG_SIDE = "from the wrong side"
_MOST_ROOTS, _MOST_LEAVES, _FEWEST_LEAVES = 30, 50, 12  # whose estimates are compared with ours
_MANY_ROOTS, _CLEARLY = 5, 0.3
_HEXAPAWN = 4  # rows. On so small a board, pieces are given up to win the race
_INFINITE = 1e300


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
    if reading.layout and reading.layout.moves_pieces and reading.layout.rows > _HEXAPAWN:
        return [_Measure(_pieces, "the more pieces {} has", (-0.9, -0.7))]
    if not othello.is_played(reading):
        return []
    # A good player of Othello may want few discs, but not above all else.
    discs = _Measure(_pieces, "the more discs {} has", (-0.95, -0.85))
    return [discs, _Measure(othello.good_squares, "the more corners and edges {} has", (-0.8, -0.65))]


def _lines_begun(game: LineGame, board: str, mark: str) -> int:
    total = 0
    for line in game.lines:
        marks = board[line[0] : line[-1] + 1 : line[1] - line[0]]
        own, others = marks.count(mark), marks.count(OTHER[mark])
        if not (own and others):
            total += own**2 - others**2
    return total


def _pieces(board: str, mark: str) -> int:
    return board.count(mark) - board.count(OTHER[mark])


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


def can_be_judged(reading: Reading) -> bool:
    return any(_compared(reading, measure) for measure in _measures(reading))


def are_from_the_right_side(reading: Reading) -> bool:
    return agreement(reading) > _CLEARLY


def _worst_and_best(estimates: list[_Estimate]) -> tuple[_Estimate, _Estimate]:
    worst, *_, best = sorted(estimates, key=lambda each: (each.ours, -each.theirs))
    return worst, best


def from_the_wrong_side(reading: Reading) -> Iterator[Symptom]:
    for measure in _measures(reading):
        found = _compared(reading, measure)
        for mark in "XO":
            runs = [each for root, each in found.items() if root.mover == mark]
            if not runs or fmean(each.correlation for each in runs) >= measure.opposed[len(runs) >= _MANY_ROOTS]:
                continue
            pairs = [_worst_and_best(each.estimates) for each in sorted(runs, key=lambda each: each.correlation)]
            bad, good = next((pair for pair in pairs if pair[1].theirs < min(0, pair[0].theirs)), pairs[0])
            if good.theirs < bad.theirs:
                text = (
                    f"Choosing for {mark}, it likes a board the less, {measure.words.format(mark)}. "
                    f"It estimated this one, the best for {mark} by that measure, at {shown(good.step.value)}, "
                    f"and preferred the worst, {reading.label(bad.step)}, at {shown(bad.step.value)}."
                )
                yield Symptom(
                    "flipped-sign", good.step, text, not (reading.rules and reading.has_extra_turns), WRONG_SIDE
                )

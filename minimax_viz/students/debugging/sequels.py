"""Did its game play the move that its search chose? The board of the game's next search shows that."""

from collections import Counter
from typing import NamedTuple

from minimax_viz.games.lines.rules import BLANK
from minimax_viz.students.debugging.positions import changes, new_cell
from minimax_viz.students.debugging.reading import Reading
from minimax_viz.students.debugging.steps import Step

_FEWEST = 5  # searches that must show the same
_NEARLY_ALWAYS = 0.8
_OFTEN = 0.25  # a game that swaps rows and columns still plays the diagonal as it was chosen


class Sequel(NamedTuple):
    root: Step
    cell: int  # the one that it chose
    later: Step  # the next search, after one move of each player

    @property
    def written(self) -> str:
        return self.later.board[self.cell]


def _turns_in_a_row(reading: Reading) -> list[tuple[Step, Step]]:
    root_of = {run: root for root, run in reading.run_of.items()}
    return [(root, root_of[run.following]) for root, run in reading.run_of.items() if run.following in root_of]


def moves_pieces(reading: Reading) -> bool:
    """Where marks are only placed, a move of each player changes two cells."""
    changed = [len(changes(root.cells, later.cells)) for root, later in _turns_in_a_row(reading)]
    return sum(count > 2 for count in changed) > len(changed) / 2  # a new game changes more, too


def sequels_in(reading: Reading) -> list[Sequel]:
    sequels = []
    for root, later in _turns_in_a_row(reading):
        cell = new_cell(root.board, root.chosen.board) if root.chosen and not root.searches_again else None
        if cell is not None and len(since := changes(root.board, later.board)) == 2:
            sequels += [Sequel(root, cell, later)] if all(root.board[each] == BLANK for each in since) else []
    return sequels


def _with_the_other_mark(sequels: list[Sequel]) -> Sequel | None:
    """An example, if its game nearly always writes another mark than the search tries."""
    played = [each for each in sequels if each.written != BLANK]
    written = Counter((each.root.mover, each.written) for each in played)
    has_one_side = len({mover for mover, _ in written}) == 1
    for (mover, mark), count in written.most_common(1):
        if has_one_side and mark != mover and count >= max(_FEWEST, _NEARLY_ALWAYS * len(played)):
            return next(each for each in played if each.written == mark)
    return None


def other_mark_written(reading: Reading, sequels: list[Sequel]) -> object:
    """As the program writes it. None if its game writes the mark that the search tries."""
    example, marks = _with_the_other_mark(sequels), (reading.layout and reading.layout.marks) or {}
    return next((theirs for theirs, ours in marks.items() if example and ours == example.written), None)


def doubts_about(reading: Reading, sequels: list[Sequel]) -> list[str]:
    """They are no faults, since a game may search for a hint, or play worse on purpose."""
    sure = [each for each in sequels if reading.is_move_sure(each.root)]
    unplayed = [each for each in sure if each.written == BLANK]
    if len(unplayed) >= max(_FEWEST, _OFTEN * len(sure)):
        return [
            f"{_told(reading, unplayed[0])} Its game did not play the chosen move in {len(unplayed)} of {len(sure)} "
            "turns. Look at the line that makes the computer's move."
        ]
    if example := _with_the_other_mark(sure):
        return [
            f"{_told(reading, example)} It searches for {example.root.mover}, and its game plays the move for "
            f"{example.written}. Look at which mark the computer is given."
        ]
    return []


def _told(reading: Reading, sequel: Sequel) -> str:
    root = sequel.root
    assert root.chosen
    return (
        f"At {reading.label(root)}, `{root.function.name}` chose {reading.move_name(root.chosen)}, "
        f"and {reading.label(sequel.later)} was the board at its next turn."
    )

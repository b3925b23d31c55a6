"""Tic-tac-toe and its family: k in a row on m rows and n columns. A move is a cell's number, from 1."""

from operator import itemgetter

from minimax_viz.game import Move
from minimax_viz.games.lines import BLANK, LineGame


class MNK(LineGame):
    move_noun = "cell"

    def __init__(self, rows: int = 3, columns: int = 3, length: int = 3, initial: str | None = None) -> None:
        super().__init__(rows, columns, length, initial)
        self.is_tictactoe = (rows, columns, length) == (3, 3, 3)
        self.name = "tictactoe" if self.is_tictactoe else f"mnk:{rows},{columns},{length}"
        self.small = self.initial.count(BLANK) <= 9
        self._cells = {str(cell + 1): cell for cell in range(self.size)}
        self.symmetries = _symmetries(rows, columns)
        self._mirrors = [itemgetter(*order, self.size) for order in self.symmetries]

    def actions(self, state: str) -> list[Move]:
        return [move for move, cell in self._cells.items() if state[cell] == BLANK]

    def move_cell(self, state: str, move: Move) -> int:
        return self._cells[move]

    def canonical(self, state: str) -> str:
        return min("".join(mirror(state)) for mirror in self._mirrors)


def is_tictactoe(game: object) -> bool:
    return isinstance(game, MNK) and game.is_tictactoe


def _symmetries(rows: int, columns: int) -> list[tuple[int, ...]]:
    """Each way to turn or flip the board, as the order in which to read its cells."""
    grid = [[row * columns + column for column in range(columns)] for row in range(rows)]
    grids = [grid, grid[::-1]]
    grids += [[row[::-1] for row in each] for each in grids]
    if rows == columns:
        grids += [[list(column) for column in zip(*each, strict=True)] for each in grids]
    return [tuple(cell for row in each for cell in row) for each in grids]

"""The magic square: three cells are a line exactly when their magic numbers sum to 15."""

from itertools import combinations
from typing import NamedTuple

SQUARE = (8, 3, 4, 1, 5, 9, 6, 7, 2)
TOTAL = 15


class Pair(NamedTuple):
    """Two cells of one player, and the cell that would bring their sum to 15. Cells count from 1."""

    player: str
    cells: tuple[int, int]
    sum: int
    needs: int
    cell: int | None
    open: bool


def number_of(cell: int) -> int:
    return SQUARE[cell - 1]


def cells_of(board: str, mark: str) -> list[int]:
    return [cell for cell in range(1, 10) if board[cell - 1] == mark]


def pairs(board: str) -> list[Pair]:
    found = []
    for mark in "XO":
        for first, second in combinations(cells_of(board, mark), 2):
            held = (number_of(first), number_of(second))
            needs = TOTAL - sum(held)
            cell = SQUARE.index(needs) + 1 if needs in SQUARE and needs not in held else None
            is_open = cell is not None and board[cell - 1] == "."
            found.append(Pair(mark, (first, second), sum(held), needs, cell, is_open))
    return found


def winning_triples(board: str, mark: str) -> list[tuple[int, int, int]]:
    return [cells for cells in combinations(cells_of(board, mark), 3) if sum(map(number_of, cells)) == TOTAL]

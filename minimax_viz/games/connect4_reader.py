"""Read a Connect Four position: the columns played, a drawn grid, or `empty`."""

import re

from minimax_viz.errors import InputError
from minimax_viz.games.connect4 import COLUMNS, ROWS, ConnectFour
from minimax_viz.games.grid_reader import read_grid
from minimax_viz.games.lines import BLANK
from minimax_viz.games.moves_reader import Token, play_through
from minimax_viz.games.turns import read_mark, set_position

_COLOURS = str.maketrans("RrYy", "XXOO")  # red moves first


def read_connect4(text: str, to_move: str | None, allow_unreachable: bool) -> ConnectFour:
    game = ConnectFour()
    digits = re.sub(r"[\s,;\"'“”\[\]-]", "", text)
    is_grid_of_numbers = len(digits) == ROWS * COLUMNS and set(digits) <= set("012")
    if digits.isascii() and digits.isdigit() and not is_grid_of_numbers:
        if to_move and read_mark(to_move) != "XO"[len(digits) % 2]:
            game.initial = game.initial[:-1] + "O"
        for move in play_through(game, [Token(digit) for digit in digits]):
            game.initial = game.result(game.initial, move)
        return game
    cells = read_grid(re.sub(r"(?i)\b[ry]+\b", lambda found: found[0].translate(_COLOURS), text), ROWS, COLUMNS)
    for cell in range(COLUMNS * (ROWS - 1)):
        if cells[cell] != BLANK and cells[cell + COLUMNS] == BLANK:
            raise InputError(
                f"The {cells[cell]} in column {cell % COLUMNS + 1}, row {ROWS - cell // COLUMNS} from the bottom, is a "
                "floating disc: the cell under it is empty. Draw the grid with its top row first."
            )
    set_position(game, cells, to_move, allow_unreachable)
    return game

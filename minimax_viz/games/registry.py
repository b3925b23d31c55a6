"""Turn text into a game that starts from the position it describes. Each game has one line in READERS."""

import importlib.util
import re
from collections.abc import Callable
from typing import NamedTuple

from minimax_viz.errors import InputError, MissingExtra, quoted
from minimax_viz.game import MAX, MIN, Game
from minimax_viz.games.grid_reader import MAX_CHARACTERS, is_numeric, read_grid, split_cells
from minimax_viz.games.mnk import MNK
from minimax_viz.games.tree import Tree
from minimax_viz.games.tree_reader import EXAMPLE, read_brackets, read_flat, without_decoration
from minimax_viz.games.turns import set_position
from minimax_viz.values import is_number
from minimax_viz.words import listed

MAX_SIDE = 8

_FEN = re.compile(r"[\s\"']*([1-9pnbrqk]+/){5,}[1-9pnbrqk]", re.IGNORECASE)
_DOCUMENT = re.compile(
    r"\A\s*\{|^\s*(- +)?[\"']?[^\s\"'#][^\n#]{0,80}?[\"']?:(\s|$)|\A(\s*+#.*+|\s*+---)*+\s*- +[-\[{]", re.M
)


class Request(NamedTuple):
    """A position as the user gave it, with the options that say how to read it."""

    text: str
    game: str | None = None
    to_move: str | None = None
    allow_unreachable: bool = False
    branching: int | None = None


def read_game(request: Request) -> Game:
    if not request.text.strip() and len(request.text) != 9:
        raise InputError(f'No board was given. Try a board like "XO..X...." or a tree like "{EXAMPLE}".')
    name = request.game.strip().lower().replace("-", "") if request.game else _guess_game(request)
    family = name.partition(":")[0]
    if family not in READERS:
        raise InputError(
            f"{quoted(name)} is not a game. Use --game {listed(READERS, 'or').replace('mnk', 'mnk:4,4,3')}."
        )
    if request.branching is not None and family != "tree":
        raise InputError("--branching is for a flat list of a tree's leaves. Leave it out for a board.")
    return READERS[family](request._replace(game=name))


def _tictactoe(request: Request) -> Game:
    game = MNK()
    set_position(game, read_grid(request.text, 3, 3), request.to_move, request.allow_unreachable)
    return game


def _mnk(request: Request) -> Game:
    size = re.fullmatch(r"mnk:\s*(\d{1,9})\s*[,x]\s*(\d{1,9})\s*[,x]\s*(\d{1,9})", request.game or "")
    if not size:
        raise InputError("Give the rows, the columns and the length of a line, like --game mnk:4,4,3.")
    rows, columns, length = map(int, size.groups())
    if max(rows, columns) > MAX_SIDE:
        raise InputError(f"A {rows}×{columns} board is too big: the limit is {MAX_SIDE}×{MAX_SIDE}. Use a smaller one.")
    if min(rows, columns) < 2 or not 2 <= length <= max(rows, columns):
        raise InputError(
            f"No game of {length} in a row fits a {rows}×{columns} board. Use at least 2 rows and 2 columns, "
            "and a line from 2 cells up to the longer side."
        )
    game = MNK(rows, columns, length)
    set_position(game, read_grid(request.text, rows, columns), request.to_move, request.allow_unreachable)
    return game


def _connect4(request: Request) -> Game:
    from minimax_viz.games.connect4_reader import read_connect4

    return read_connect4(request.text, request.to_move, request.allow_unreachable)


def _chess(request: Request) -> Game:
    require_chess()
    from minimax_viz.games.chess_reader import read_fen

    return read_fen(request.text, request.to_move)


def require_chess() -> None:
    if importlib.util.find_spec("chess") is None:
        raise MissingExtra('Chess needs the chess extra. Install it with `pip install chess` (in a clone: ".[chess]").')


def _tree(request: Request) -> Game:
    first = {"max": MAX, "min": MIN}.get((request.to_move or "max").lower())
    if first is None:
        raise InputError(f"In a tree the players are MAX and MIN, not {request.to_move}. Use --to-move max or min.")
    text = request.text
    if request.branching is not None:
        root = read_flat(text, request.branching)
    elif _is_document(text):
        from minimax_viz.games.documents import read_document
        from minimax_viz.games.tree_document import tree_from_document

        root = tree_from_document(read_document(text))
        if request.to_move and root.kind in (MAX, MIN) and root.kind is not first:
            raise InputError(f"The tree says that its root is {root.kind.name}. Leave out --to-move, or change it.")
    elif without_decoration(text[:MAX_CHARACTERS]).lstrip().startswith(("[", "(")):
        root = read_brackets(text)
    else:
        raise InputError(
            f"A flat list of numbers has no shape. Add --branching 2 (or 3, …), or use brackets: {EXAMPLE}."
        )
    return Tree(root, first, fractions=bool(re.search(r"\d/\d", text)))


READERS: dict[str, Callable[[Request], Game]] = {
    "tictactoe": _tictactoe,
    "tree": _tree,
    "mnk": _mnk,
    "connect4": _connect4,
    "chess": _chess,
}


def _is_document(text: str) -> bool:
    return "{" in text or bool(_DOCUMENT.search(text[:MAX_CHARACTERS]))


def _guess_game(request: Request) -> str:
    text = request.text[:MAX_CHARACTERS]
    if request.branching is not None or _is_document(text):
        return "tree"
    if _FEN.match(text):
        return "chess"
    plain = without_decoration(text)
    words = re.findall(r"[^\s\[\](),;]+", plain)
    numbers = [word for word in words if is_number(word)]
    cells = _cells(text, 3, 3)
    for name, rows, columns in (("mnk:4,4,4", 4, 4), ("connect4", 6, 7)):
        grid = _cells(text, rows, columns)
        if len(grid) == rows * columns and len(cells) != 9 and (len(numbers) < len(words) or not words):
            return name
    if re.fullmatch(r"\s*[1-7]+\s*", text) and len(cells) != 9:
        raise InputError("These digits look like the columns played in Connect Four. Add --game connect4.")
    if len(cells) == 9 and is_numeric(cells):
        raise InputError(
            "These nine numbers could be a board or a tree. Add --game tictactoe (1 is X, 0 is blank, "
            "−1 or 2 is O) or --game tree."
        )
    # On a board, a number is a zero or the number of the blank cell that it stands in.
    fits_board = len(cells) == 9 and all(
        cell in ("0", str(index), str(index + 1)) for index, cell in enumerate(cells) if is_number(cell)
    )
    if plain.lstrip().startswith(("[", "(")):
        all_numbers = len(numbers) == len(words) and (numbers or not cells)
        return "tree" if all_numbers or (numbers and not fits_board) else "tictactoe"
    return "tree" if len(numbers) == len(words) > 1 and not fits_board else "tictactoe"


def _cells(text: str, rows: int, columns: int) -> list[str]:
    try:
        return split_cells(text, rows, columns)
    except InputError:
        return []

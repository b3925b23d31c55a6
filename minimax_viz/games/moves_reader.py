"""Read the moves of a game as people write them: `5 1 9`, `519`, `X5 O1`, `1. 5 1 2. 9`, `b2 a3`."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from minimax_viz.errors import InputError, quoted
from minimax_viz.game import Game, Move
from minimax_viz.games.lines import LineGame
from minimax_viz.games.magic import SQUARE
from minimax_viz.games.mnk import MNK, is_tictactoe

MAX_MOVES = 1000
MAX_CHARACTERS = 1_000_000

# What each numbering calls cells 1 to 9.
NUMBERINGS = {"cell": range(1, 10), "zero": range(9), "magic": SQUARE, "numpad": (7, 8, 9, 4, 5, 6, 1, 2, 3)}

_MOVE_NUMBER = re.compile(r"(?<![\w.])(\d+)(?:\.+|\)|:)(?=\s*\w)")


class Token(NamedTuple):
    text: str
    mark: str = ""  # the X of "X5"


def split_moves(game: Game, text: str) -> list[Token]:
    text = re.sub(r"(?m)^\s*#.*|\A\s*\w+\s*=|[\ufeff\u200b]", " ", text)
    if not isinstance(game, LineGame):  # a tree's moves may have any names
        return [Token(word.strip()) for word in re.split(r"[,\n]" if "," in text else r"\s", text) if word.strip()]
    text = unicodedata.normalize("NFKC", text)
    if len(re.findall(r"[\[(]\s*\d\s*,\s*\d\s*[\])]", text)) > 1:
        raise InputError("Pairs such as (1, 2) could be rows or columns, from 0 or from 1. Write cells: 5 1 9.")
    numbers = [int(number) for number in _MOVE_NUMBER.findall(text)]
    if numbers[:1] == [1] and all(later - number in (0, 1) for number, later in pairwise(numbers)):
        text = _MOVE_NUMBER.sub(" ", text)
    text = re.sub(r"[,;/\[\]()\"'“”‘’>→–]|(?<=\w)-|-(?!\d)|\.(?!\w)", " ", text)
    # Where no move has two digits, "519" on its own is three moves.
    digits = r"\d+" if (isinstance(game, MNK) and game.size > 9) or re.search(r"\d\s+\d", text) else r"\d"
    moves = re.finditer(rf"(?:([xo])\s*[:=@]?\s*)?([a-h]\d|{digits})|\S+", text, re.IGNORECASE)
    return [Token(move[2] or move[0], (move[1] or "").upper()) for move in moves]


def play_through(game: Game, tokens: Sequence[Token], numbering: str = "cell") -> list[Move]:
    """The moves in the game's own names, each checked against the rules."""
    if len(tokens) > MAX_MOVES:
        raise InputError(f"The game has more than {MAX_MOVES:,} moves, which is the limit. Give a shorter one.")
    if numbering != "cell" and not is_tictactoe(game):
        raise InputError("--numbering is for tic-tac-toe. Leave it out for this game.")
    state, moves = game.initial, []
    for number, token in enumerate(tokens, 1):
        try:
            if game.is_terminal(state):
                raise InputError("the game was already over; remove this move and those after it")
            if token.mark not in ("", mover := game.player_name(game.to_move(state))):
                raise InputError(f"it is {mover}'s turn, not {token.mark}'s; check the order, or --first")
            moves.append(game.read_move(state, _as_cell(token.text, numbering)))
        except InputError as error:
            hint = " If cells count from 0, add --numbering zero." if token.text == "0" and is_tictactoe(game) else ""
            raise InputError(f"Move {number} ({quoted(token.mark + token.text)}): {error}.{hint}") from None
        state = game.result(state, moves[-1])
    return moves


def _as_cell(text: str, numbering: str) -> str:
    names = [str(name) for name in NUMBERINGS[numbering]]
    if numbering == "cell" or not text.isdigit():
        return text
    if text not in names:
        raise InputError(f"the {numbering} numbering has no {text}; use {min(names)} to {max(names)}")
    return str(names.index(text) + 1)

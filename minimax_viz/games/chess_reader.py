"""Read a chess position from FEN, and a game from PGN."""

import re

import chess

from minimax_viz.errors import InputError, quoted
from minimax_viz.games.chess import Chess

EXAMPLE = "8/8/8/8/8/2K5/7R/k7 w - - 0 1"

_FAULTS = {
    chess.STATUS_MISSING_KING: "a king is missing",
    chess.STATUS_TOO_MANY_KINGS: "one side has more than one king",
    chess.STATUS_TOO_MUCH_MATERIAL: "one side has more men than a game can give it",
    chess.STATUS_PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.STATUS_OPPOSITE_CHECK: "the side that is not to move is in check",
    chess.STATUS_INVALID_CASTLING_RIGHTS: "it allows castling where the king or rook has moved",
    chess.STATUS_INVALID_EP_SQUARE: "its en passant square is impossible",
}
_TURNS = {"white": chess.WHITE, "w": chess.WHITE, "max": chess.WHITE}
_TURNS |= {"black": chess.BLACK, "b": chess.BLACK, "min": chess.BLACK}


def read_fen(text: str, to_move: str | None) -> Chess:
    lines = [line for line in text.splitlines() if not line.lstrip().startswith("#")]
    fields = re.sub("[–—−]", "-", " ".join(lines)).strip(" \t\"'“”").split()
    fen = chess.STARTING_FEN if " ".join(fields).lower() in ("empty", "start", "startpos") else " ".join(fields)
    try:
        board = chess.Board(fen)
    except ValueError as error:
        cause = str(error).partition(": ")[0]
        raise InputError(f'{quoted(fen, 90)} is not a FEN: {cause}. One looks like "{EXAMPLE}".') from None
    if to_move:
        if to_move.lower() not in _TURNS:
            raise InputError(f"{quoted(to_move)} is not a side in chess. Use --to-move white or black.")
        if len(fen.split()) > 1 and board.turn != _TURNS[to_move.lower()]:
            raise InputError("The FEN gives the move to the other side. Change its w or b, or leave out --to-move.")
        board.turn = _TURNS[to_move.lower()]
    if status := board.status():
        cause = next((fault for flags, fault in _FAULTS.items() if status & flags), "no move could give that check")
        raise InputError(f"The FEN is an illegal position: {cause}. Correct it and try again.")
    return Chess(board)


def read_pgn(text: str, start: str | None, to_move: str | None) -> tuple[Chess, list[str]]:
    """The start and the main line's moves, unchecked. `chess.pgn` would pass over a mistyped move in silence."""
    tags = re.findall(r'^\s*\[(\w+)\s+"(.*)"\s*\]', text, re.MULTILINE)
    body = re.sub(r'(?m)^\s*\[\w+\s+".*|\{[^}]*\}|;.*|^[%#].*|\$\d+', " ", text)
    for _ in range(50):  # variations, the innermost first
        body = re.sub(r"\([^()]*\)", " ", body)
    games = [each for each in re.split(r"(?<!\S)(?:1-0|0-1|1/2-1/2|½-½|\*)(?!\S)", body) if each.strip()]
    if len(games) != 1:
        raise InputError(f"The PGN holds {len(games)} games. Give exactly one, like: 1. e4 e5 2. Nf3")
    game = read_fen(start or dict(tags).get("FEN", "start"), to_move)
    return game, re.sub(r"\b\d+\s*[.…]+|,|e\.p\.", " ", games[0]).split()

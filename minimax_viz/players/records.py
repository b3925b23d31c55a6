"""A game's moves from any source, and the small record that `play --save` writes."""

import json
import re
from collections.abc import Mapping, Sequence

from minimax_viz.errors import InputError
from minimax_viz.game import Game, Move
from minimax_viz.games.moves_reader import MAX_CHARACTERS, NUMBERINGS, Token, play_through, split_moves
from minimax_viz.games.registry import require_chess
from minimax_viz.options import Reading, game_of, one_of
from minimax_viz.sources import is_stored
from minimax_viz.trace.storage import check_schema, game_from, start_of

SCHEMA = "mmviz.game/1"

# A tag, a piece's move, or an opening pawn move that is no square of a small board.
_PGN = re.compile(r'^\s*\[\w+ +".*"\]|\b[KQRBN][a-h]?x?[a-h][1-8]\b|\A\s*1\. *[e-h][34]\b', re.MULTILINE)


def record(game: Game, moves: Sequence[Move], players: Mapping[str, str], seed: int) -> str:
    """It carries no seal: a played game is the user's own work, and the next game must not replace it."""
    document = {"schema": SCHEMA, **start_of(game), "moves": list(moves), "players": dict(players), "seed": seed}
    return json.dumps(document) + "\n"


def read_moves(text: str, start: str | None, reading: Reading, numbering: str = "cell") -> tuple[Game, list[Move]]:
    """`start` is the text of the position that the moves begin from."""
    if is_stored(text):
        if start is not None or numbering != "cell" or reading.to_move:
            raise InputError("A saved game has its own start and numbering. Leave out --from, --first and --numbering.")
        return _read_record(text)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"That is over {MAX_CHARACTERS:,} characters, too long for one game. Give one game's moves.")
    if (
        (_PGN.search(text) and not reading.game and start is None)
        or (reading.game or "").lower() == "chess"
        or (start and _is_chess(start, reading))
    ):
        require_chess()
        from minimax_viz.games.chess_reader import read_pgn

        chess, names = read_pgn(text, start, reading.to_move)
        return chess, play_through(chess, [Token(name) for name in names])
    game = game_of("empty" if start is None else start, reading)
    tokens = split_moves(game, text)
    if not tokens:
        raise InputError('No move was given. Try: mmviz step "5 1 9"')
    if tokens[0].mark and not reading.to_move and start is None:
        game = game_of("empty", reading._replace(to_move=tokens[0].mark))
    return game, play_through(game, tokens, one_of("--numbering", numbering, list(NUMBERINGS)))


def _is_chess(start: str, reading: Reading) -> bool:
    return game_of(start, reading).name == "chess"


def _read_record(text: str) -> tuple[Game, list[Move]]:
    check_schema(text, SCHEMA, "moves such as 5 1 9, or a file from `mmviz play --save`")
    try:
        document = json.loads(text)
        game, tokens = game_from(document), [Token(str(move)) for move in document["moves"]]
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("This is not a whole saved game. Give its moves instead, like 5 1 9.") from None
    return game, play_through(game, tokens)

"""What a variable may hold at the start of a game, where only its name tells."""

import copy
import inspect
import math
import re
import sys
from collections.abc import Callable
from enum import Enum
from functools import partial
from numbers import Integral
from typing import Any

from minimax_viz.students.loading.outline import NAMES_A_DEPTH
from minimax_viz.students.loading.stand_ins import StandIn

Maker = Callable[[], object]  # gives a fresh value each time

NAMES_A_BOARD = re.compile(r".*(board|state|grid|pos|game|node|rack|pile|heap|field|table).*|[bs]", re.I)
_PIECE = re.compile(r"[XO]|(.*_)?(ai|bot|comp\w*|human|player|piece|max|min|black|white|red|yellow)_?(\d|piece)?", re.I)
NAMES_A_PLAYER = re.compile(
    r".*(player|piece|turn|mark|colou?r|side|symbol|letter|agent|sign|joueur|j[uo]gador).*|id|who|me|p", re.I
)
_BY_NAME: dict[str, tuple[object, ...]] = {
    f"{NAMES_A_DEPTH.pattern}|difficulty": (3, 0),  # some count up from 0
    r"alpha|alfa|a": (-math.inf,),
    r"beta": (math.inf,),
    r"is_?[a-z].*|.*(maxim|minim).*|(max|min|ai|my)_?(turn|player)?": (True, False),
    r".*(memo|cache|seen|visited).*": ({},),
    r".*(number|index).*": (0,),
    r"n|.*(stones|sticks|count|remaining|total|coins|matches).*": (7,),
    r"win|app|.*(window|screen|surface|canvas|master|frame)": (StandIn(),),
}


def copies(*values: object) -> list[Maker]:
    return [partial(copy.deepcopy, value) for value in values]


def by_name(name: str) -> list[Maker]:
    """Empty for a name that may be a player's or a board's."""
    return next((copies(*values) for pattern, values in _BY_NAME.items() if re.fullmatch(pattern, name, re.I)), [])


def players(name: str, named: dict[str, Any], text: str) -> list[Maker]:
    """`named` holds the program's globals, and `text` its source. Empty unless the name is a player's."""
    found = [each for key, each in named.items() if _PIECE.fullmatch(key) and isinstance(each, Integral | str)]
    for key, kind in named.items():
        if isinstance(kind, type) and issubclass(kind, Enum) and NAMES_A_PLAYER.fullmatch(key):
            found += list(kind)
    # Interned like those in its source, which may compare them with `is`.
    marks = [sys.intern(mark) for mark in "XOxo" if re.search(f"['\"]{mark}['\"]", text)]
    return copies(*list(dict.fromkeys(found or marks or [1, -1, 2]))[:3]) if NAMES_A_PLAYER.fullmatch(name) else []


def boards_among(named: dict[str, Any]) -> list[Maker]:
    return copies(*(value for name, value in named.items() if NAMES_A_BOARD.fullmatch(name) and _is_data(value)))


def _is_data(value: Any) -> bool:
    is_code = callable(value) or inspect.ismodule(value) or isinstance(value, property | classmethod)
    return not is_code and not isinstance(value, int | float | str | Enum | None)


def othello_boards(text: str) -> list[Maker]:
    """Small ones, with 1 for black, and 2 or −1 for white."""
    lists = [[[0] * 6, [0] * 6, [0, 0, white, 1, 0, 0], [0, 0, 1, white, 0, 0], [0] * 6, [0] * 6] for white in (2, -1)]
    return copies(tuple(map(tuple, lists[0])), *lists) if re.search(r"(?i)othello|reversi", text) else []


def usual_boards(named: dict[str, Any]) -> list[Maker]:
    empty = named.get("EMPTY", 0)
    grids = [[[empty] * columns for _ in range(rows)] for rows, columns in ((3, 3), (6, 7), (7, 6))]
    if numpy := next((each for each in named.values() if inspect.ismodule(each) and each.__name__ == "numpy"), None):
        grids = [*map(numpy.array, grids), *grids]
    return copies(*grids, [empty] * 9, [" "] * 9, [[" "] * 3 for _ in range(3)], [3, 4, 5], 7)

"""Tic-tac-toe and alpha-beta again, sharing no code with the package: sets of cells, solved from the end."""

import math
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

# Three cells are a line when their coordinates are collinear.
LINES = [
    {a, b, c}
    for a, b, c in combinations(range(9), 3)
    if (b // 3 - a // 3) * (c % 3 - a % 3) == (c // 3 - a // 3) * (b % 3 - a % 3)
]


class Truth(NamedTuple):
    value: int
    plies: int | None
    nodes: int
    games: tuple  # X wins, draws, O wins
    best: tuple


def other(mark):
    return "O" if mark == "X" else "X"


@cache
def has_line(board, mark):
    held = {cell for cell in range(9) if board[cell] == mark}
    return any(line <= held for line in LINES)


def is_over(board):
    return has_line(board, "X") or has_line(board, "O") or "." not in board


def put(board, cell, mark):
    return board[: cell - 1] + mark + board[cell:]


def free(board):
    return [cell for cell in range(1, 10) if board[cell - 1] == "."]


def wins(board, mark):
    return [cell for cell in free(board) if has_line(put(board, cell, mark), mark)]


@cache
def solved():
    """The truth about each (board, player to move) that a game reaches, whoever starts."""
    layers = [{("." * 9, "X"), ("." * 9, "O")}]
    for _ in range(9):
        layers.append({(put(b, c, m), other(m)) for b, m in layers[-1] if not is_over(b) for c in free(b)})
    table = {}
    for board, mark in (position for layer in reversed(layers) for position in sorted(layer)):
        if is_over(board):
            value = has_line(board, "X") - has_line(board, "O")
            table[board, mark] = Truth(value, 0 if value else None, 1, (value > 0, value == 0, value < 0), ())
            continue
        below = {cell: table[put(board, cell, mark), other(mark)] for cell in free(board)}
        rank = {c: t.value * (1 if mark == "X" else -1) * (20 - (t.plies or 0)) for c, t in below.items()}
        best = tuple(str(cell) for cell in below if rank[cell] == max(rank.values()))
        chosen = below[int(best[0])]
        table[board, mark] = Truth(
            chosen.value,
            chosen.plies + 1 if chosen.value else None,
            1 + sum(truth.nodes for truth in below.values()),
            tuple(sum(truth.games[part] for truth in below.values()) for part in range(3)),
            best,
        )
    return table


def every_board():
    return map("".join, product("XO.", repeat=9))


def tree_value(tree, maximizing=True):
    if not isinstance(tree, list):
        return tree
    return (max if maximizing else min)(tree_value(child, not maximizing) for child in tree)


def literal_alphabeta(tree, maximizing=True, on_equal=True):
    """Fail-soft alpha-beta on nested lists: the value, the visited paths and the skipped ones."""
    visited, skipped = [], []

    def visit(node, path, alpha, beta, is_max):
        visited.append(path)
        if not isinstance(node, list):
            return node
        seen = []
        for number, child in enumerate(node, 1):
            if seen and (alpha >= beta if on_equal else alpha > beta):
                skipped.append((*path, str(number)))
                continue
            seen.append(visit(child, (*path, str(number)), alpha, beta, not is_max))
            alpha, beta = (max(alpha, seen[-1]), beta) if is_max else (alpha, min(beta, seen[-1]))
        return max(seen) if is_max else min(seen)

    return visit(tree, (), -math.inf, math.inf, maximizing), visited, skipped


def as_tree(board, mark):
    if is_over(board):
        return has_line(board, "X") - has_line(board, "O")
    return [as_tree(put(board, cell, mark), other(mark)) for cell in free(board)]

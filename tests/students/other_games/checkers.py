"""Checkers on 6x6, with single jumps. Red, at 1, is MAX, and a king counts 2. Alpha-beta plays against random moves."""

import math
import random

SIZE = 6


def new_board():
    rows = [-1, -1, 0, 0, 1, 1]
    return [[rows[row] if (row + col) % 2 else 0 for col in range(SIZE)] for row in range(SIZE)]


def at(board, row, col):
    return board[row][col] if 0 <= row < SIZE and 0 <= col < SIZE else None


def legal_moves(board, side):
    steps, jumps = [], []
    for row in range(SIZE):
        for col in range(SIZE):
            piece = board[row][col]
            for down in (-1, 1) if piece == 2 * side else (-side,) if piece == side else ():
                for right in (-1, 1):
                    near = at(board, row + down, col + right)
                    if near == 0:
                        steps.append((row, col, row + down, col + right))
                    elif near and near * side < 0 and at(board, row + 2 * down, col + 2 * right) == 0:
                        jumps.append((row, col, row + 2 * down, col + 2 * right))
    return jumps + steps


def make_move(board, move):
    after = [row[:] for row in board]
    row, col, to_row, to_col = move
    piece, after[row][col] = after[row][col], 0
    if abs(to_row - row) == 2:
        after[(row + to_row) // 2][(col + to_col) // 2] = 0
    is_crowned = abs(piece) == 1 and to_row in (0, SIZE - 1)
    after[to_row][to_col] = 2 * piece if is_crowned else piece
    return after


def evaluate(board):
    return sum(map(sum, board))


def alphabeta(board, depth, maximizing, alpha=-math.inf, beta=math.inf):
    if depth == 0:
        return evaluate(board)
    if maximizing:
        best = -100
        for move in legal_moves(board, 1):
            best = max(best, alphabeta(make_move(board, move), depth - 1, False, alpha, beta))
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best
    best = 100
    for move in legal_moves(board, -1):
        best = min(best, alphabeta(make_move(board, move), depth - 1, True, alpha, beta))
        beta = min(beta, best)
        if alpha >= beta:
            break
    return best


def computer_move(board):
    scores = {move: alphabeta(make_move(board, move), 3, False) for move in legal_moves(board, 1)}
    return max(scores, key=scores.get)


if __name__ == "__main__":
    board = new_board()
    for _ in range(20):
        if not legal_moves(board, 1):
            break
        board = make_move(board, computer_move(board))
        if not legal_moves(board, -1):
            break
        board = make_move(board, random.choice(legal_moves(board, -1)))

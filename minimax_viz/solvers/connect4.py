"""Drive the Connect Four kernel: in plain Python at first, and compiled once a position proves hard."""

import importlib.util
import mmap
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import Any

from minimax_viz.game import Move
from minimax_viz.games.connect4 import ConnectFour
from minimax_viz.games.lines import BLANK
from minimax_viz.search.budget import Budget
from minimax_viz.solvers import connect4_kernel as kernel
from minimax_viz.solvers.solver import Range, Solver

_TABLE_SLOTS = 8_388_593  # a prime; 64 MB
_NODES_BEFORE_COMPILING = 25_000  # loading numba takes longer than these do in plain Python


class ConnectFourSolver(Solver):
    def __init__(self, game: ConnectFour) -> None:
        self.game = game
        self.table = memoryview(mmap.mmap(-1, 8 * _TABLE_SLOTS)).cast("q")  # pages cost nothing until they are used
        self.control = memoryview(bytearray(16)).cast("q")
        has_numba = not os.environ.get("MMVIZ_NO_NUMBA") and importlib.util.find_spec("numba") is not None
        self.plain_nodes_left = _NODES_BEFORE_COMPILING if has_numba else 2**62

    def span(self, state: str) -> int:
        return state.count(BLANK) + 1

    def promising(self, state: str) -> list[Move]:
        return sorted(self.game.actions(state), key=lambda move: abs(int(move) - 4))

    def probe(self, state: str, threshold: int, budget: Budget) -> Range:
        mine, taken = _bitboards(state)
        empty = state.count(BLANK)
        if kernel.winning_cells(mine, taken) & (taken + kernel.BOTTOM):
            return empty, empty

        def cells_left(score: int) -> int:
            """From the kernel's count of the winner's discs to the count of cells that all solvers use."""
            return 2 * score - empty % 2 if score > 0 else 2 * score + 1 - empty % 2 if score < 0 else 0

        kernel_threshold = max(score for score in range(-23, 23) if cells_left(score) <= threshold)
        while (score := self._run((mine, taken, 42 - empty, kernel_threshold), budget)) == kernel.STOPPED:
            pass
        return (cells_left(score), empty) if score > kernel_threshold else (-empty, cells_left(score))

    def _run(self, position: tuple[int, ...], budget: Budget) -> int:
        """The kernel runs in a thread, so that the clock and Ctrl-C can stop it even while it is compiled code."""
        control, is_plain = self.control, self.plain_nodes_left > 0
        if not is_plain and not _compiled.cache_info().currsize:
            with budget.paused("Compiling the solver; this is slow only the first time"):
                _compiled()
        control[kernel.NODES] = 0
        control[kernel.LIMIT] = min(budget.nodes_left, self.plain_nodes_left if is_plain else 2**62)
        negamax: Callable[..., int] = kernel.negamax if is_plain else _compiled()
        running = _worker().submit(negamax, *position, self.table, control)
        try:
            wait([running], budget.seconds_left)
        finally:
            control[kernel.LIMIT] = 0
            score = running.result()
            self.plain_nodes_left -= control[kernel.NODES]
        budget.spend(control[kernel.NODES], check=score == kernel.STOPPED)
        return score


def _bitboards(state: str) -> tuple[int, int]:
    bits = [(1 << 7 * (cell % 7) + 5 - cell // 7, mark) for cell, mark in enumerate(state[:42]) if mark != BLANK]
    return sum(bit for bit, mark in bits if mark == state[42]), sum(bit for bit, _ in bits)


@cache
def _worker() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1)


@cache
def _compiled() -> Callable[..., int]:
    """A second copy of the kernel's module, in which each function calls the compiled others."""
    try:
        import numba
    except ImportError:  # installed, but not for this numpy
        return kernel.negamax
    assert kernel.__spec__ is not None and kernel.__spec__.loader is not None
    copy: Any = importlib.util.module_from_spec(kernel.__spec__)
    kernel.__spec__.loader.exec_module(copy)
    for name in ("winning_cells", "count_bits", "key_of"):
        setattr(copy, name, numba.njit(getattr(copy, name)))
    array = numba.typeof(memoryview(bytearray(8)).cast("q"))
    signature = numba.int64(*[numba.int64] * 4, array, array)
    try:
        copy.negamax = numba.njit(nogil=True, cache=True)(copy.negamax)
    except RuntimeError:  # there is no folder that it may write to
        copy.negamax = numba.njit(nogil=True)(copy.negamax)
    copy.negamax.compile(signature)
    copy.negamax.disable_compile()
    compiled: Callable[..., int] = copy.negamax
    return compiled

"""Run a random function once for each way its draws can fall, and get the exact chance of each result.

A run replays the draws that lead to an untried branch, takes it, and goes on. A loop that retries until
a cell is free has no last branch; it shows itself when a run comes back to a state that it was in before.
"""

import sys
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from types import CodeType, FrameType

from minimax_viz.players import snapshot
from minimax_viz.players.dice import Draw
from minimax_viz.players.markov import Row, outcomes

MAX_RUNS = 3000
MAX_DRAWS = 60
MAX_SECONDS = 20


class TooManyBranches(Exception):
    pass


class _EndRun(BaseException):
    """Not an Exception, so that the player's own `except Exception` lets it through."""


@dataclass(eq=False)
class _Fork:
    weights: Sequence[int | Fraction]
    seen: snapshot.Snapshot
    state: Hashable
    targets: dict[int, Hashable] = field(default_factory=dict)  # a later fork, or a result


def follow_every_branch(run: Callable[[Draw], Hashable], outermost: CodeType) -> Row:
    """`run` calls the player once. `outermost` is the code that makes the call."""
    forks: list[_Fork] = []
    looping: dict[Hashable, _Fork] = {}
    untried: list[list[tuple[_Fork, int]]] = [[]]
    deadline = time.monotonic() + MAX_SECONDS
    for _ in range(MAX_RUNS):
        attempt = _Run(untried.pop(), forks, looping, untried, outermost)
        try:
            result = run(attempt.draw)
        except _EndRun:
            result = None
        if attempt.diverged or attempt.done < len(attempt.way) or time.monotonic() > deadline:
            break
        if not attempt.way:
            return {result: Fraction(1)}
        last, index = attempt.way[-1]
        last.targets.setdefault(index, result)
        if not untried:
            return outcomes({fork: _row(fork) for fork in forks}, forks[0])
    raise TooManyBranches


def _row(fork: _Fork) -> Row:
    weights: dict[Hashable, int | Fraction] = {}
    for index, weight in enumerate(fork.weights):
        weights[fork.targets[index]] = weights.get(fork.targets[index], 0) + weight
    total = sum(fork.weights)
    return {target: Fraction(weight, total) for target, weight in weights.items()}


@dataclass
class _Run:
    way: list[tuple[_Fork, int]]
    forks: list[_Fork]
    looping: dict[Hashable, _Fork]
    untried: list[list[tuple[_Fork, int]]]
    outermost: CodeType
    done: int = 0
    diverged: bool = False
    ended: bool = False
    counters: dict[tuple[int, str], Hashable] | None = None

    def draw(self, weights: Sequence[int | Fraction], so_far: Hashable = ()) -> int:
        if self.ended:  # a bare `except:` caught the end of the run
            self.diverged = True
            self.done += 1
            return self.done % len(weights)
        if self.counters is None:
            self.counters = snapshot.global_counters(self._frames())
        if self.done == len(self.way):
            self._new_fork(weights, so_far)
        fork, index = self.way[self.done]
        if fork.weights != weights or self.done > MAX_DRAWS:
            self.diverged = self.ended = True
            raise _EndRun
        self.done += 1
        return index

    def _frames(self) -> list[FrameType]:
        frames = snapshot.frames_above(sys._getframe(), self.outermost)
        return [frame for frame in frames if not frame.f_globals.get("__name__", "").startswith("minimax_viz.")]

    def _in_flight(self, now: snapshot.Snapshot) -> Hashable:
        """Earlier draws that may be in no variable yet, like the row in `randint(0, 2), randint(0, 2)`."""
        held, place = [], now.place
        for fork, index in reversed(self.way):
            if fork.seen.place < place:  # any other draw belongs to an earlier turn of a loop
                place = fork.seen.place
                held += [] if fork.seen.is_stored else [index]
        return tuple(held)

    def _new_fork(self, weights: Sequence[int | Fraction], so_far: Hashable) -> None:
        frames = self._frames()
        # Only what changed during this call counts: a tally of all calls differs from run to run.
        changed = frozenset(snapshot.global_counters(frames).items() - (self.counters or {}).items())
        now = snapshot.take(frames)
        state = (now, self._in_flight(now), changed, tuple(weights), so_far)
        for at, (earlier, _) in enumerate(self.way):
            if earlier.state == state:
                self.looping.update((each.state, each) for each, _ in self.way[at:])
        fork = self.looping.get(state) or _Fork(weights, now, state)
        if self.way:
            self.way[-1][0].targets[self.way[-1][1]] = fork
        if state in self.looping:
            self.ended = True
            raise _EndRun
        self.forks.append(fork)
        self.untried += ([*self.way, (fork, index)] for index in range(len(weights) - 1, 0, -1))
        self.way.append((fork, 0))

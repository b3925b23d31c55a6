"""A case is one call of their search, kept with all that it can reach, so that it can be made again and again."""

import copy
import random
import re
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any

from minimax_viz.core.budget import collector_paused
from minimax_viz.core.errors import InputError
from minimax_viz.core.words import listed
from minimax_viz.students.debugging.choices import NO_MOVE
from minimax_viz.students.debugging.reading import Failure, Ruling, Run
from minimax_viz.students.debugging.record import Call, State
from minimax_viz.students.debugging.recorder import MOST_LEVELS, Endless, Recording, Request, Stopped
from minimax_viz.students.faults import PlayerFailed
from minimax_viz.students.isolation import WaitsForInput
from minimax_viz.students.loading import Guard
from minimax_viz.students.loading.stand_ins import IN_AN_ERROR
from minimax_viz.students.memory import Memory
from minimax_viz.students.own_game.habits import Stuck
from minimax_viz.students.own_game.person import Enough
from minimax_viz.students.shapes import Reply

SCATTER = 7919  # a prime: its multiples pick from a list evenly, and the same each time
_HURRIES_AFTER = 60  # calls
_MOST_ANSWERS_KEPT = 40
_SEED = random.Random(0).getstate()


@dataclass(eq=False)
class Case:
    memory: Memory
    call: Callable[[Recording], object]
    most_calls: int = 3000
    state: str = ""  # the tic-tac-toe position, if we chose it
    mark: Any = None  # what its game wrote on the board for this move
    depths: tuple[int, ...] = ()  # those that its calls were given, down to the limit
    skipped: int = 0  # so many of them are left out, to make it quick
    is_real: bool = True  # False if its arguments are a guess of ours
    has_a_guessed_player: bool = False  # among them
    is_small: bool = False  # it has nine cells
    request: Request | None = None  # the real call
    state_given: State = field(default_factory=dict)  # and what it was given
    is_whole: bool = False  # only its top is recorded, however long it runs
    was_unanswered: bool = False  # it gave no move, with no search, and its game then failed
    is_refereed: bool = False  # its call gives a Ruling
    is_deepened: bool = False  # a call from inside a search, given the first call's depth. A failure may be our doing

    def shortened(self, plies: int) -> "Case":
        """An even number is left out, so that the same player is to move at the limit."""
        return replace(self, skipped=max(0, len(self.depths) - plies) // 2 * 2)


@dataclass(eq=False)
class Replay(Recording):
    depths: tuple[int, ...] = ()
    skipped: int = 0

    def prepared(self, request: Request, parent: Call | None) -> Request:
        name = request.function.depth
        is_a_reply = parent is not None and parent.function.loops and request.function.reach.is_search
        if self.skipped and name and is_a_reply and _is_the_first_loop(self.roots[-1], parent):
            depth = request.arguments()[name]
            if type(depth) is int:
                request = request.given(name, self._nearer_the_limit(depth))
        return super().prepared(request, parent)

    def _nearer_the_limit(self, depth: int) -> int:
        first, limit = self.depths[0], self.depths[-1]
        return max(depth - self.skipped, limit) if limit < first else min(depth + self.skipped, limit)


def _is_the_first_loop(root: Call, call: Call | None) -> bool:
    while not root.function.loops and root.children:
        root = root.children[-1]
    return root is call


def replay(case: Case, guard: Guard, files: Collection[str], may_prune: bool = True, most_recorded: int = 0) -> Run:
    most_recorded = most_recorded or (300 if case.is_whole else case.most_calls)
    recording = Replay(most_recorded, case.most_calls, True, may_prune, depths=case.depths, skipped=case.skipped)
    run = Run(recording, state=case.state, mark=case.mark, is_shortened=bool(case.skipped))
    run.is_refereed, run.was_unanswered = case.is_refereed, case.was_unanswered
    run.has_a_guessed_player = case.has_a_guessed_player
    case.memory.start_afresh()
    random.setstate(_SEED)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(0)
    try:
        with guard(), recording.switched_on(), collector_paused():
            _make_the_call(case, run, files)
    except PlayerFailed as failure:
        run.failure = Failure("crash", failure.fault.text, is_theirs=False)
    return run


def _make_the_call(case: Case, run: Run, files: Collection[str]) -> None:
    try:
        reply = case.call(run.recording)
        if isinstance(reply, Reply):
            run.cell, run.shown = reply.cell and reply.cell - 1, reply.shown
        elif isinstance(reply, Ruling):
            run.ruling = reply
    except (Endless, RecursionError) as error:
        is_a_loop = run.recording.turns > 1000 and isinstance(error, Endless)
        text = "never left a `while` loop" if is_a_loop else f"was still calling itself {MOST_LEVELS} calls deep"
        run.failure = Failure("endless-recursion", text, *last_line(error, files), case.is_real)
        if isinstance(error, RecursionError):
            run.failure = _circle_of_helpers(error, files) or run.failure
    except (Stopped, SystemExit, WaitsForInput, Stuck, TimeoutError):
        pass  # the search is too big for us or for its own clock, or the game goes on after it
    except (InputError, MemoryError):
        raise
    except Exception as error:
        text = raised(error)
        is_a_stand_in = re.search(f"{IN_AN_ERROR}|ModuleNotFound", text)
        is_theirs = (
            not is_a_stand_in
            and not isinstance(error, OSError | ImportError)
            and (case.is_real or isinstance(error, UnboundLocalError))
        )
        run.failure = Failure("crash", text, *last_line(error, files), is_theirs)


def raised(error: Exception) -> str:
    return f"raised {type(error).__name__}: {str(error)[:200]}".removesuffix(": ").rstrip(".")


def last_line(error: BaseException, files: Collection[str]) -> tuple[str, int]:
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    return next((place for place in reversed(places) if place[0] in files), ("", 0))


def _circle_of_helpers(error: RecursionError, files: Collection[str]) -> Failure | None:
    """Helpers that call one another with the very same arguments, so that no call can be the last."""
    frames = [each for each in traceback.walk_tb(error.__traceback__) if each[0].f_code.co_filename in files]
    turns = Counter(
        (
            frame.f_code,
            line,
            tuple(id(frame.f_locals.get(name)) for name in frame.f_code.co_varnames[: frame.f_code.co_argcount]),
        )
        for frame, line in frames
    )
    circle = sorted(
        ((line, code) for (code, line, _), count in turns.items() if count > MOST_LEVELS), key=itemgetter(0)
    )
    if not circle:
        return None
    calls = listed([f"`{code.co_name}` (line {line})" for line, code in circle])
    cause = f"{calls} {'calls itself' if len(circle) == 1 else 'call each other'} with the same arguments, without end."
    line, code = circle[0]
    return Failure("endless-recursion", "raised RecursionError", code.co_filename, line, cause=cause)


def case_of(request: Request) -> Case:
    memory = Memory([request.callee, request.args, request.kwargs])
    return Case(memory, lambda _: request.made(), request=request, state_given=request.state())


@dataclass(eq=False)
class Hurried(Recording):
    """A hurried search gets old answers to its deep calls. So it plays badly but legally, and meets varied positions.

    It is never judged: only its replays are.
    """

    answers: dict[str, list[Any]] = field(default_factory=dict)
    may_hurry: bool = True

    def call(self, request: Request, line: int = 0, items: object = ()) -> Any:
        function, parent = request.function, self.current
        earlier = self.answers.setdefault(function.name, [])
        self.may_hurry = self.may_hurry and not function.remembers  # it would keep our false answers
        if parent and earlier and function.reach.is_search and self._may_hurry_below(parent):
            parent.is_whole = False
            return copy.copy(earlier[self.count * SCATTER % len(earlier)])
        result = super().call(request, line, items)
        if len(earlier) < _MOST_ANSWERS_KEPT:
            earlier.append(copy.copy(result))
        return result

    def _may_hurry_below(self, parent: Call) -> bool:
        """Never at the top, so that every real move is tried."""
        root = self.roots[-1]
        is_deep = parent.function.loops and parent is not root and not _is_the_first_loop(root, parent)
        return self.may_hurry and self.count > _HURRIES_AFTER and is_deep


@dataclass(eq=False)
class Listener(Hurried):
    """Keeps each call that their game makes, and hurries it, so that many games can be played."""

    wanted: int = 0
    deadline: float = 0
    heard: list[tuple[Case, Run]] = field(default_factory=list)
    searches: int = 0
    unanswered: tuple[Case, Run] | None = None  # the last call, if it searched nothing and gave no move

    def call(self, request: Request, line: int = 0, items: object = ()) -> Any:
        if self.current is None and not self.is_below:
            return self._start(request, line, items)
        return super().call(request, line, items)

    def adopted(self, request: Request) -> Request:
        """It will be judged as a first call, so it must not keep what its caller was sure of."""
        return request.with_open_window()

    def tally(self) -> None:
        super().tally()
        if self.count % 256 == 0 and time.process_time() > self.deadline:
            raise Enough

    def turn(self) -> None:
        super().turn()
        if not self.current and not self.is_below and time.process_time() > self.deadline:
            raise Enough  # it waits for a referee, or another of its players is thinking

    def _start(self, request: Request, line: int, items: object) -> Any:
        if len(self.heard) >= self.wanted or (self.heard and time.process_time() > self.deadline):
            raise Enough
        case, seen = case_of(request), Recording()
        self.roots, self.count, self.recorded, self.answers = seen.roots, 0, 0, {}
        try:
            return super().call(request, line, items)
        except Endless:
            raise Enough from None
        finally:
            root = next(iter(seen.roots), None)
            self.unanswered = (case, Run(seen)) if root and not root.children and root.result in NO_MOVE else None
            if root and (root.children or not root.has_returned):  # not a move from a book, nor a turn with no search
                self.heard.append((case, Run(seen)))
                self.searches += 1
                case.depths = depths_under(root)


def depths_under(root: Call) -> tuple[int, ...]:
    """The depths on the way to its deepest call, if they count steadily towards a limit."""
    path = _deepest_path(root)
    first_loop = next((index for index, call in enumerate(path) if call.function.loops), len(path))
    given = [call.state.get(call.function.depth) for call in path[first_loop + 1 :] if call.function.reach.is_search]
    depths = [depth for depth, _ in groupby(given) if type(depth) is int]
    steps = {second - first for first, second in pairwise(depths)}
    is_limited = any(call.function.has_limit for call in path) and not any(call.function.cuts_by_depth for call in path)
    return tuple(depths) if steps in ({1}, {-1}) and is_limited else ()


def _deepest_path(call: Call) -> list[Call]:
    return [call, *max((_deepest_path(child) for child in call.children), key=len, default=[])]

"""A few calls give many: two plies into a search there is a new position, with the same player to move."""

import contextlib
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from minimax_viz.students.debugging.cases import Case, Hurried, case_of
from minimax_viz.students.debugging.record import PLAIN, Call, has_parts
from minimax_viz.students.debugging.recorder import Recording, Request, Stopped
from minimax_viz.students.faults import PlayerFailed
from minimax_viz.students.loading import Guard
from minimax_viz.students.own_game.guesses import NAMES_A_PLAYER
from minimax_viz.students.own_game.habits import Stuck
from minimax_viz.students.own_game.person import Enough

_EARLY_CALLS, _LATER_CALLS = 4, 40  # two plies down. A search that prunes may not get to a later one
_MOST_CALLS, _MOST_SECONDS = 3000, 4


def further_on(cases: list[Case], guard: Guard, wanted: int = 60) -> list[Case]:
    found: list[Case] = []
    draws = random.Random(0)
    waiting = list(cases)
    deadline = time.process_time() + _MOST_SECONDS
    for _ in takewhile(lambda _: time.process_time() < deadline, range(wanted)):
        case = waiting.pop() if waiting else draws.choice(cases + found)
        numbers = draws.randint(1, _EARLY_CALLS), draws.randint(1, _LATER_CALLS)
        descent = _Descent(most_calls=_MOST_CALLS, stops_endless=True, start=case, wanted=numbers)
        case.memory.start_afresh()
        with unjudged(guard, descent):
            case.call(descent)
        if descent.is_done or descent.count > _MOST_CALLS or all(root.has_returned for root in descent.roots):
            found += descent.found[-1:]  # if it failed, the positions on its way may be false ones
            waiting += descent.found[-1:]
    return found


@contextlib.contextmanager
def unjudged(guard: Guard, recording: Recording) -> Iterator[None]:
    with (
        contextlib.suppress(PlayerFailed),
        guard(),
        recording.switched_on(),
        contextlib.suppress(Stopped, Enough, Stuck),
    ):
        yield


@dataclass(eq=False)
class _Descent(Hurried):
    start: Case | None = None
    wanted: tuple[int, ...] = ()  # by their number among the calls that are two plies down
    found: list[Case] = field(default_factory=list)
    seen: int = 0
    is_done: bool = False

    def call(self, request: Request, line: int = 0, items: object = ()) -> Any:
        loops = [call for call in _running(self.roots[-1:]) if call.function.loops]
        is_a_position = len(loops) == 2 and loops[-1] is self.current and request.function.reach.is_search
        self.seen += is_a_position
        has_a_hidden_window = request.function.prunes and request.with_open_window() is request
        if not is_a_position or self.seen not in self.wanted or has_a_hidden_window:
            return super().call(request, line, items)
        request = self._as_a_root(request)
        case = self._case_at(request)
        try:
            result = Recording.call(self, request, line, items)
        finally:  # it may be too big to finish
            is_open = any(call.children for call in loops[-1].children[-1:])  # or else the game is over there
            self.found += [case] if is_open else []
        if self.seen == max(self.wanted):
            self.is_done = True
            raise Stopped
        return result

    def _as_a_root(self, request: Request) -> Request:
        assert self.start
        function, depths, request = request.function, self.start.depths, request.with_open_window()
        may_count_the_moves = self.start.is_small and depths[:1] < depths[-1:]  # to know when the board is full
        if not depths or not function.depth or may_count_the_moves:
            return request
        return request.given(function.depth, depths[0])

    def _case_at(self, inner: Request) -> Case:
        """Through the function that starts its search, if that can be given the position, since it chooses the move."""
        start, root = self.start, self.roots[-1]
        assert start
        has_moved_first = not start.state_given.items() <= root.state.items()  # as for the person
        is_a_chooser = root.function.loops and not root.function.reach.is_search and not has_moved_first
        case = _with_the_position(start.request, inner) if start.request and is_a_chooser else None
        if case is None or case.state_given == start.state_given:
            case = case_of(inner)
        case.is_real, case.has_a_guessed_player = start.is_real, start.has_a_guessed_player
        case.is_small, case.depths = start.is_small, start.depths
        case.is_deepened = bool(start.depths) or case.request is not inner
        return case


def _with_the_position(first: Request, inner: Request) -> Case | None:
    """None if there is no telling where the first call keeps something that the inner one was given."""
    given, function = first.arguments(), inner.function
    owner = vars(given["self"]) if has_parts(given.get("self")) and hasattr(given["self"], "__dict__") else {}
    held = {
        id(each) for each in (*given.values(), *owner.values(), *first.outside().values()) if type(each) not in PLAIN
    }
    with contextlib.ExitStack() as undo:
        for name, value in inner.arguments().items():
            # The same player is to move, but the inner call may name the one who has moved.
            is_the_turn = type(value) is bool or (NAMES_A_PLAYER.fullmatch(name) and not has_parts(value))
            if name in (function.depth, *function.window) or id(value) in held or is_the_turn:
                continue
            if name in given and name != "self":
                first = first.given(name, value)
            elif type(value) in PLAIN:
                continue
            elif place := _place_for(value, given):
                first = first.given(place, value)
            elif place := _place_for(value, owner):
                undo.callback(owner.update, {place: owner[place]})
                owner[place] = value
            else:
                return None
        return case_of(first)


def _place_for(value: object, variables: dict[str, Any]) -> str:
    """The only one that holds something of its type."""
    places = [name for name, each in variables.items() if type(each) is type(value) and name != "self"]
    return places[0] if len(places) == 1 else ""


def _running(calls: list[Call]) -> Iterator[Call]:
    while calls and not calls[-1].has_returned:
        yield calls[-1]
        calls = calls[-1].children

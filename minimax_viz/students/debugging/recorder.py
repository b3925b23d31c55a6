"""The one recorder, behind `debug` and `watch`. The recorder is the recursive call: hooks.py sends each one here."""

import math
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from operator import length_hint
from types import FunctionType, MethodType
from typing import Any, NamedTuple

from minimax_viz.students.debugging.functions import Function, Reason
from minimax_viz.students.debugging.record import Call, Exit, State, frozen, number_in, state_of

MOST_RECORDED = 20_000  # after these, only the top of the tree is recorded
MOST_LEVELS = 100
_TOP_LEVELS = 2
_MOST_TURNS = 300_000  # of `while` loops, between two calls of the search
_ROOM_FOR_THE_TOP = 1.45  # times as many calls
_COLLECTIONS = (list, tuple, range, set, frozenset, str, dict, *map(type, ({}.items(), {}.values(), {}.keys())))


class Stopped(BaseException):
    """Not an Exception, so that their code does not catch it."""


class Endless(Stopped):
    pass


class Request(NamedTuple):
    """A call that is about to be made."""

    callee: Callable[..., Any]
    inner: Any  # the plain function, under its decorators
    function: Function
    args: tuple[Any, ...]
    kwargs: dict[str, Any]

    def arguments(self) -> dict[str, Any]:
        names = self.function.parameters
        given = dict(zip(names, self._receiver() + self.args, strict=False)) | self.kwargs
        if len(given) >= len(names):
            return given
        positional = names[: self.inner.__code__.co_argcount]
        defaults = dict(zip(reversed(positional), reversed(self.inner.__defaults__ or ()), strict=False))
        every = defaults | (self.inner.__kwdefaults__ or {}) | given
        return {name: every[name] for name in names if name in every}

    def outside(self) -> dict[str, Any]:
        """The variables of the functions around it, and its globals."""
        names = self.inner.__globals__
        found = {name: names[name] for name in self.function.reach.globals if name in names}
        for name, cell in zip(self.inner.__code__.co_freevars, self.inner.__closure__ or (), strict=True):
            with suppress(ValueError):  # it has no value yet
                found[name] = cell.cell_contents
        return found

    def state(self) -> State:
        return state_of(self.outside() | self.arguments(), self.function.reach.attributes)

    def given(self, name: str, value: object) -> "Request":
        """The same, with another value for one argument."""
        place = self.function.parameters.index(name) - len(self._receiver())
        if place >= len(self.args):
            return self._replace(kwargs=self.kwargs | {name: value})
        return self._replace(args=(*self.args[:place], value, *self.args[place + 1 :]))

    def with_variable(self, name: str, value: object) -> "Request":
        """A parameter is given the value. A global is set to it, until its memory is put back."""
        if name in self.function.parameters:
            return self.given(name, value)
        self.inner.__globals__[name] = value
        return self

    def made(self) -> Any:
        """As a call from outside the search."""
        return Site(None, 0).at(self.callee, ())(*self.args, **self.kwargs)

    def with_open_window(self) -> "Request":
        """Bounds that are objects of their own, such as nodes, are left as they are."""
        window, given = self.function.window, self.arguments()
        if not window or any(number_in(given.get(name)) is None for name in window):
            return self
        return self.given(window[0], -math.inf).given(window[1], math.inf)

    def _receiver(self) -> tuple[object, ...]:
        return (self.callee.__self__,) if type(self.callee) is MethodType else ()


@dataclass(eq=False)
class Recording:
    most_recorded: int = MOST_RECORDED
    most_calls: float = math.inf  # then the search is stopped
    stops_endless: bool = False
    may_prune: bool = True
    roots: list[Call] = field(default_factory=list)
    recorded: int = 0
    count: int = 0  # with the calls that were not recorded
    current: Call | None = None
    is_below: bool = False  # a call that is not recorded is running
    comes_by_a_site: bool = False  # the call that is starting has been counted
    turns: int = 0
    label_error: str = ""
    unwatched: set[str] = field(default_factory=set)  # functions between one recorded call and the next

    @contextmanager
    def switched_on(self) -> Iterator[None]:
        earlier, running.recording = running.recording, self
        try:
            yield
        finally:
            running.recording = earlier

    def call(self, request: Request, line: int = 0, items: object = ()) -> Any:
        self.tally()
        parent, was_below = self.current, self.is_below
        request = self.prepared(request, parent)
        call = None if was_below or (parent and self._is_too_late(parent)) else self._enter(request, line, items)
        self.current, self.is_below, self.comes_by_a_site = call, call is None, True
        try:
            result = request.callee(*request.args, **request.kwargs)
            if call:
                call.result, call.has_returned = frozen(result), True
            return result
        finally:
            self.current, self.is_below, self.comes_by_a_site = parent, was_below, False
            if call and call.children:
                call.after, call.loops = request.state(), None

    def calls(self) -> list[Call]:
        """All that were recorded, the nearest to a root first."""
        calls = list(self.roots)
        for call in calls:  # it grows as we go
            calls += call.children
        return calls

    def tally(self) -> None:
        self.count, self.turns = self.count + 1, 0
        if self.count > self.most_calls:
            raise Stopped

    def turn(self) -> None:
        """Of one of their `while` loops."""
        if self.stops_endless and (self.current or self.is_below):
            self.turns += 1
            if self.turns > _MOST_TURNS:
                raise Endless

    def adopted(self, request: Request) -> Request:
        """For a call from a search that was started unseen, as through a table of functions."""
        return request

    def prepared(self, request: Request, parent: Call | None) -> Request:
        """A replay may change what a call is given."""
        return request.with_open_window() if not self.may_prune and request.function.reach.is_search else request

    def _is_too_late(self, parent: Call) -> bool:
        if parent.depth >= MOST_LEVELS and self.stops_endless:
            raise Endless
        is_past_the_top = parent.depth >= _TOP_LEVELS and not parent.children
        most = self.most_recorded if is_past_the_top else self.most_recorded * _ROOM_FOR_THE_TOP
        if parent.depth >= MOST_LEVELS or self.recorded >= most:
            parent.is_whole = False
            return True
        return False

    def _enter(self, request: Request, line: int, items: object) -> Call:
        parent = self.current
        call = Call(request.function, request.state(), parent.depth + 1 if parent else 0, line, frozen(items))
        self.recorded += 1
        if parent and parent.exit:
            parent.exit, parent.resumed_after = None, parent.resumed_after or len(parent.children)
        (parent.children if parent else self.roots).append(call)
        if label := request.function.label:
            self.is_below = True  # their label may call a watched function
            try:
                call.label = str(label(*request.args, **request.kwargs))[:200]
            except Exception as error:
                self.label_error = f"{type(error).__name__}: {error}"
        return call


class _Running(threading.local):
    recording: Recording | None = None


running = _Running()


def function_in(callee: Any) -> tuple[FunctionType, Function] | None:
    """The recorded function under a method or any decorators. hooks.py leaves its description in its code."""
    waiting = [callee.__func__ if type(callee) is MethodType else callee]
    for thing in waiting:  # it grows as we go
        if type(thing) is FunctionType and type(described := thing.__code__.co_consts[-1]) is Function:
            return thing, described
        if len(waiting) < 20 and callable(thing) and not isinstance(thing, type):
            waiting += [each for each in getattr(thing, "__dict__", {}).values() if callable(each)]
            for cell in getattr(thing, "__closure__", None) or ():
                with suppress(ValueError):
                    waiting.append(cell.cell_contents)
    return None


class _Recorded(partial[Any]):
    """Passes for the function that it is given first, since their code may keep that, compare it or ask its name."""

    def __eq__(self, other: object) -> bool:
        return bool(self.args[0] == (other.args[0] if isinstance(other, _Recorded) else other))

    def __hash__(self) -> int:
        return hash(self.args[0])

    def __getattr__(self, name: str) -> Any:
        return getattr(self.args[0], name)


class Site(NamedTuple):
    """A place in their code that calls the search."""

    owner: Function | None  # None in the game around the search
    line: int

    def at(self, callee: Any, items: object) -> Any:
        recording = running.recording
        if recording is None:
            return callee
        if recording.is_below:
            recording.tally()
            recording.comes_by_a_site = True
            return callee
        found = function_in(callee)
        return _Recorded(self._call, callee, *found, items) if found else callee

    def _call(
        self, callee: Any, inner: FunctionType, function: Function, items: object, /, *args: Any, **kwargs: Any
    ) -> Any:
        recording = running.recording
        if recording is None:  # it was kept for later, as a button's command is
            return callee(*args, **kwargs)
        parent = recording.current
        if parent and parent.function is not self.owner:
            if parent.function.reach.is_search:
                parent.is_whole = False
            else:
                recording.current = None  # the game has gone on, inside the function that made the last move
        request = Request(callee, inner, function, args, kwargs)
        if parent is None and self.owner and self.owner.reach.is_search:
            request = recording.adopted(request)
        try:
            return recording.call(request, self.line, items)
        finally:
            recording.current = parent


class Loop(NamedTuple):
    """A loop over the moves."""

    owner: Function
    line: int

    def over(self, items: Iterable[Any]) -> Iterable[Any]:
        call = _call_of(self.owner)
        if call is None:
            return items
        if call.loops is None:
            call.loops = {}
            if not call.children and not self.owner.reach.is_search:  # it may have made the person's move first
                frame = sys._getframe(1)
                variables = {
                    name: frame.f_globals[name] for name in self.owner.reach.globals if name in frame.f_globals
                }
                call.state = state_of(variables | dict(frame.f_locals), self.owner.reach.attributes)
        # Only a built-in collection is sure to tell what is left without running any of their code.
        if type(items) not in _COLLECTIONS:
            call.loops.pop(self.line, None)
            return items
        call.loops[self.line] = iterator = iter(items)
        return iterator


class WayOut(NamedTuple):
    """A `return`, or a `break` from a loop over the moves."""

    owner: Function
    line: int
    reason: Reason | None  # None if it leaves no such loop
    loops: tuple[int, ...]  # the lines of those around it

    def is_open(self) -> bool:
        return running.recording is None or running.recording.may_prune

    def taken(self, result: Any = None) -> Any:
        if call := _call_of(self.owner):
            call.line = self.line
            if self.reason and not call.exit:
                iterators = [(call.loops or {}).get(line) for line in self.loops]
                left = None if None in iterators else sum(length_hint(each) for each in iterators)
                call.exit = Exit(self.reason, self.line, left)
        return result


class WhileLoop:
    def turn(self) -> None:
        if running.recording:
            running.recording.turn()


def _call_of(function: Function) -> Call | None:
    call = running.recording and running.recording.current
    return call if call and call.function is function else None

"""Cases for a search that no game reached: a call at the start of the game, and the positions that follow from it."""

import ast
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial, wraps
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from minimax_viz.core.errors import InputError
from minimax_viz.students.debugging.cases import Case, Listener, replay
from minimax_viz.students.debugging.descent import further_on, unjudged
from minimax_viz.students.debugging.functions import Flow
from minimax_viz.students.debugging.gathering import PLAYING_SECONDS, sized, with_safe_depths
from minimax_viz.students.debugging.origins import fails_on_any_input
from minimax_viz.students.debugging.reading import Reading
from minimax_viz.students.debugging.record import Call
from minimax_viz.students.debugging.recorder import Recording, Site
from minimax_viz.students.debugging.versions import Versions
from minimax_viz.students.faults import PlayerFailed
from minimax_viz.students.isolation import alarm
from minimax_viz.students.loading import Guard, Program
from minimax_viz.students.loading.outline import names_called
from minimax_viz.students.memory import Memory
from minimax_viz.students.own_game.first_call import Openings
from minimax_viz.students.own_game.person import nobody_there

_SECONDS_TO_LOAD = 10  # a script's definitions


class Start(NamedTuple):
    name: str  # of the function that is called
    cases: list[Case]
    may_be_our_failure: bool = False


class Starts:
    def __init__(self, program: Program, versions: Versions, guard: Guard) -> None:
        self.program, self.versions, self.guard = program, versions, guard

    def wanted(self, name: str = "", besides: Collection[str] | None = None) -> list[ast.FunctionDef]:
        """`besides` names the functions that a game has reached. Then what no line of the game calls is left alone."""
        versions, graph, own = self.versions, self.versions.graph, str(self.program.path)
        searches = {each for each in graph.searches if versions.file_of[each] == own and not self.program.is_folder}
        searches = searches or set(graph.searches)
        found = [each for each in [*graph.starters, *graph.searches] if graph.below(each) & searches]
        if besides is not None:
            found = [each for each in found if self._loops_of(each) - {*besides} and self._is_called(each, besides)]
            found = [each for each in found if each.name not in besides]
        return [each for each in found if not name or name.endswith(each.name)]

    def _loops_of(self, function: ast.FunctionDef) -> set[str]:
        """The functions that may try moves, when this one is called."""
        versions = self.versions
        below = [each for each in (function, *versions.graph.below(function)) if each in versions.recorded]
        return {each.name for each in below if each in versions.graph.searches or Flow(each, versions.names).loops}

    def _is_called(self, function: ast.FunctionDef, reached: Collection[str]) -> bool:
        """By its game, or by a function that its game has reached."""
        idle = [each for each in self.versions.recorded if each.name not in reached]
        lines = [each for tree in self.versions.trees.values() for each in tree.body]
        lines = [inner for each in lines for inner in (each.body if isinstance(each, ast.ClassDef) else [each])]
        return function.name in names_called(each for each in lines if each not in idle)

    def load_its_scripts(self) -> None:
        """They hold the calls of its search, and may make its board."""
        for file in self.versions.sources:
            with suppress(PlayerFailed, InputError), nobody_there(self.program), self.guard(), alarm(_SECONDS_TO_LOAD):
                self.program.add_script(Path(file))

    def of(self, functions: list[ast.FunctionDef], besides: Collection[str] = ()) -> Iterator[Start]:
        """One for each search, through the first of these functions that gets to it."""
        as_loaded, openings = Memory(self.program.modules), Openings(self.program)
        reached, failing = set(besides), dict[ast.FunctionDef, Case]()
        for node in (each for each in functions if self._loops_of(each) - reached):
            for case, root in self._guessed(node, openings, as_loaded):
                names = {call.function.name for call in Recording(roots=[root]).calls() if call.children}
                if root.has_returned and _plies(root) > 1:  # so the guess was good
                    if (names & self._loops_of(node)) - reached:
                        reached |= names
                        cases = with_safe_depths([case], self.guard)
                        yield Start(node.name, sized(cases + further_on(cases, self.guard)))
                        break
                elif not (node in failing and failing[node].is_real) and (failed := self._failed(case, root)):
                    failing[node] = failed if failed.is_real else failing.get(node, failed)
        for node in sorted(failing, key=lambda each: not failing[each].is_real):
            if self._loops_of(node) - reached:
                reached |= self._loops_of(node)
                yield Start(node.name, [failing[node]], may_be_our_failure=not failing[node].is_real)

    def _failed(self, case: Case, root: Call) -> Case | None:
        """It counts as real if no argument could be the cause. If one could, it must at least have made a move."""
        failure = None if root.has_returned else replay(case, self.guard, self.versions.sources).failure
        if failure and fails_on_any_input(failure, partial(replay, case, self.guard, ()), self.versions):
            return replace(case, is_real=True)
        return case if failure and _plies(root) else None

    def _guessed(self, node: ast.FunctionDef, openings: Openings, as_loaded: Memory) -> Iterator[tuple[Case, Call]]:
        loaded = [vars(module) for module in self.program.modules]
        live = [each for each in self.versions.live(node) if any(each.__globals__ is names for names in loaded)]
        calls = []
        as_loaded.start_afresh()
        with unjudged(self.guard, Recording()):
            calls = [call for each in live for call in openings.calls(_recorded(each))]
        deadline = time.process_time() + 2 * PLAYING_SECONDS
        for call in takewhile(lambda _: time.process_time() < deadline, calls):
            listener = Listener(stops_endless=True, deadline=time.process_time() + PLAYING_SECONDS, wanted=1)
            as_loaded.start_afresh()
            with unjudged(self.guard, listener):
                call()
            for case, run in listener.heard:
                layout = Reading([run]).layout
                case.is_real, case.has_a_guessed_player = False, openings.has_guessed_a_player
                case.is_small = bool(layout and layout.is_small)
                yield case, run.recording.roots[0]


def _recorded(function: Callable[..., object]) -> Callable[..., object]:
    return wraps(function)(lambda *args, **kwargs: Site(None, 0).at(function, ())(*args, **kwargs))


def _plies(call: Call) -> int:
    chooses = call.function.loops or len(call.children) > 1
    return max(map(_plies, call.children)) + chooses if call.children else 0

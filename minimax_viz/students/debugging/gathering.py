"""Where cases come from: the program's own game, or else tic-tac-toe boards of ours."""

import contextlib
import math
import re
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import NamedTuple

from minimax_viz.games.lines.rules import BLANK
from minimax_viz.students.debugging.cases import SCATTER, Case, Listener, replay
from minimax_viz.students.debugging.checks import leftovers
from minimax_viz.students.debugging.examination import Bench
from minimax_viz.students.debugging.positions import TICTACTOE
from minimax_viz.students.debugging.reading import Failure, Reading, Run
from minimax_viz.students.debugging.record import Call, frozen
from minimax_viz.students.debugging.recorder import Recording, Site
from minimax_viz.students.debugging.sequels import doubts_about, moves_pieces, other_mark_written, sequels_in
from minimax_viz.students.debugging.staging import staged, states_to_try
from minimax_viz.students.debugging.versions import Versions
from minimax_viz.students.faults import PlayerFailed
from minimax_viz.students.isolation import WaitsForInput
from minimax_viz.students.loading import Guard, Program
from minimax_viz.students.loading.stand_ins import IN_AN_ERROR
from minimax_viz.students.memory import Memory
from minimax_viz.students.own_game.console import Console
from minimax_viz.students.own_game.person import ConsoleMaker, Person
from minimax_viz.students.shapes import Reply, Shape

ENOUGH_CASES = 12
_FEWEST_GAMES, _MOST_GAMES = 8, 100  # each game may have another seat, or another of its searches
_MOST_SEARCHES, _MOST_BIG_SEARCHES = 150, 70  # the second is for a game that is bigger than tic-tac-toe
_MOST_SEARCHES_OF_A_GAME, _SEARCHES_OF_A_SHORT_GAME = 45, 5
_MOST_IDLE_GAMES, _MOST_EMPTY_GAMES = 12, 25  # in a row, with no new search; and with none at all
PLAYING_SECONDS, _SECONDS_OF_A_SHORT_GAME = 3, 0.5  # of the processor, for very slow programs
_SEARCHES_READ = 40  # to learn its board
_LONGEST_SMALL_STATE = 160  # characters
_MOST_OVERDRAWN_SHARE = 0.4  # of its positions. Where more hold a negative number, the game has such numbers
_FEWEST_FAILURES = 2
_FAILS_ON_A_VALUE = re.compile(rf"raised (Type|Index|Key|Value)Error(?!.*({IN_AN_ERROR}))")
_REAL_BESIDE_OURS, _BOARDS_TO_COMPARE = 30, 12
_CALLS_OF_A_SMALL_CASE, _CALLS_TO_A_LEAF = 260, 100


class Played(NamedTuple):
    cases: list[Case]
    staged: Sequence[Case] = ()  # real calls, on boards of ours
    games: int = 0
    may_be_tictactoe: bool = True
    is_spoiled: bool = False  # its search leaves moves behind
    ending: str = ""  # of the last game, after "it"
    doubts: Sequence[str] = ()  # where its game did not play what its search chose
    crash: Failure | None = None  # of every game, over what its search returned


def from_its_game(
    program: Program,
    versions: Versions,
    guard: Guard,
    may_know_the_game: bool,
    name: str,
    keyboard: ConsoleMaker | None = None,
) -> Played:
    """With a `name`, only the calls that involve that function. With a `keyboard`, the student plays one game."""
    heard = _Heard()
    heard.play(program, versions, guard, name, keyboard)
    reading = Reading(list(heard.case_of)[:_SEARCHES_READ], None, may_know_the_game)
    sequels = sequels_in(reading)
    mark, layout = other_mark_written(reading, sequels), reading.layout
    is_small = bool(layout and layout.is_small)
    every = {run: replace(case, mark=mark, is_small=is_small) for run, case in heard.case_of.items()}
    usual = {(root.function, root.result) for run in every for root in run.recording.roots[:1] if root.children}
    for run in [run for run in every if every[run].was_unanswered]:
        if any((root.function, root.result) in usual for root in run.recording.roots):
            del every[run]  # it gives the same after a search, as where it makes its move itself
    unfinished = [run for run in every if not run.recording.roots[0].has_returned]
    if len(unfinished) < len(every) and not any(run.following for run in every):
        # It asks for a tree and searches that once. Ours may be one that it was never meant to take.
        every |= {run: replace(every[run], is_real=False) for run in unfinished}
    is_spoiled = any(leftovers(reading))
    if is_spoiled:  # then each later search of a game starts from what the one before left behind
        fair = {run: case for run, case in every.items() if run in heard.firsts}
    else:
        fair = {run: case for run, case in every.items() if _is_a_fair_position(reading, run.recording.roots[0])}
        overdrawn = [run for run in fair if not reading.rules and _has_a_negative_heap(run.recording.roots[0])]
        if len(overdrawn) < _MOST_OVERDRAWN_SHARE * len(fair):  # its game let the person take more than there was
            fair = {run: case for run, case in fair.items() if run not in overdrawn}
        else:  # but one that leaves no move at all is no position of the game
            fair = {run: case for run, case in fair.items() if run not in overdrawn or run.recording.roots[0].children}
    ours = staged(reading, {root: fair[run] for root, run in reading.run_of.items() if run in fair})
    cases, doubts = list((fair or every).values()), () if is_spoiled else doubts_about(reading, sequels)
    if reading.rules and every and not fair:
        doubts = [*doubts, "Each search that its game made began on a board where the game was over."]
    may_be_tictactoe = not layout or (is_small and (is_spoiled or not moves_pieces(reading)))
    return Played(
        cases, ours, heard.games, may_be_tictactoe, is_spoiled, heard.ending, doubts, heard.crash_of_every_game()
    )


class _Heard:
    """The searches that its game starts, each position once."""

    def __init__(self) -> None:
        self.case_of: dict[Run, Case] = {}
        self.firsts: set[Run] = set()  # of each game
        self.games, self.ending = 0, ""
        self._crashes: list[Failure | None] = []  # of each game that had a search, if its first answer caused one
        self._positions: set[object] = set()
        self._wanted = _MOST_SEARCHES

    def play(
        self, program: Program, versions: Versions, guard: Guard, name: str, keyboard: ConsoleMaker | None
    ) -> None:
        deadline = time.process_time() + PLAYING_SECONDS
        listener = Listener(stops_endless=True, deadline=deadline, wanted=_MOST_SEARCHES_OF_A_GAME)
        if keyboard:
            listener.deadline, listener.may_hurry = math.inf, False
        person = Person(program, versions.code_of, lambda: listener.searches, keyboard or Console)
        files = {Path(versions.file_of[each]).name for each in versions.graph.searches}
        file = program.path.name if program.path.name in files and not program.is_folder else ""
        idle = 0
        while not (keyboard and self.games):
            if not keyboard and not (self._wants_more(idle) and time.process_time() < deadline):
                if self.games >= _FEWEST_GAMES:
                    break
                listener.deadline = time.process_time() + _SECONDS_OF_A_SHORT_GAME
                listener.wanted = _SEARCHES_OF_A_SHORT_GAME
            listener.heard, known, has_hung = [], len(self.case_of), False
            try:
                with guard(), listener.switched_on():
                    self.ending = person.play()
            except PlayerFailed as failure:
                self.ending, has_hung = failure.fault.text, True
            if listener.unanswered and self.ending.startswith("raised") and listener.unanswered not in listener.heard:
                listener.unanswered[0].was_unanswered = True
                listener.heard.append(listener.unanswered)
            listener.unanswered = None
            searches = {run: case for case, run in listener.heard if _involves(run.recording.roots[0], name, file)}
            self._add_game(searches)
            self._crashes += [self._crash_over(list(searches), person, versions)] if searches else []
            idle = idle + 1 if len(self.case_of) == known else 0
            if has_hung:
                break
        person.leave()

    def _crash_over(self, searches: list[Run], person: Person, versions: Versions) -> Failure | None:
        """The game raised an error after its only search, on a line that reads what the search returned."""
        root = searches[0].recording.roots[0]
        has_an_answer = root.has_returned and root.result is not None  # a hurried search may find none
        if len(searches) > 1 or not has_an_answer or not person.crash or not _FAILS_ON_A_VALUE.match(self.ending):
            return None
        frame, line = person.crash
        file = frame.f_code.co_filename
        used = re.findall(r"\w+", versions.sources[file].split("\n")[line - 1])
        used += frame.f_code.co_varnames[: frame.f_code.co_argcount]
        if root.result not in [frozen(value) for name, value in frame.f_locals.items() if name in used]:
            return None
        error, name = self.ending.rpartition(" (")[0], root.function.name
        return Failure("crash", f"{error}. Before that, `{name}` had returned {root.result!r:.40}", file, line)

    def crash_of_every_game(self) -> Failure | None:
        """A search may be right, and give its move in a form that its own game cannot use."""
        places = {crash and (crash.file, crash.line) for crash in self._crashes}
        return self._crashes[0] if len(self._crashes) >= _FEWEST_FAILURES and len(places) == 1 else None

    def _wants_more(self, idle: int) -> bool:
        patience = _MOST_IDLE_GAMES if self.case_of else _MOST_EMPTY_GAMES
        return self.games < _MOST_GAMES and len(self.case_of) < self._wanted and idle < patience

    def _add_game(self, case_of: dict[Run, Case]) -> None:
        self.games += 1
        self.firsts.update(list(case_of)[:1])
        for run, following in pairwise(case_of):
            run.following = following
        for run, case in case_of.items():
            root = run.recording.roots[0]
            state = repr(root.state)
            if (root.function, state) not in self._positions:
                self._positions.add((root.function, state))
                self.case_of[run] = case
            if len(root.children) > 9 or len(state) > _LONGEST_SMALL_STATE:
                self._wanted = _MOST_BIG_SEARCHES


def _is_a_fair_position(reading: Reading, root: Call) -> bool:
    """Many a game lets the person take a cell twice, or asks for a move when the game is over."""
    layout, rules, name = reading.layout, reading.rules, reading.positions.places.get(root.function.name)
    if not layout or not rules or not name:  # and it may let the person type something that is no board at all
        return not layout or layout.rows < 3 or any(layout.cells_in(root.state, each) for each in root.state)
    board = layout.board_of(layout.cells_in(root.state, name))
    return bool(board) and rules.is_in_play(board)


def _has_a_negative_heap(root: Call) -> bool:
    held = [value for name, value in root.state.items() if name not in root.function.window]
    for value in held:  # it grows as we go
        held += value if type(value) is tuple else ()
    return any(type(value) is int and value < 0 for value in held)


def _involves(call: Call, name: str, file: str) -> bool:
    """Its game may also run a search from another file, on which the user has asked for no verdict."""
    is_meant = name.endswith(call.function.name) if name else file in ("", call.function.source.file)
    return is_meant or any(_involves(each, name, file) for each in call.children[:1])


def sized(cases: Sequence[Case], ours: Sequence[Case] = ()) -> list[Case]:
    """Most are shallow, to cover many positions; some are deep enough to show how the window is passed down."""
    mixed = [case for _, case in sorted(enumerate(cases), key=lambda each: each[0] * SCATTER % 101)]
    mixed = mixed[:_REAL_BESIDE_OURS] if ours else mixed
    if cases and cases[0].is_small:
        small = [replace(case, most_calls=_CALLS_OF_A_SMALL_CASE) for case in mixed]
        small[::8] = mixed[::8]
        return [*(case for case in cases if case.was_unanswered), *ours, *small]
    real = [case.shortened(4 if place % 6 == 2 else 2) for place, case in enumerate(mixed)]
    shallow = [case.shortened(2) for case in ours if case.depths]
    return in_turn([shallow[::3], shallow[1::3], shallow[2::3], real])


def in_turn(groups: Iterable[list[Case]]) -> list[Case]:
    """So that each group has its share, if time runs out."""
    return [case for alike in zip_longest(*groups) for case in alike if case]


def from_our_boards(program: Program, shape: Shape, step: int = 1) -> list[Case]:
    """Tic-tac-toe positions in each of its seats, the smallest first."""
    memory = memory_of(program, shape)
    states = states_to_try(TICTACTOE, shape.seats)[::step]
    return [case_on(state, shape, memory) for state in states]


def are_taken_up(cases: list[Case], bench: Bench) -> bool:
    """False if it never gets to an end on our boards, or its search starts from others. Then we call it wrongly."""
    small = [case for case in cases if case.state.count(BLANK) in (2, 3)]
    runs = [bench.run(case) for case in small[:: len(small) // _BOARDS_TO_COMPARE + 1]]
    boards = [root.board for root in Reading(runs).roots if root.board]
    has_our_marks = not boards or any(board.count("X") + board.count("O") > 2 for board in boards)
    return has_our_marks and any(run.shown or run.failure for run in runs)


def memory_of(program: Program, shape: Shape) -> Memory:
    for _, mark in shape.seats:  # make its objects now, so that they too can be put back as they were
        with contextlib.suppress(Exception, WaitsForInput, SystemExit):
            shape.call.stage(BLANK * 9 + mark)
    return Memory([*program.modules, shape.function, shape.objects])


def case_on(state: str, shape: Shape, memory: Memory) -> Case:
    return Case(memory, partial(_ask, shape, state), state=state)


def _ask(shape: Shape, state: str, recording: Recording) -> Reply:
    return shape.choose(state, Site(None, 0).at(shape.function, ()))


def with_safe_depths(cases: list[Case], guard: Guard) -> list[Case]:
    """We vary a search's depth only if it can bear that. On a tree that is written out, it would fail."""
    trials = (replace(case, skipped=plies, most_calls=_CALLS_TO_A_LEAF) for case in cases[:1] for plies in (2, -2))
    if cases and cases[0].depths and any(replay(trial, guard, ()).failure for trial in trials):
        return [replace(case, depths=()) for case in cases]
    return cases

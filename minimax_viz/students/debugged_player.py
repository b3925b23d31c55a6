"""Diagnose the search in a user's program: a plain function, which a process or a browser's worker may wrap."""

import re
from ast import FunctionDef
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from minimax_viz.core.errors import InputError
from minimax_viz.core.usercode import split_reference
from minimax_viz.core.words import counted, listed
from minimax_viz.games.lines.rules import OTHER
from minimax_viz.students.debugging import gathering, pacman
from minimax_viz.students.debugging.cases import Case
from minimax_viz.students.debugging.descent import further_on
from minimax_viz.students.debugging.diagnosis import Clinic
from minimax_viz.students.debugging.findings import Diagnosis
from minimax_viz.students.debugging.leaves import with_other_leaves
from minimax_viz.students.debugging.packing import packed
from minimax_viz.students.debugging.question import choice_on, whole_search
from minimax_viz.students.debugging.reading import Run
from minimax_viz.students.debugging.starts import Start
from minimax_viz.students.debugging.summary import never_ran
from minimax_viz.students.faults import Fault, PlayerFailed
from minimax_viz.students.isolation import Watchdog, file_inside, guarded, sealed_off
from minimax_viz.students.loading import Guard, Program, load_program
from minimax_viz.students.loading.stand_ins import IN_AN_ERROR
from minimax_viz.students.memory import Memory
from minimax_viz.students.own_game.keyboard import Keyboard, why_not_playable
from minimax_viz.students.own_game.person import NO_GAME
from minimax_viz.students.shapes import Shape, ShapeHints, find_shape
from minimax_viz.students.survey import Progress
from minimax_viz.students.terms import FINDING_SHAPE, Question, Said, Terminal, Terms, no_terminal

_TO_SHOW = {"X": "X...O....X", "O": "X...O...XO"}  # where no board is asked about, and no fault has one
_NAMES_ANOTHER_GAME = re.compile(
    r"connect.?(4|four)|gomoku|othello|reversi|checkers|chess|mancala|(four|five).in.a.row", re.I
)
_NAMES_TICTACTOE = re.compile(r"tic.?tac|noughts|ttt", re.I)
# No answer or stand-in of ours can cause these.
_ITS_OWN_CRASH = re.compile(
    rf"(?!.*(?:{IN_AN_ERROR}))"
    r"(?P<text>raised (?:NameError: name|TypeError: .* (?:missing \d+ required|takes \d+ pos)).*)"
    r" \((?P<file>.+\.py), line (?P<line>\d+)\)"
)
_NO_SEARCH = "It has no function that calls itself and chooses among the answers. Name the file that has your search."
_FROM_THE_START = "No game of its own reached {}, so we called it on an opening position."
_CURE_SECONDS_AFTER_A_PROOF = 6
_RUNS_FOR_CONVENTIONS = 25  # read beside the search that is shown


class _Gathered(NamedTuple):
    cases: list[Case]
    source: str  # a sentence on where they are from, or on why there are none
    shape: Shape | None = None
    agent: str = ""  # the one that they are about, of several
    others: list[Start] | None = None  # its other searches, where they have been looked for


def debug_program(
    reference: str,
    terms: Terms,
    question: Question,
    watchdog: Watchdog,
    progress: Progress,
    terminal: Terminal = no_terminal,
) -> Iterator[Diagnosis]:
    """Yields what is known so far, so that the last one stands if the work is cut short."""
    path, name = split_reference(reference)
    guard = partial(guarded, file_inside(path).resolve(), watchdog)
    program = load_program(path, guard)
    progress(FINDING_SHAPE, 0, "")
    clinic = Clinic(program, guard, progress)
    has_a_search = bool(clinic.versions.graph.searches)
    if not question.state and (agents := pacman.cases_of_agents(program, name)):
        gathered = _of_pacman(clinic, agents)
    elif question.state or terms.hints() != ShapeHints():
        gathered = _on_our_boards(clinic, _shape_asked_for(clinic, name, terms.hints()))
    elif not has_a_search:
        gathered = _gathered(clinic, name, gathering.Played([]), "")
    elif question.is_played:
        gathered = _gathered(clinic, name, _played_by_the_student(clinic, name, terminal), "You played its game")
    else:
        played = gathering.from_its_game(program, clinic.versions, guard, clinic.bench.may_know_the_game, name)
        how = f"Its own game was played {counted(played.games, 'time')} with random moves"
        gathered = _gathered(clinic, name, played, how)
    cases, source, shape, agent, others = gathered
    label = shape.name if shape else program.path.name
    if not cases:
        breach = clinic.breach()
        yield Diagnosis(label, bugs=[breach] if breach else [], unchecked=[source], has_a_search=has_a_search)
        return
    with clinic.opened():
        for diagnosis in clinic.diagnose(label, cases):
            diagnosis.conventions = list(dict.fromkeys([source, *diagnosis.conventions]))
            diagnosis.has_a_search = has_a_search
            if agent:
                diagnosis.bugs = [bug._replace(subject=f"`{agent}`") for bug in diagnosis.bugs]
                diagnosis.parts = {bug.part: False for bug in diagnosis.bugs}  # the later agents were not asked
            yield _to_send(diagnosis)
        if question.state or (question.wants_tree and not diagnosis.bugs):
            progress("Recording its search", 0, "")
            _add_its_search(diagnosis, clinic, gathered, question)
            yield _to_send(diagnosis, question.wants_tree)
    if not diagnosis.bugs and not cases[0].is_refereed:  # the course's own files have recursions too
        has_a_game = others is None
        if others is None:
            others = [] if name or question.state else _unreached(clinic)
        yield _to_send(_with_its_other_searches(diagnosis, clinic, others, has_a_game), question.wants_tree)


def _unreached(clinic: Clinic) -> list[Start]:
    """The searches that its game can call, though none of the games that we played did."""
    return _starts_of(clinic, clinic.starts.wanted(besides=clinic.sites), clinic.sites)


def _starts_of(clinic: Clinic, functions: list[FunctionDef], besides: Collection[str] = ()) -> list[Start]:
    if not functions:
        return []
    clinic.starts.load_its_scripts()
    with clinic.opened():
        return list(clinic.starts.of(functions, besides))


def _with_its_other_searches(diagnosis: Diagnosis, clinic: Clinic, others: list[Start], has_a_game: bool) -> Diagnosis:
    """Each is read by itself, since each may have its own conventions. The first that has a fault is reported."""
    sites, clinic.doubts, clinic.crash = clinic.sites, (), None
    for name, cases, _ in others:
        with clinic.opened():
            *_, other = clinic.diagnose(diagnosis.name, cases)
        if other.bugs:
            other.conventions.insert(0, _FROM_THE_START.format(f"`{name}`"))
            return other
        if other.is_correct:
            sites = clinic.sites | sites
            diagnosis.checked.append(f"We called `{name}` on an opening position, and found no fault in it either.")
        elif not has_a_game:  # where it has one, a guess of ours does not outweigh the real calls
            diagnosis.doubts += other.doubts
    diagnosis.unchecked += never_ran(sites, clinic.versions)
    return diagnosis


def _to_send(diagnosis: Diagnosis, wants_tree: bool = False) -> Diagnosis:
    if not diagnosis.has_a_search:  # it may never have been meant to play well, and that is for `prove` to judge
        diagnosis = replace(diagnosis, bugs=[bug for bug in diagnosis.bugs if bug.has_a_place], doubts=[])
        diagnosis.is_search_checked = False
    if diagnosis.bugs:  # most of what could not be told comes from the fault itself, and would only confuse
        unchecked = ["One fault can hide another. Mend this one, and then debug it again."]
        if not diagnosis.game:
            unchecked.append("Its rules and its evaluation were not checked, since its game was not recognised.")
        diagnosis = replace(diagnosis, unchecked=unchecked)
    return packed(diagnosis, wants_tree)


def _add_its_search(diagnosis: Diagnosis, clinic: Clinic, gathered: _Gathered, question: Question) -> None:
    cases = gathered.cases
    others = {clinic.bench.run(case): case for case in cases[:: len(cases) // _RUNS_FOR_CONVENTIONS + 1]}
    shown = _case_to_show(gathered.shape, others, question)
    if question.state:
        is_sound = diagnosis.is_correct or bool(clinic.cure)
        diagnosis.choice, diagnosis.search = choice_on(clinic, shown, list(others), is_sound)
    else:
        diagnosis.search = whole_search(clinic, shown, list(others))[1]


def _played_by_the_student(clinic: Clinic, name: str, terminal: Terminal) -> gathering.Played:
    program, versions = clinic.program, clinic.versions
    if reason := why_not_playable(versions.sources.values()):
        raise InputError(f"{program.path.name} {reason}. Leave out --play.")
    terminal(Said("Play your game. When it ends, or you press Ctrl-D, its searches are checked.\n\n"))
    untimed, keyboard = partial(sealed_off, program.path), partial(Keyboard, terminal)
    played = gathering.from_its_game(program, versions, untimed, clinic.bench.may_know_the_game, name, keyboard)
    terminal(Said(f"\nYour game {played.ending or 'was stopped'}. Checking its searches.\n\n"))
    return played


def _gathered(clinic: Clinic, name: str, played: gathering.Played, how: str) -> _Gathered:
    """From the best source that gives enough. `how` says who played its game."""
    clinic.doubts, clinic.crash = played.doubts, played.crash
    source = f"{how}, for {counted(len(played.cases), 'real search', 'real searches')}."
    if played.staged:
        cases = gathering.sized(played.cases, played.staged)
        return _Gathered(cases, f"{source} {len(played.staged):,} more had boards of ours.")
    if played.may_be_tictactoe and not _names_another_game(clinic.program):
        with suppress(InputError, PlayerFailed):
            gathered = _on_our_boards(clinic, _shape(clinic, name, ShapeHints()))
            with clinic.opened():
                if gathering.are_taken_up(gathered.cases, clinic.bench):
                    return gathered
    if not clinic.versions.graph.searches:
        return _Gathered([], _NO_SEARCH)
    if not played.cases:
        return _from_the_start(clinic, name, played.ending)
    with clinic.opened():
        if others := with_other_leaves(played.cases[0], clinic.bench.guard):
            source += f" {len(others)} more had the same tree, with other leaves in the same range."
            return _Gathered([*played.cases[: gathering.ENOUGH_CASES], *others], source)
        cases = gathering.with_safe_depths(played.cases, clinic.bench.guard)
        if len(cases) < gathering.ENOUGH_CASES and not played.is_spoiled:
            cases = cases + further_on(cases, clinic.bench.guard)
    return _Gathered(gathering.sized(cases), source)


def _of_pacman(clinic: Clinic, agents: dict[str, list[Case]]) -> _Gathered:
    """The first agent that has a fault, or else all of them."""
    written = {name: cases for name, cases in agents.items() if cases}
    if not written:
        return _Gathered([], f"No agent is written yet. Begin with `getAction` in `{next(iter(agents))}`.")
    with clinic.opened():
        for name, cases in written.items():
            if _has_a_fault(clinic, cases):
                return _Gathered(cases, pacman.source_of([name]), agent=name)
    return _Gathered(gathering.in_turn(written.values()), pacman.source_of(written))


def _has_a_fault(clinic: Clinic, cases: list[Case]) -> bool:
    return bool(clinic.bench.examine({clinic.bench.run(case): case for case in cases}).certain)


def _on_our_boards(clinic: Clinic, shape: Shape) -> _Gathered:
    with clinic.bench.guard():
        return _Gathered(gathering.from_our_boards(clinic.program, shape), shape.notes[0], shape)


def _from_the_start(clinic: Clinic, name: str, ending: str) -> _Gathered:
    """`ending` says how its own game ended, with no search."""
    starts, crash = _starts_of(clinic, clinic.starts.wanted(name)), _ITS_OWN_CRASH.fullmatch(ending)
    if starts and not (crash and starts[0].may_be_our_failure):
        return _Gathered(starts[0].cases, _FROM_THE_START.format(f"`{starts[0].name}`"), others=starts[1:])
    if crash:
        file = next(each for each in clinic.versions.sources if Path(each).name == crash["file"])
        code = clinic.versions.sources[file].split("\n")[int(crash["line"]) - 1].strip()
        raise PlayerFailed(Fault("raised", crash["text"], f"{crash['file']}, line {crash['line']}: {code}"))
    searches = listed(dict.fromkeys(f"`{each.name}`" for each in clinic.versions.graph.searches), "or")
    cause = f"Its game {ending or 'was stopped'} before {searches} searched a move."
    if ending == NO_GAME:
        cause = f"It has no game that calls {searches}, and we could not guess the arguments."
    way_out = "End the file with a call of your search, in place of any game."
    if not why_not_playable(clinic.versions.sources.values()):
        way_out += " Or play as far as its move, with --play."
    return _Gathered([], f"{cause} {way_out}")


def _names_another_game(program: Program) -> bool:
    return bool(_NAMES_ANOTHER_GAME.search(_text_of(program))) and not _NAMES_TICTACTOE.search(_text_of(program))


def _text_of(program: Program) -> str:
    return " ".join([program.path.name, *program.sources.values()])


def _shape_asked_for(clinic: Clinic, name: str, hints: ShapeHints) -> Shape:
    """A BOARD, or a flag for the shape, takes it for tic-tac-toe. Only a flag vouches for that."""
    program = clinic.program
    if hints != ShapeHints() or _NAMES_TICTACTOE.search(_text_of(program)):
        return _shape(clinic, name, hints)
    if not _names_another_game(program):
        with suppress(InputError, PlayerFailed):
            return _shape(clinic, name, hints)
    raise InputError(
        f"BOARD is for tic-tac-toe, and no way was found to ask {program.path.name} about such a board. "
        "Leave BOARD out, and its search is checked on positions from its own game."
    )


def _shape(clinic: Clinic, name: str, hints: ShapeHints) -> Shape:
    """How to ask it about a tic-tac-toe board. Raises InputError or PlayerFailed if there is no way."""
    as_loaded = Memory(clinic.program.modules)
    try:
        shape = find_shape(clinic.program, name, hints, clinic.bench.guard, may_be_broken=True)
    finally:
        as_loaded.start_afresh()
    shape.clean()
    shape.call.forget()
    return shape


def diagnose_after_proof(program: Program, shape: Shape, guard: Guard, progress: Progress) -> Diagnosis:
    clinic = Clinic(program, guard, progress)
    shape.clean()
    shape.call.forget()
    with guard():
        cases = gathering.from_our_boards(program, shape, step=2)
    with clinic.opened():
        *_, diagnosis = clinic.diagnose(shape.name, cases, _CURE_SECONDS_AFTER_A_PROOF)
    return _to_send(diagnosis)


def _case_to_show(shape: Shape | None, sample: dict[Run, Case], question: Question) -> Case:
    biggest = sample[max(sample, key=_calls_if_finished)]
    if shape is None:
        return biggest
    state = _state_for(shape, question) if question.state else _TO_SHOW[shape.seats[0][1]]
    return gathering.case_on(state, shape, biggest.memory)


def _calls_if_finished(run: Run) -> int:
    return run.recording.count if all(root.has_returned for root in run.recording.roots) else 0


def _state_for(shape: Shape, question: Question) -> str:
    assert question.state
    cells, mover = question.state[:9], question.state[9]
    if mover in {mark for _, mark in shape.seats}:
        return question.state
    if question.either_may_move:
        return cells + OTHER[mover]
    raise InputError(
        f"On {cells} it is {mover}'s turn, but {shape.name} plays {OTHER[mover]}. "
        f"Give a board where {OTHER[mover]} is to move, or add --as {mover}."
    )

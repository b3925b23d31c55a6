"""Examine a program: replay its cases, check them, and look for the cause of what is wrong."""

import ast
import contextlib
import difflib
import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

from minimax_viz.games.tictactoe.rules import TicTacToe
from minimax_viz.students.debugging import cs50, heaps, rule_checks, summary
from minimax_viz.students.debugging.cases import Case
from minimax_viz.students.debugging.cure import Mend, Surgery, changes_of
from minimax_viz.students.debugging.examination import Bench, Examination
from minimax_viz.students.debugging.excerpts import Edit
from minimax_viz.students.debugging.findings import Bug, Diagnosis, Part, PruningCount
from minimax_viz.students.debugging.helpers import (
    WRONG_ANSWER,
    WrongHelper,
    answers_during,
    wrong_helper,
    wrong_question,
)
from minimax_viz.students.debugging.honesty import Cure, Trial
from minimax_viz.students.debugging.observing import board_of, observation_of, position_of, to_move
from minimax_viz.students.debugging.origins import Origin, origin_of
from minimax_viz.students.debugging.positions import NAMES_A_VARIANT, TICTACTOE
from minimax_viz.students.debugging.reading import NO_LEGAL_MOVE, Failure, Reading, Run, Symptom
from minimax_viz.students.debugging.starts import Starts
from minimax_viz.students.debugging.versions import Versions, changed
from minimax_viz.students.loading import Guard, Program
from minimax_viz.students.own_game.person import nobody_there, scripts_of
from minimax_viz.students.survey import Progress

CURE_SECONDS = 12
_MOST_CALLS = 14_000  # in all the cases together
_CHECKING_SECONDS = 6  # of the processor, for very slow programs
_MOST_CALLS_OF_A_WHOLE_SEARCH = 40_000
_CALLS_TO_ASK_HELPERS, _CALLS_TO_ASK_WHOSE_TURN = 2500, 200
_MOST_COUNTED_STEPS, _MOST_UNPRUNED_CALLS = 400, 20_000
_ENOUGH_MOVES, _FEWEST_VALUES = 50, 3
_TOO_LITTLE = "Too few of its calls had a choice to make. Give it a bigger game, or a greater depth."
_PLAIN_FAULTS = ("wrong-move", "crash", "endless-recursion", "missed-cutoff")
_PRUNING = (
    "wrong-cutoff",
    "missed-cutoff",
    "window-swapped",
    "window-not-tightened",
    "bound-taken-for-tie",
    "bound-cached",
)


class Clinic:
    """One loaded program, with hooks in it."""

    def __init__(self, program: Program, guard: Guard, progress: Progress) -> None:
        self.program, self.progress = program, progress
        self.versions = Versions(scripts_of(program))
        self._is_a_variant = any(map(NAMES_A_VARIANT.search, program.sources.values()))
        self.bench = Bench(guard, self.versions.sources, may_know_the_game=not self._is_a_variant)
        self.starts = Starts(program, self.versions, guard)
        self.cure: Cure = ()
        self.sites: dict[str, set[int]] = {}  # that the last diagnosis got to
        self.doubts: Sequence[str] = ()  # about its game, which no replay of its search can show
        self.crash: Failure | None = None  # of its game, likewise

    @contextlib.contextmanager
    def opened(self) -> Iterator[None]:
        with self.versions.hooked(), nobody_there(self.program):
            yield

    def diagnose(self, name: str, cases: list[Case], cure_seconds: float = CURE_SECONDS) -> Iterator[Diagnosis]:
        """Yields what is known so far, so that the last one stands if the work is cut short."""
        breach = self.breach()
        self.bench.may_know_the_game = not self._is_a_variant
        for diagnosis in self._diagnose_its_search(name, cases, cure_seconds):
            if breach and not self._accounts_for(breach, diagnosis):
                parts = {} if diagnosis.bugs else diagnosis.parts  # a wrong helper may have caused what was seen
                parts = parts | {breach.part: False}
                diagnosis = replace(diagnosis, bugs=[breach], doubts=[], checked=[], is_mended=False, parts=parts)
                self.cure = ()
            yield diagnosis

    def _accounts_for(self, breach: Bug, diagnosis: Diagnosis) -> bool:
        """Its cure mends that helper too, or it has none and blames a helper already."""
        if diagnosis.is_mended:
            with self.cured():
                return not self.breach()
        return any(bug.cause and (bug.part == "rules" or breach.part == "play") for bug in diagnosis.bugs)

    def breach(self) -> Bug | None:
        """Of what a course asks of each helper."""
        if self._is_a_variant:
            return None
        found = cs50.breach_in(self.program, self.versions, self.bench.guard, has_crashed=bool(self.crash))
        if not found:
            return None
        kind, board = "crash" if found.has_raised else "wrong-helper", found.state[:9]
        cause = f"`{found.name}` {WRONG_ANSWER}"
        if found.has_raised:
            cause = (
                f"`{found.name}` must answer for any such board, and fails on this one. This is the line that raised."
            )
        return Bug(
            kind,
            *self._place(found.file, found.line),
            found.text,
            position=board,
            to_move="" if TICTACTOE.is_over(board) else found.state[9],
            board=TicTacToe().board(found.state),
            cause=cause,
            part="play" if found.name == "minimax" else "rules",
            symptom=kind,
        )

    def _diagnose_its_search(self, name: str, cases: list[Case], cure_seconds: float) -> Iterator[Diagnosis]:
        runs = self._replayed(cases)
        found = self.bench.examine(runs)
        if not cases[0].is_real and found.may_have_the_wrong_seat:
            self.bench.may_know_the_game = False
            found = self.bench.examine(runs)
        diagnosis = self._described(name, found)
        helper = self._wrong_helper(found, runs)
        leads = [_symptom_on(found, helper.answer.board)] if helper else [*found.leads]
        if not leads and self.crash:
            diagnosis.bugs, diagnosis.parts = [self._crash_of_its_game(self.crash)], {"play": False}
            yield diagnosis
            return
        if not leads:
            diagnosis.doubts = [*self.doubts, *summary.doubts(found)]
            diagnosis.checked, diagnosis.advice = summary.checked(found), summary.advice(found)
            diagnosis.parts = _parts(found) if not diagnosis.doubts else {}
            diagnosis.pruning = self._count(found, runs) if not found.pruning.missed and not diagnosis.doubts else None
            yield diagnosis
            return
        origin = Origin()
        if (run := leads[0].run) and run.failure:
            origin = origin_of(run.failure, partial(self.bench.run, runs[run]), self.versions)
            leads[0] = leads[0]._replace(text=f"{leads[0].text} {origin.before}".strip(), cause=origin.cause)
        symptom = self._symptom(found.reading, leads[0], origin.place)
        diagnosis.bugs = [self._helper_bug(symptom, helper, found.reading) if helper else symptom]
        diagnosis.parts = {diagnosis.bugs[0].part: False}
        yield diagnosis
        if not (found.reading.rules and found.reading.rules.is_tictactoe):
            # A few boards of a big game cannot show that an edit mends a rule.
            of_rules = (rule_checks.GOES_ON, rule_checks.STOPS, heaps.EITHER_WAY)
            leads = [each for each in leads if not helper and each.mark not in of_rules]
        if not leads:
            return
        self.progress("Trying small edits", 0, "")
        surgery = Surgery(self.bench, self.versions, Trial((), found, runs), cure_seconds)
        mend = surgery.find(leads, self._definition_of(helper) if helper else None)
        if mend and (mend.is_whole or not diagnosis.bugs[0].cause):
            seen = diagnosis.bugs[0] if helper else self._symptom(found.reading, mend.lead)
            if mend.is_whole and (step := surgery.step_in(mend.trial, mend.lead)):
                seen = seen._replace(truth=observation_of(mend.trial.found.reading, step))
            self.cure = mend.trial.cure if mend.is_whole else ()
            diagnosis.bugs = self._confirmed_in_turn(seen, mend)
            diagnosis.parts = {bug.part: False for bug in diagnosis.bugs}
        elif not diagnosis.bugs[0].cause and (shown := self._shown_without_a_cure(found, runs)):
            diagnosis.bugs, diagnosis.parts = [shown], {shown.part: False}
        elif not diagnosis.bugs[0].cause and _costs_no_move(found):
            # We may have misread its values. Nothing bears the symptom out: no move is wrong, and no edit cures it.
            diagnosis.doubts = [summary.with_its_position(found.reading, leads[0])]
            diagnosis.bugs, diagnosis.parts, diagnosis.checked = [], {}, summary.checked(found)
        if mend and mend.is_whole:
            diagnosis.is_mended, diagnosis.parts = True, _parts(mend.trial.found) | diagnosis.parts
            searches = f"all {len(runs):,} searches" if len(runs) > 1 else "its one search"
            diagnosis.checked = [f"With a small edit, made in memory only, {searches} passed the checks."]
            diagnosis.pruning = self._count(found, runs) if diagnosis.bugs[0].part == "pruning" else None
        yield diagnosis

    def _shown_without_a_cure(self, found: Examination, runs: dict[Run, Case]) -> Bug | None:
        """Another fault than the first, if its cause needs no edit to show it."""
        if lead := next((each for each in found.leads if each.cause), None):
            return self._symptom(found.reading, lead)
        endings = [each for each in found.symptoms if each.mark in rule_checks.ENDINGS and each.step]
        if endings and (helper := self._asked_about(found, runs, endings, _CALLS_TO_ASK_HELPERS, has_no_cure=True)):
            symptom = self._symptom(found.reading, _symptom_on(found, helper.answer.board))
            return self._helper_bug(symptom, helper, found.reading)
        return None

    def _replayed(self, cases: list[Case]) -> dict[Run, Case]:
        """As many as there is time for. A search that is too big is followed part of the way."""
        runs: dict[Run, Case] = {}
        calls, deadline = 0, time.process_time() + _CHECKING_SECONDS
        for number, case in enumerate(cases):
            if number % 20 == 0:
                self.progress("Checking its search", number / len(cases), case.state)
            run = self.bench.run(case)
            if _keeps_to_its_limit(run, case) and not (run.failure and case.is_deepened):
                runs[run] = case
            calls += run.recording.count
            if calls > _MOST_CALLS or time.process_time() > deadline:
                break
        has_an_end = any(run.failure or any(root.has_returned for root in run.recording.roots) for run in runs)
        if not has_an_end and not self.bench.examine(runs).certain:
            whole = replace(cases[0], most_calls=_MOST_CALLS_OF_A_WHOLE_SEARCH, is_whole=True, skipped=0)
            runs[self.bench.run(whole)] = whole
        return runs

    def _described(self, name: str, found: Examination) -> Diagnosis:
        rules = found.reading.rules_of(found.reading.runs[0])
        self.sites = found.reading.sites
        has_seen_little = _has_seen_little(found)
        return Diagnosis(
            name,
            game=rules.title if rules else "Pacman" if found.reading.is_refereed else "",
            conventions=summary.conventions(found),
            unchecked=summary.unchecked(found) + ([_TOO_LITTLE] if has_seen_little else []),
            is_search_checked=found.is_search_checked and not has_seen_little,
            prunes=found.pruning.prunes,
        )

    def _wrong_helper(self, found: Examination, runs: dict[Run, Case]) -> WrongHelper | None:
        twice = [each for each in found.certain if each.mark.endswith("moves twice")]
        marks = (*rule_checks.ENDINGS, rule_checks.MOVE_MISSING, NO_LEGAL_MOVE)
        odd = twice or [each for each in found.symptoms if each.mark in marks and each.step]
        if not odd and not any(each.mark in (rule_checks.MISPLAYED, "fails") for each in found.certain[:1]):
            return None  # nothing is wrong, or the search itself is, whatever its helpers say
        return self._asked_about(found, runs, odd, _CALLS_TO_ASK_WHOSE_TURN if twice else _CALLS_TO_ASK_HELPERS)

    def _asked_about(
        self, found: Examination, runs: dict[Run, Case], odd: list[Symptom], most_calls: int, has_no_cure: bool = False
    ) -> WrongHelper | None:
        """Listen to the helpers while the searches with these symptoms are made again."""
        reading = found.reading
        layout, rules = reading.layout, reading.rules_of(reading.runs[0])
        if not layout or not rules or any(each.kind == "move-not-undone" for each in found.certain):
            return None
        odd = sorted(odd, key=lambda each: reading.run_with(each).recording.count)
        cases = list(dict.fromkeys([*(runs[reading.run_with(each)] for each in odd[:12]), *runs.values()]))

        def replay() -> None:
            left = most_calls
            deadline = time.process_time() + _CHECKING_SECONDS / 2
            for case in cases:
                if left > 0 and time.process_time() < deadline:
                    left -= self.bench.run(replace(case, most_calls=min(left, 700))).recording.count

        answers = answers_during(replay, layout, reading.positions.places, self.versions.sources)
        helper = wrong_helper(answers, rules, layout, odd)
        return helper or (wrong_question(answers, rules, layout, odd) if has_no_cure else None)

    def _definition_of(self, helper: WrongHelper) -> ast.FunctionDef | None:
        place = helper.code.co_filename, helper.code.co_name, helper.code.co_firstlineno
        return next((each for each in self.versions.file_of if self.versions.place_of(each) == place), None)

    def _code(self, file: str, line: int) -> str:
        return self.versions.sources[file].split("\n")[line - 1].strip() if line else ""

    def _symptom(self, reading: Reading, lead: Symptom, place: tuple[str, int] | None = None) -> Bug:
        step, run = lead.step, reading.run_with(lead)
        file, line = "", 0
        if lead.run and run.failure:
            file, line = run.failure.file, run.failure.line
        elif step:
            files = {os.path.basename(each): each for each in self.versions.sources}
            file, line = files.get(step.function.source.file, ""), step.call.line
        bug = Bug(
            lead.kind,
            *self._place(*place or (file, line)),
            lead.text,
            part=_part(lead.kind, lead),
            symptom=lead.kind,
            mark=lead.mark,
            cause=lead.cause,
        )
        if run.state and (step is None or not step.board):
            text = lead.text
            if step and step.parent:
                text += f" That call, at {reading.label(step)}, is part of its search of this board."
            bug = bug._replace(
                position=run.state[:9], to_move=run.state[9], board=TicTacToe().board(run.state), text=text
            )
        elif step and (step.parent or not run.is_refereed):  # the start of a game of ours is nothing to look at
            is_over = reading.rules and step.board and reading.rules.is_over(step.board)
            bug = bug._replace(
                position=position_of(reading, step),
                to_move="" if is_over else to_move(step),
                board=board_of(reading, step),
            )
        return bug._replace(theirs=observation_of(reading, step)) if step else bug

    def _crash_of_its_game(self, crash: Failure) -> Bug:
        text = f"At its first move, its own game {crash.text}."
        return Bug(crash.kind, *self._place(crash.file, crash.line), text, part="play", symptom=crash.kind)

    def _place(self, file: str, line: int) -> tuple[str, str, int, str]:
        """The function, the file's name, the line and its code."""
        function = self.versions.function_at(file, line)
        return function.name if function else "", os.path.basename(file), line, self._code(file, line)

    def _helper_bug(self, symptom: Bug, helper: WrongHelper, reading: Reading) -> Bug:
        file, line = helper.code.co_filename, helper.answer.line
        if step := next((each for each in reading.steps if each.board == helper.answer.board), None):
            symptom = symptom._replace(
                position=position_of(reading, step), board=board_of(reading, step), to_move="", theirs=None
            )
        return symptom._replace(
            kind=helper.kind,
            function=helper.code.co_name,
            file=os.path.basename(file),
            line=line,
            code=self._code(file, line),
            text=helper.text,
            cause=f"`{helper.code.co_name}` {helper.cause}",
            part="rules",
        )

    def _confirmed_in_turn(self, seen: Bug, mend: Mend) -> list[Bug]:
        """The lines that explain the symptom come first. The others were found once those were mended."""
        first = mend.trial.cure[0].slip
        own = [edit for edit in mend.trial.cure if edit.slip is first or mend.lead.kind in edit.slip.symptoms]
        others = [edit for edit in mend.trial.cure if edit not in own]
        hidden = seen._replace(text="Another fault lay behind that one.", cause="")
        return [
            *(self._confirmed(seen, edit) for edit in sorted(own, key=attrgetter("line"))),
            *(self._confirmed(hidden, edit) for edit in sorted(others, key=attrgetter("line"))),
            *([self._confirmed(seen, mend.rival)._replace(cause=_or_else(mend.rival))] if mend.rival else []),
        ]

    def _confirmed(self, seen: Bug, edit: Edit) -> Bug:
        """A helper that was shown wrong may have named the fault already."""
        file = self.versions.file_of[edit.function]
        is_named = seen.cause and seen.part == "rules" and seen.kind != "wrong-helper"
        kind = seen.kind if is_named else edit.slip.kind or _unnamed(seen.kind)
        return seen._replace(
            kind=kind,
            function=edit.function.name,
            file=os.path.basename(file),
            line=edit.line,
            code=self._code(file, edit.line),
            cause=edit.slip.reason,
            is_confirmed=True,
            fix=self._diff() if self.cure else "",
            part=self._part_with(edit.function, kind),
        )

    def _part_with(self, function: ast.FunctionDef, kind: str) -> Part:
        if function not in self.versions.recorded:
            return "rules"
        if kind in _PRUNING:
            return "pruning"
        return "search" if function in self.versions.graph.searches else "play"

    def _diff(self) -> str:
        changes = changes_of(self.cure)
        lines: list[str] = []
        for file in dict.fromkeys(change.file for change in changes):
            old, name = self.versions.sources[file], os.path.relpath(file, self.program.path.parent)
            new = changed(old, [change for change in changes if change.file == file])
            lines += difflib.unified_diff(old.splitlines(), new.splitlines(), name, name, lineterm="", n=2)
        return "\n".join(lines) + "\n"

    def cured(self) -> contextlib.AbstractContextManager[None]:
        return self.versions.edited(changes_of(self.cure))

    def _count(self, found: Examination, runs: dict[Run, Case]) -> PruningCount | None:
        """A table or a shuffle would make the three counts those of different searches."""
        reading = found.reading
        has_a_table = any(step.function.remembers for step in reading.inner)
        if (
            not found.pruning.prunes
            or reading.is_refereed
            or has_a_table
            or "shuffle" in "".join(self.versions.sources.values())
        ):
            return None
        whole = [root for root, run in reading.run_of.items() if root.outer.has_returned and not run.is_shortened]
        sizes = {root: size for root in whole if (size := len(reading.below[root])) < _MOST_COUNTED_STEPS}
        if not sizes:
            return None
        root = max(sizes, key=sizes.__getitem__)
        run = reading.run_of[root]
        case = replace(runs[run], most_calls=_MOST_UNPRUNED_CALLS)
        with self.cured():
            correct, unpruned = (self.bench.run(case, may_prune).recording.count for may_prune in (True, False))
        is_repeatable = self.bench.run(case).recording.count == run.recording.count
        if not is_repeatable or not correct <= unpruned <= case.most_calls:
            return None
        return PruningCount(position_of(reading, root), run.recording.count, correct, unpruned)


def _or_else(rival: Edit) -> str:
    return f"Or else t{rival.slip.reason[1:]} An edit here alone cures it too."


def _has_seen_little(found: Examination) -> bool:
    return found.is_search_checked and not found.reading.is_refereed and found.values.total() < _FEWEST_VALUES


def _costs_no_move(found: Examination) -> bool:
    """Only in tic-tac-toe, where every move is judged. Some faults are plain whatever their cost."""
    rules = found.reading.rules_of(found.reading.runs[0])
    is_plain = any(each.kind in _PLAIN_FAULTS or each.is_of_a_false_position for each in found.symptoms)
    return bool(rules and rules.is_tictactoe) and found.judged >= _ENOUGH_MOVES and not is_plain


def _symptom_on(found: Examination, board: str) -> Symptom:
    on_it = [each for each in found.symptoms if each.step and each.step.board == board]
    return next(iter(on_it or found.leads or found.symptoms))


def _unnamed(kind: str) -> str:
    """Some symptoms are named for their usual cause, which this was not."""
    return "wrong-value" if kind in ("best-starts-at-zero", "flipped-sign") else kind


def _keeps_to_its_limit(run: Run, case: Case) -> bool:
    """A depth that was taken for a limit may only have been counting."""
    calls = run.recording.calls() if case.skipped else []
    depths = [depth for call in calls if call.depth and type(depth := call.state.get(call.function.depth)) is int]
    return all(min(case.depths) - 1 <= depth <= max(case.depths) + 1 for depth in depths)


def _part(kind: str, symptom: Symptom) -> Part:
    if symptom.mark in (*rule_checks.ENDINGS, heaps.EITHER_WAY):
        return "rules"
    if kind in _PRUNING:
        return "pruning"
    return "play" if kind == "wrong-move" else "search"


def _parts(found: Examination) -> dict[Part, bool]:
    """Those that passed."""
    reading = found.reading
    has_rules = reading.rules_of(reading.runs[0]) is not None or reading.is_refereed
    passed: dict[Part, bool] = {
        "rules": has_rules,
        "search": found.has_read_the_values or reading.is_refereed,
        "pruning": found.has_read_the_values and bool(found.pruning.allowed),
        "play": any(root.chosen for root in reading.roots) or any(run.shown or run.ruling for run in reading.runs),
    }
    return {part: True for part, has_passed in passed.items() if has_passed}

"""A cause is confirmed by a cure: an edit that mends the failing cases, and breaks no other.

Real programs often have several faults. An edit that mends one of them is a step, and the search goes on from it. If no
steps lead to a program that passes, the first still confirms the cause of its own fault.
"""

import ast
import re
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise, takewhile
from operator import attrgetter
from types import FrameType
from typing import NamedTuple

from minimax_viz.core.errors import InputError
from minimax_viz.students.debugging import slips
from minimax_viz.students.debugging.call_graph import other_half
from minimax_viz.students.debugging.cases import Case
from minimax_viz.students.debugging.descent import further_on
from minimax_viz.students.debugging.edits import edits_of
from minimax_viz.students.debugging.edits.turns import swaps_of_sides
from minimax_viz.students.debugging.examination import Bench
from minimax_viz.students.debugging.excerpts import Edit, Excerpt, Words
from minimax_viz.students.debugging.gathering import ENOUGH_CASES, sized
from minimax_viz.students.debugging.honesty import Cure, Judge, Trial, breaks_no_case, does_no_harm
from minimax_viz.students.debugging.othello import NO_MOVE_LEFT
from minimax_viz.students.debugging.positions import Layout
from minimax_viz.students.debugging.reading import Run, Symptom
from minimax_viz.students.debugging.record import frozen
from minimax_viz.students.debugging.steps import Step
from minimax_viz.students.debugging.versions import Change, Versions
from minimax_viz.students.isolation import profiled

_MOST_EDITS = 5
_MOST_FAULTS = 3  # that are tried in turn
_SAMPLE, _MOST_TO_CONFIRM = 20, 60  # cases
_MOST_FOLLOWED = 2  # of the steps from one program
_MOST_WORK, _WORK_OF_FOLLOWING = 80_000, 45_000  # calls of their search
_SHARE_OF_A_BATCH = 0.6  # of the work that is left, so that some remains for the next
_SHARE_LEFT_BROKEN = 0.25  # of the cases, in which another fault may keep a step from giving a move
_WORK_OF_AN_EDIT = 100  # compiling one takes as long as so many calls
_PAIRED = ({slips.EXTREME, slips.START}, {slips.UPDATE, slips.CUT}, {slips.NO_UPDATE, slips.NO_CUT})
_MOVED_STEP = {slips.ROUND, slips.NO_STEP}  # the depth is counted in the wrong place


class Mend(NamedTuple):
    """An edited program in which one fault is gone."""

    trial: Trial
    lead: Symptom
    is_whole: bool = False  # and no other is left
    rival: Edit | None = None  # at another line, and as good a cure
    does_harm: bool = False  # or uncovers another fault. Only a whole cure that follows from it can tell which

    @property
    def remains(self) -> tuple[bool, int, int, int]:
        found = self.trial.found
        return self.does_harm, len({each.fault for each in found.symptoms}), len(found.failing), len(self.trial.cure)


class Surgery:
    """Its work is counted in calls, so that it finds the same on any machine. `seconds` is for very slow programs."""

    def __init__(self, bench: Bench, versions: Versions, original: Trial, seconds: float) -> None:
        self.bench, self.versions, self.original = bench, versions, original
        self.cases = list(original.case_of.values())
        self.work, self.seconds, self.deadline = 0, seconds, time.process_time() + seconds
        self._reached: set[frozenset[Edit]] = set()  # the steps, so that none is taken again in another order
        self._tried: set[Cure] = set()
        self._passed: list[Trial] = []  # with no symptom, but not convincingly
        self._failed_for_us = {case for run, case in original.case_of.items() if _fails_for_us(run)}

    def find(self, leads: list[Symptom], suspect: ast.FunctionDef | None) -> Mend | None:
        """`suspect` is a helper that has been shown wrong."""
        functions = {suspect, *self.versions.graph.below(suspect)} if suspect else self._functions_reached()
        words = self._words()
        excerpts = [Excerpt(each, self.versions, words) for each in self.versions.graph.functions if each in functions]
        edits = [edit for each in excerpts for edit in edits_of(each, self.original.found.reading.is_refereed)]
        # A position with no move is a draw or a pass, and either edit would hide the want of the other.
        unmeant = slips.NO_DRAW if any(lead.mark == NO_MOVE_LEFT for lead in leads) else slips.NO_PASS
        self.edits = [edit for edit in edits if edit.slip is not unmeant and not self._may_run_away(edit)]
        self.swaps = [edit for each in excerpts for edit in swaps_of_sides(each)]
        self.judge = Judge(self.original, leads[0])
        cured, steps = self._steps_from(self.original, leads, is_likely=True)
        cured = cured or self._steps_from(self.original, leads, is_likely=False)[0] or self._only_one_to_pass()
        if cured := cured or self._follow(steps):
            cured = self._without_needless(cured)
            return Mend(cured, leads[0], is_whole=True, rival=self._rival(cured))
        cases = self.cases[:: len(self.cases) // _MOST_TO_CONFIRM + 1]
        steps = [each for each in steps if not each.does_harm and self.judge.keeps_its_sense(each.trial, each.lead)]
        for step in _clearest([each for each in steps if breaks_no_case(self.original, each.trial, each.lead)]):
            more_cases = list(dict.fromkeys([*step.trial.case_of.values(), *cases]))
            mend = self._step(step.trial.cure, self.original, step.lead, more_cases)
            is_sound = mend and not mend.does_harm and breaks_no_case(self.original, mend.trial, mend.lead)
            if mend and is_sound and self.judge.has_seen_enough(mend.trial, mend.lead) and not self._rival(mend.trial):
                return mend
        return None

    def _only_one_to_pass(self) -> Trial | None:
        """A small game may have too few positions to vouch for an edit, and yet enough to refute all the others."""
        passed = [each for each in self._passed if self.judge.is_convinced(each, is_alone=True)]
        fewest = min(passed, key=lambda each: len(each.cure), default=None)
        is_alone = fewest and all(_lines_of(fewest) <= _lines_of(each) for each in passed)
        return fewest if is_alone and self._has_time() else None

    def _rival(self, cured: Trial) -> Edit | None:
        """Where two lines disagree about who is MAX, no check can tell which of them was meant."""
        if not all(edit.slip in slips.OF_SIDES for edit in cured.cure):
            return None
        is_whole, ladder = not cured.found.certain, [self.original.failing[:1], self.original.failing[:3], self.cases]
        others = [each for each in self.edits if each.slip in slips.RIVALS and (each,) not in self._tried]
        for edit in [*self.swaps, *others] if is_whole else self.swaps:
            if (edit.function, edit.line) not in _lines_of(cured):
                trial, rungs = self._climb((edit,), ladder)
                # Against an edit that mends only a part, it is enough that this one leaves no symptom.
                if trial and rungs == len(ladder) and (not is_whole or self._is_cured(trial)):
                    return edit
        return None

    def _may_run_away(self, edit: Edit) -> bool:
        """Nothing counts the calls of a helper that calls itself, such as one that builds the tree."""
        is_uncounted = edit.function not in self.versions.recorded
        is_recursive = edit.function in self.versions.graph.below(edit.function)
        return is_uncounted and is_recursive and edit.slip not in (slips.SIGN, slips.COPY, slips.IN_PLACE)

    def _functions_reached(self) -> set[ast.FunctionDef]:
        sources = [root.outer.function.source for root in self.original.found.reading.roots]
        started = {(each.name, each.first_line) for each in sources}  # several classes may have a method of that name
        recorded = self.versions.recorded
        firsts = [each for each in recorded if (each.name, each.lineno) in started] or recorded
        return set(firsts).union(*map(self.versions.graph.below, firsts))

    def _words(self) -> Words:
        reading = self.original.found.reading
        given: dict[str, set[str]] = defaultdict(set)
        for step in reading.steps[:500]:
            for name, value in (step.outer.state | step.call.state).items():
                if not isinstance(value, tuple):
                    given[name].add(repr(value))
        layout = reading.layout or Layout(0, 0)
        failures = " ".join(run.failure.text for run in reading.runs if run.failure)
        undefined = set(re.findall(r"NameError: name '(\w+)'", failures))
        firsts = [{name: repr(value) for name, value in root.call.state.items()} for root in reading.roots[:_SAMPLE]]
        at_first = dict(set.intersection(*(set(each.items()) for each in firsts or [{}])))
        return Words(list(map(repr, layout.marks or ())), sorted(map(repr, layout.blanks)), given, at_first, undefined)

    def _follow(self, steps: list[Mend]) -> Trial | None:
        """From the least broken program first: with the likely edits as far as they lead, and then with the others."""
        self.work, self.deadline = _MOST_WORK - _WORK_OF_FOLLOWING, time.process_time() + self.seconds / 2
        waiting = [(step, True) for step in _worth_following(steps)]
        while waiting and self._has_time():
            step, is_likely = waiting.pop(0)
            cured, further = self._steps_from(step.trial, step.trial.found.leads, is_likely)
            if cured:
                return cured
            waiting[:0] = [(each, True) for each in _worth_following(further)]
            waiting += [(step, False)] if is_likely else []
        return None

    def _steps_from(self, start: Trial, leads: list[Symptom], is_likely: bool) -> tuple[Trial | None, list[Mend]]:
        """A program that passes with one more edit, or else those in which one more fault is gone."""
        steps: list[Mend] = []
        batches = self._likely(leads) if is_likely else self._unlikely(start, leads)
        for lead, batch in (each for each in batches if each[1]):
            ladder, promising = self._ladder(start, lead), list[Cure]()
            cures = [(*start.cure, *more) for more in batch if len(start.cure) + len(more) <= _MOST_EDITS]
            cures = [each for each in cures if frozenset(each) not in self._reached]
            for cure in self._while_there_is_time(cures, _SHARE_OF_A_BATCH if is_likely else 1):
                trial, rungs = self._climb(cure, ladder, may_fail=lead.kind in slips.FAILURES)
                if trial and rungs == len(ladder):
                    if not self.judge.is_convinced(trial):
                        self._passed.append(trial)
                    elif self._holds_up(trial.cure):
                        return trial, []
                self._tried.add(cure)
                if rungs and cure[-1].slip not in slips.OF_SIDES:  # it mends some cases, and its twin may mend the rest
                    later = cures.index(cure) + 1
                    cures[later:] = sorted(cures[later:], key=lambda each: not set(cure) < set(each))
                if trial and is_likely and not _shows(trial, lead):
                    promising.append(cure)
            for cure in self._while_there_is_time(promising, 1):
                has_a_needless_edit = any(set(step.trial.cure) < set(cure) and step.lead is lead for step in steps)
                if not has_a_needless_edit and (step := self._step(cure, start, lead, ladder[-2])):
                    steps.append(step)
            if steps and start.cure:
                break
        self._reached.update(frozenset(step.trial.cure) for step in steps)
        return None, steps

    def _is_cured(self, trial: Trial) -> bool:
        return self.judge.is_convinced(trial) and self._holds_up(trial.cure)

    def _holds_up(self, cure: Cure) -> bool:
        """It switches no helper off, and where the cases are few it passes on further ones."""
        if any(self._silences(cure, each.function) for each in cure if each.slip.is_a_guess):
            return False
        if len(self.cases) >= ENOUGH_CASES:
            return True
        with self.versions.edited(changes_of(cure)):  # the fault cut its games short, but now they can go on
            more = sized(further_on(self.cases, self.bench.guard, ENOUGH_CASES))
        further = self._try(cure, [*self.cases, *more], {}, may_fail=True)
        return bool(further and not further.found.certain)

    def _silences(self, cure: Cure, helper: ast.FunctionDef) -> bool:
        """A helper that now gives one answer to everything has been switched off, and not mended."""
        answers: set[str] = set()

        def listen(frame: FrameType, event: str, result: object) -> None:
            if event == "return" and frame.f_code.co_name == helper.name and len(answers) < 2:
                answers.add(repr(frozen(result)))

        if helper in self.versions.recorded:
            return False
        with self.versions.edited(changes_of(cure)), profiled(listen):
            for case in takewhile(lambda _: len(answers) < 2, self.cases):
                self.bench.run(case)
        return answers in ({"False"}, {"True"})

    def _while_there_is_time(self, cures: list[Cure], share: float) -> Iterator[Cure]:
        """They may have this share of the work and of the time that are left."""
        now = time.process_time()
        most_work, deadline = self.work + share * (_MOST_WORK - self.work), now + share * (self.deadline - now)
        return takewhile(lambda _: self.work < most_work and time.process_time() < deadline, cures)

    def _has_time(self) -> bool:
        return self.work < _MOST_WORK and time.process_time() < self.deadline

    def _likely(self, leads: list[Symptom]) -> Iterator[tuple[Symptom, list[Cure]]]:
        """For each symptom, the edits that could cause it."""
        for lead in leads[:_MOST_FAULTS]:
            edits = sorted(self.edits, key=partial(_unlikeliness, lead))
            likely = [each for each in edits if lead.kind in each.slip.symptoms and not each.slip.is_a_guess]
            yield lead, [*((each,) for each in likely), *_twins(likely)]

    def _unlikely(self, start: Trial, leads: list[Symptom]) -> Iterator[tuple[Symptom, list[Cure]]]:
        """Most of these only where a solver judges, and one guess at most."""
        for lead in leads[:1]:
            kinds, seen = {each.kind for each in leads[:_MOST_FAULTS]}, {each.kind for each in start.found.symptoms}
            edits = sorted(self.edits, key=partial(_unlikeliness, lead))
            guesses = [each for each in edits if each.slip.is_a_guess]
            # In a big game, nonsense in an evaluation would pass as well as what was meant.
            checkable = [each for each in guesses if self.judge.is_solved or each.function in self.versions.recorded]
            at_the_crash = [each for each in checkable if each.slip is slips.TYPO and each.line == _failed_at(lead)]
            yield lead, [(each,) for each in at_the_crash if lead.kind == "crash"]
            yield lead, [(each,) for each in self.swaps if self.judge.knows_the_sides]
            named = [each for each in edits if not each.slip.is_a_guess and not kinds & each.slip.symptoms]
            named = [each for each in named if self.judge.is_solved or seen & each.slip.symptoms]
            yield lead, [*((each,) for each in named), *_twins([each for each in named if each.slip in slips.IN_PAIRS])]
            if self.judge.is_solved and not any(each.slip.is_a_guess for each in start.cure):
                yield lead, [(each,) for each in guesses]

    def _ladder(self, start: Trial, lead: Symptom) -> list[list[Case]]:
        """More and more cases. Most edits fall at the first few, which are the fewest that show the fault."""
        reading = start.found.reading
        runs = {reading.run_with(each) for each in start.found.symptoms if each.fault == lead.fault}
        showing = [start.case_of[run] for run in start.found.failing if run in runs]
        leading = start.case_of[reading.run_with(lead)]
        others = self.cases[:: len(self.cases) * 2 // _SAMPLE + 1]
        sample = list(dict.fromkeys([*showing[: _SAMPLE // 2], *start.failing[:2], *others]))
        for first in (showing[:1], [leading], showing[:3], showing[:8], sample):
            trial = self._try(start.cure, first, {}, may_fail=True)
            if trial and trial.found.certain and _shows(trial, lead):
                break
        return [first, list(dict.fromkeys([*first, leading, *showing[:4]])), sample, self.cases]

    def _climb(self, cure: Cure, ladder: list[list[Case]], may_fail: bool = False) -> tuple[Trial | None, int]:
        """The last trial, and how many it passed. The first has too few cases to show what an edit has lost."""
        runs: dict[Case, Run] = {}
        for rung, cases in enumerate(ladder):
            trial = self._try(cure, cases, runs, may_fail=may_fail and not rung)
            if not trial or trial.found.certain or self._fails(trial) or (rung and not self.judge.is_honest(trial)):
                return trial, rung
        return trial, len(ladder)

    def _fails(self, trial: Trial) -> bool:
        return any(run.failure and case not in self._failed_for_us for run, case in trial.case_of.items())

    def _step(self, cure: Cure, start: Trial, lead: Symptom, cases: list[Case]) -> Mend | None:
        """The fault must be gone from these cases, with the search as wide as before."""
        trial = self._try(cure, cases, {}, may_fail=True)
        if not trial or _shows(trial, lead) or not self.judge.is_honest(trial, _SHARE_LEFT_BROKEN):
            return None
        return Mend(trial, lead, does_harm=not does_no_harm(start, trial, lead))

    def _without_needless(self, cured: Trial) -> Trial:
        for edit in cured.cure:
            rest = tuple(each for each in cured.cure if each is not edit)
            trial, rungs = self._climb(rest, [self.original.failing[:_SAMPLE], self.cases]) if rest else (None, 0)
            if trial and rungs == 2 and self._is_cured(trial):
                cured = trial
        return cured

    def _try(self, cure: Cure, cases: Sequence[Case], runs: dict[Case, Run], may_fail: bool = False) -> Trial | None:
        """None if it is no program, or fails. `runs` keeps those that have been made with this cure."""
        if _overlap(cure):
            return None
        self.work += _WORK_OF_AN_EDIT
        reading = self.original.found.reading
        try:
            with self.versions.edited(changes_of(cure)):
                for case in (each for each in cases if each not in runs):
                    runs[case] = run = self.bench.run(case)
                    self.work += run.recording.count
                    if run.failure and not may_fail and not (_fails_for_us(run) and case in self._failed_for_us):
                        return None
                case_of = {runs[case]: case for case in cases}
                was_compared = bool(self.original.found.compared)
                return Trial(cure, self.bench.examine(case_of, reading.layout, was_compared), case_of)
        except (SyntaxError, InputError, MemoryError):
            return None

    def step_in(self, cured: Trial, lead: Symptom) -> Step | None:
        """The call that showed the symptom, as the cured program makes it."""
        step = lead.step
        root = cured.roots.get(self.judge.leading_case)
        if not step or not root:
            return None
        alike = (each for each in root.walk() if each.ply == step.ply and each.cells == step.cells)
        return next((each for each in alike if _moves_to(each) == _moves_to(step)), None)


def _shows(trial: Trial, lead: Symptom) -> bool:
    return any(each.fault == lead.fault for each in trial.found.symptoms)


def _worth_following(steps: list[Mend]) -> list[Mend]:
    """Those for the first fault, since it may explain the others."""
    return sorted((each for each in steps if each.lead is steps[0].lead), key=attrgetter("remains"))[:_MOST_FOLLOWED]


def _clearest(steps: list[Mend]) -> Iterator[Mend]:
    """For each fault, the step that leaves least, unless one at another line does as well."""
    for lead in dict.fromkeys(step.lead for step in steps):
        best, *others = sorted((step for step in steps if step.lead is lead), key=attrgetter("remains"))
        rivals = [each for each in others if each.remains == best.remains and _is_another_cause(each, best)]
        may_hide_a_slip = any(edit.slip in slips.MOVED and edit.slip.kind != lead.kind for edit in best.trial.cure)
        if not rivals and not may_hide_a_slip:
            yield best


def _is_another_cause(first: Mend, second: Mend) -> bool:
    """A copy and an undo mend one and the same mistake."""
    return _lines_of(first.trial) != _lines_of(second.trial) and first.lead.kind != "move-not-undone"


def _lines_of(trial: Trial) -> set[tuple[ast.FunctionDef, int]]:
    return {(edit.function, edit.line) for edit in trial.cure}


def changes_of(cure: Iterable[Edit]) -> list[Change]:
    """Two edits may need the same import."""
    return list(dict.fromkeys(change for edit in cure for change in edit.changes))


def _moves_to(step: Step) -> list[object]:
    return [each.outer.items for each in step.path()]


def _fails_for_us(run: Run) -> bool:
    return run.failure is not None and not run.failure.is_theirs


def _failed_at(lead: Symptom) -> int:
    return lead.run.failure.line if lead.run and lead.run.failure else 0


def _unlikeliness(lead: Symptom, edit: Edit) -> tuple[bool, bool, bool, bool, int]:
    """Likely is what could cause the symptom, near to where that was seen."""
    near, line = set(), _failed_at(lead)
    if step := lead.step:
        near = {step.outer.function.name, *(each.function.name for each in (step, *step.children[:1]))}
        line = line or (step.children[0].outer.site if step.children else step.call.line)
    # Where a copy was meant, an undo would cure it too.
    is_named_for_it = (
        edit.slip.kind == "shallow-copy" if lead.kind == "move-not-undone" else edit.slip.kind == lead.kind
    )
    return (
        lead.kind not in edit.slip.symptoms,
        edit.slip in slips.LAST_RESORTS or edit.function.name == "__init__",
        not is_named_for_it,
        edit.function.name not in near,
        abs(edit.line - line),
    )


def _twins(edits: list[Edit]) -> Iterator[Cure]:
    """A slip is often made twice, once for each player."""
    for first, second in combinations(edits, 2):
        is_near = second.function.name in (first.function.name, other_half(first.function.name))
        if {first.slip, second.slip} == _MOVED_STEP and not _overlap([first, second]):
            yield first, second
        is_one_test = first.slip is slips.CUT and (first.function, first.line) == (second.function, second.line)
        if is_near and not is_one_test and not _overlap([first, second]) and _are_alike(first, second):
            yield first, second


def _are_alike(first: Edit, second: Edit) -> bool:
    if first.slip is not second.slip:
        return {first.slip, second.slip} in _PAIRED
    texts = [each.changes[-1].text.strip() for each in (first, second)]
    return first.slip in slips.IN_PAIRS or (
        first.slip not in slips.MOVED and texts[1] in (texts[0], other_half(texts[0]))
    )


def _overlap(cure: Sequence[Edit]) -> bool:
    return len(set(cure)) < len(cure) or any(
        first.file == second.file and first.end > second.start for first, second in pairwise(sorted(changes_of(cure)))
    )

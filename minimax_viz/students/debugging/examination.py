"""All the checks, on one record or on the replays of many cases."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from statistics import fmean

from minimax_viz.students.debugging import checks, estimates, heaps, othello, rule_checks
from minimax_viz.students.debugging.cases import Case, replay
from minimax_viz.students.debugging.positions import Layout
from minimax_viz.students.debugging.pruning import Pruning, changed_by_pruning
from minimax_viz.students.debugging.reading import NO_MOVE_MADE, Reading, Run, Symptom
from minimax_viz.students.debugging.record import parts_of
from minimax_viz.students.debugging.slips import FAILURES, FOULS
from minimax_viz.students.loading import Guard

_MOST_OF_A_KIND = 300
_LEAST_RULED = 0.9  # of the refereed searches; the others were too long
_LEAST_READ = 0.9  # of its moves. A wrong answer names some move by chance
_MOST_UNPRUNED, _UNPRUNED_SECONDS = 8000, 4  # calls; and the time, for very slow programs


class Examination:
    """The symptoms are in the order in which one explains the next."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.pruning = reading, Pruning(reading)
        self.compared = 0  # searches that were made again with no pruning
        every = [
            checks.leftovers(reading),
            checks.failures(reading),
            checks.depths_that_stand_still(reading),
            checks.moves_never_made(reading),
            checks.moves_taken_for_values(reading),
            checks.turns(reading),
            rule_checks.searches_for_the_other_side(reading),
            checks.early_returns(reading),
            rule_checks.draws_with_no_score(reading),
            checks.wrong_values(reading),
            othello.passes_taken_for_losses(reading),
            self.pruning.wrong_cutoffs(),
            self.pruning.bounds_taken_for_values(),
            rule_checks.odd_endings(reading),
            rule_checks.odd_scores(reading),
            heaps.endings_that_ignore_the_turn(reading),
            rule_checks.odd_moves(reading),
            estimates.from_the_wrong_side(reading),
            checks.wrong_moves(reading),
            self.pruning.bounds_taken_for_ties(),
            rule_checks.misplays(reading),
            rule_checks.positions_passed_over(reading),
            self.pruning.missed_cutoffs(),
        ]
        self.symptoms = [symptom for check in every for symptom in islice(check, _MOST_OF_A_KIND)]
        if reading.is_refereed:
            self.symptoms = self._by_the_rulings()
        if any(run.has_a_guessed_player for run in reading.runs):
            self.symptoms = [each._replace(is_certain=False) if _is_of_sides(each) else each for each in self.symptoms]

    def _by_the_rulings(self) -> list[Symptom]:
        """They alone say what is wrong. What the record shows of a wrong move may explain it."""
        reading = self.reading
        roots = {run: root for root, run in reading.run_of.items()}
        rulings = [
            Symptom(run.ruling.kind, roots.get(run), run.ruling.text, mark=run.ruling.mark, run=run)
            for run in reading.runs
            if run.ruling and run.ruling.kind
        ]
        fouls = [each for each in rulings if each.kind in FOULS]
        misplays = [each for each in rulings if each.kind not in FOULS]
        misplayed = {each.run for each in misplays}
        seen = [
            each for each in self.symptoms if each.kind != "turn-not-passed" and reading.run_with(each) in misplayed
        ]
        return [
            *(each for each in self.symptoms if each.kind in FAILURES),
            *fouls,
            *(each._replace(is_certain=False) for each in seen if each.is_certain),
            *misplays,
        ]

    @property
    def certain(self) -> list[Symptom]:
        return [each for each in self.symptoms if each.is_certain]

    @property
    def failing(self) -> list[Run]:
        """The smallest first."""
        runs = dict.fromkeys(map(self.reading.run_with, self.certain))
        return sorted(runs, key=lambda run: run.recording.count)

    @property
    def may_have_the_wrong_seat(self) -> bool:
        """By our rules, a search that we start for the wrong player plays to lose."""
        is_opposed = any(each.mark == estimates.WRONG_SIDE for each in self.symptoms)
        return is_opposed or rule_checks.prefers_to_lose(self.reading)

    @cached_property
    def values(self) -> Counter[str]:
        """Of the calls that had a choice to make, how many got each verdict."""
        judged = (step for step in self.reading.inner if step.call.has_returned and step.call.is_whole)
        return Counter(checks.verdict_on_value(step) for step in judged if step.parent or step.value is not None)

    @property
    def has_read_the_values(self) -> bool:
        known = self.values["best"] + self.values["adjusted"] + self.values["average"]
        aimed = sum(bool(step.aim) for step in self.reading.inner)
        return known > 0.6 * self.values.total() and aimed > 0.6 * len(self.reading.inner)

    @cached_property
    def judged(self) -> int:
        """How many of its moves could be judged."""
        reading = self.reading
        if reading.rules_of(reading.runs[0]):
            return sum(bool(rule_checks.move_played(reading, run, root)) for root, run in reading.run_of.items())
        return sum(bool(root.chosen and root.values) and not root.searches_again for root in reading.roots)

    @property
    def has_read_the_move(self) -> bool:
        """A search that returns only a value has none."""
        roots = [root for root in self.reading.roots if root.outer.has_returned and root.children]
        movers = [root for root in roots if root.chosen or root.value is None or parts_of(root.call.result)]
        read = [bool(root.chosen) for root in movers if root.chosen or not self.reading.choices.gave_no_move(root)]
        return bool(self.judged) or not movers or (any(read) and fmean(read) >= _LEAST_READ)

    @property
    def is_search_checked(self) -> bool:
        if self.reading.is_refereed:
            return fmean(bool(run.ruling) for run in self.reading.runs) > _LEAST_RULED
        return self.has_read_the_values and self.has_read_the_move

    @cached_property
    def leads(self) -> list[Symptom]:
        """One symptom to tell for each fault, on its smallest call. A certain one must back it."""
        # A missed cut-off changes no value and no move, so it backs nothing.
        failing = {self.reading.run_with(each) for each in self.certain if each.kind != "missed-cutoff"}
        alike: dict[object, list[Symptom]] = defaultdict(list)
        for each in self.symptoms:
            if each.is_certain or (self.reading.run_with(each) in failing and each.kind not in FAILURES):
                alike[each.fault].append(each)
        leads = [min(symptoms, key=self._clutter) for symptoms in alike.values()]
        kinds = [each.kind for each in leads]
        return sorted(leads, key=lambda each: (kinds.index(each.kind), self._clutter(each)))

    def _clutter(self, symptom: Symptom) -> tuple[bool, bool, bool, int]:
        step, run = symptom.step, self.reading.run_with(symptom)
        size = sum(1 for _ in islice(step.walk(), 500)) if step else run.recording.count
        if step is None:
            return not symptom.is_certain, False, False, size
        has_no_choice = len(step.children) == 1 and symptom.kind in ("wrong-value", "best-starts-at-zero")
        return not symptom.is_certain, run.is_shortened and not step.parent, has_no_choice, size


def _is_of_sides(symptom: Symptom) -> bool:
    marks = (NO_MOVE_MADE, rule_checks.MISPLAYED, rule_checks.DRAWN)
    return symptom.kind in ("turn-not-passed", "flipped-sign") or symptom.mark in marks


@dataclass
class Bench:
    """Where cases are replayed."""

    guard: Guard
    files: Collection[str]
    may_know_the_game: bool = True

    def run(self, case: Case, may_prune: bool = True) -> Run:
        return replay(case, self.guard, self.files, may_prune)

    def examine(self, runs: dict[Run, Case], known: Layout | None = None, must_compare: bool = False) -> Examination:
        """`must_compare`: with the same searches made without pruning."""
        found = Examination(Reading(list(runs), known, self.may_know_the_game))
        if found.reading.is_refereed:
            return found
        # The record shows whether each cut-off was allowed, unless bounds or values come from elsewhere.
        is_hidden = any(step.function.has_own_bounds or step.function.remembers for step in found.reading.inner)
        if not found.certain and (must_compare or found.pruning.too_soon or (is_hidden and found.pruning.prunes)):
            found.symptoms += self._without_pruning(found, runs)
        return found

    def _without_pruning(self, found: Examination, runs: dict[Run, Case]) -> list[Symptom]:
        reading = found.reading
        symptoms: list[Symptom] = []
        suspects = {cut.step.root for cut in found.pruning.too_soon}
        roots = [root for root in reading.roots if root.values and len(reading.below[root]) < 600]
        roots.sort(key=lambda root: (root not in suspects, reading.below[root][-1].ply < 3))
        calls, deadline = 0, time.process_time() + _UNPRUNED_SECONDS
        for root in roots:
            if calls > _MOST_UNPRUNED or symptoms or time.process_time() > deadline:
                break
            run = self.run(replace(runs[reading.run_of[root]], most_calls=3000), may_prune=False)
            calls += run.recording.count
            whole = Reading([run], reading.layout, self.may_know_the_game)
            if len(whole.roots) == 1 and not run.failure and whole.roots[0].values:
                found.compared += 1
                symptoms += changed_by_pruning(reading, root, whole.roots[0])
        return symptoms

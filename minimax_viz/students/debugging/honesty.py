"""Whether an edited program is mended, or only shows nothing wrong: it may search less, or hide what it does."""

import math
from statistics import fmean
from typing import NamedTuple

from minimax_viz.students.debugging import checks, estimates, othello, rule_checks, slips
from minimax_viz.students.debugging.cases import Case
from minimax_viz.students.debugging.examination import Examination
from minimax_viz.students.debugging.excerpts import Edit
from minimax_viz.students.debugging.positions import STRANGE
from minimax_viz.students.debugging.reading import LAST_VALUE, NO_LEGAL_MOVE, NO_MOVE_MADE, Reading, Run, Symptom
from minimax_viz.students.debugging.record import number_in
from minimax_viz.students.debugging.rule_checks import MOVE_MISSING
from minimax_viz.students.debugging.steps import HIGHEST, Step

Cure = tuple[Edit, ...]

_FEWEST_CHOICES = 20  # different ones, between unequal values, that a mended program must be seen to make
_FEWEST_CHOICES_IF_EVIDENT, _FEWEST_CHOICES_IF_ALONE = 2, 4
_LEAST_JUDGED = 0.9  # of the moves that could be judged before
_LEAST_AGREEMENT = 0.15  # between its estimates and ours
_MOST_EXTRA_TURNS = 0.2  # of all turns, as where a player must pass
_FEW_IDLE_MOVES = 0.1  # of all moves. A game may let a player pass
_WHOLE_GAME = 9  # plies of tic-tac-toe
_EXCUSES = ("has_own_bounds", "is_selective", "draws_lots")
# The kinds and marks of symptom that a wrong edit is likelier to bring than to uncover.
_HARMS = {"turn-not-passed", "flipped-sign", "move-not-undone", "return-in-loop", NO_LEGAL_MOVE, MOVE_MISSING}


class Trial(NamedTuple):
    """The program with some edits, or with none, on some cases."""

    cure: Cure
    found: Examination
    case_of: dict[Run, Case]

    @property
    def failing(self) -> list[Case]:
        return [self.case_of[run] for run in self.found.failing]

    @property
    def roots(self) -> dict[Case, Step]:
        return {self.case_of[run]: root for root, run in self.found.reading.run_of.items()}


class Judge:
    def __init__(self, original: Trial, lead: Symptom) -> None:
        self.before, self.lead, self.old_roots = original.found, lead, original.roots
        self.failed = {original.case_of[run]: run for run in self.before.failing}
        self.leading_case = original.case_of[self.before.reading.run_with(lead)]
        self.searching = {call.function.name for step in self.before.reading.steps for call in (step.outer, step.call)}
        self.excuses = _excuses(self.before.reading)
        self.had_strange_marks = _has_strange_marks(self.before.reading)
        self.idle_share = _share_of_idle_moves(self.before.reading)
        rules = self.before.reading.rules
        has_our_boards = any(case.state for case in original.case_of.values())
        self.is_refereed = self.before.reading.is_refereed  # then no edit can hide what it does
        is_tictactoe = has_our_boards or bool(rules and rules.is_tictactoe)
        self.is_solved = self.is_refereed or is_tictactoe  # then every move can be judged
        self.knows_the_sides = self.is_solved or estimates.can_be_judged(self.before.reading)

    def is_convinced(self, trial: Trial, is_alone: bool = False) -> bool:
        """By a trial on all the cases. `is_alone`: they were enough to refute every edit of another line."""
        after = trial.found
        if self._goes_round_a_call(after.reading):
            return False
        if self.is_refereed:
            return not after.certain and after.is_search_checked
        if after.certain or not self.is_honest(trial) or self._does_the_same(trial):
            return False
        if any(case.was_unanswered and not root.outer.has_returned for case, root in trial.roots.items()):
            return False  # it searches there now, but too long for us to see what it plays
        in_helpers = [edit for edit in trial.cure if edit.function.name not in self.searching]
        if not self.is_solved and any(edit.slip in (slips.BLOCK, slips.ORDER) for edit in in_helpers):
            return False  # that may switch a rule off, and a few boards of a big game would not show it
        if self._hides_its_moves(trial):
            return False
        if self.has_new_doubts(after) or not self._has_checked_enough(after, trial.cure, is_alone):
            return False
        if self.lead.mark == estimates.WRONG_SIDE and estimates.agreement(after.reading) < _LEAST_AGREEMENT:
            return False
        return self.keeps_its_sense(trial, self.lead) and not _has_strange_marks(after.reading)

    def _goes_round_a_call(self, after: Reading) -> bool:
        """A part of the search that no longer runs shows no fault. The calls are counted, as an edit may move them."""
        return any(len(after.sites.get(name, ())) < len(lines) for name, lines in self.before.reading.sites.items())

    def _hides_its_moves(self, trial: Trial) -> bool:
        """Its moves can be judged, but no longer in most of the cases that failed: one seat has only gone dark."""
        if not self.is_solved or not trial.found.judged:
            return False
        reading = trial.found.reading
        roots = [(reading.run_of[root], root) for case, root in trial.roots.items() if case in self.failed]
        roots = [(run, root) for run, root in roots if root.outer.has_returned and len(root.children) > 1]
        judged = sum(bool(rule_checks.move_played(reading, run, root)) for run, root in roots)
        return 2 * judged < len(roots)

    def keeps_its_sense(self, trial: Trial, lead: Symptom) -> bool:
        """An edit may only make the search pass for that of an odder game, or for that of the other player."""
        before, after = self.before.reading, trial.found.reading
        kept = checks.share_of_turns_kept(after)
        if lead.kind == "turn-not-passed" and kept > _MOST_EXTRA_TURNS and not checks.counts_agents(before):
            return False
        slipped = {edit.slip for edit in trial.cure}
        if lead.mark == NO_MOVE_MADE and slipped.isdisjoint(slips.MAKE_THE_MOVE):
            return False
        if lead.kind == "wrong-cutoff" and _narrowing_starters(before) - _narrowing_starters(after):
            return False  # less pruning hides a wrong cut-off, whatever its cause
        if slips.TURN in slipped and kept > checks.share_of_turns_kept(before):
            return False
        if slips.TURN in slipped and (self._plays_for_the_other(trial) or self._turns_a_sound_search(trial, lead)):
            return False
        if slips.NEGATION in slipped and _adds_a_minus(trial.cure) and not _is_negamax(after):
            return False  # a minus can make any two levels alternate
        if slips.EXTREME in slipped and not after.rules and not self.is_solved:
            verdicts = set(map(checks.suits_its_names, after.inner)) - {None}
            has_turned_a_level = lead.mark == "no opponent" and after.roots[0].function.reach.is_search
            return all(verdicts) if verdicts or not has_turned_a_level else after.roots[0].pick == HIGHEST
        return True

    def _turns_a_sound_search(self, trial: Trial, lead: Symptom) -> bool:
        """Where only the function that starts it keeps the turn, a swap of the players below would hide that too."""
        keepers = [each.step for each in self.before.symptoms if each.kind == "turn-not-passed" and each.step]
        if lead.kind != "turn-not-passed" or self.is_solved or any(each.function.reach.is_search for each in keepers):
            return False
        searches = {step.function.name for step in self.before.reading.inner if step.function.reach.is_search}
        return any(edit.slip is slips.TURN and edit.function.name in searches for edit in trial.cure)

    def _plays_for_the_other(self, trial: Trial) -> bool:
        """Only its game, or a board of ours, can say that it was searching for the wrong player."""
        roots = [(case, self.old_roots.get(case), root) for case, root in trial.roots.items()]
        changed = [(case, new) for case, old, new in roots if old and len({old.mover, new.mover} - {""}) == 2]
        marks = (self.before.reading.layout and self.before.reading.layout.marks) or {}
        return any(new.mover != (case.state[-1:] or marks.get(case.mark)) for case, new in changed)

    def _does_the_same(self, trial: Trial) -> bool:
        """In half the cases that failed, or more. Then the edit has only changed how we read its code."""
        pairs = [(self.failed[case], run) for run, case in trial.case_of.items() if case in self.failed]
        return 2 * sum(_conduct(old) == _conduct(new) for old, new in pairs) >= len(pairs)

    def has_new_doubts(self, after: Examination) -> bool:
        old = {(each.kind, each.mark) for each in self.before.symptoms if not each.is_certain}
        old.discard((self.lead.kind, self.lead.mark))
        return any((each.kind, each.mark) not in old for each in after.symptoms if not each.is_certain)

    def _has_checked_enough(self, after: Examination, cure: Cure, is_alone: bool) -> bool:
        if after.judged < math.floor(_LEAST_JUDGED * self.before.judged) or (
            after.pruning.too_soon and not after.compared
        ):
            return False
        has_a_guess = any(edit.slip.is_a_guess for edit in cure)
        if has_a_guess and after.values["misfit"]:
            return False  # the fault may only have moved to where it costs no move on our boards
        if self.is_solved and not self.before.has_read_the_values and not has_a_guess:
            return after.judged >= _FEWEST_CHOICES
        has_its_values = after.has_read_the_values or _is_evident(cure)
        is_plain_to_see = self.is_solved and self.lead.is_of_a_false_tree and not has_a_guess
        has_seen_enough = is_plain_to_see or _has_enough_choices(after, cure, is_alone and not has_a_guess)
        return has_its_values and after.has_read_the_move and has_seen_enough

    def has_seen_enough(self, trial: Trial, lead: Symptom) -> bool:
        """For an edit that mends one fault only. That of a crash shows in running on, and others in many choices."""
        if self.is_refereed:  # what is left must be no more than a wrong choice, which this fault cannot have hidden
            left = {each.kind for each in trial.found.certain}
            return lead.kind in slips.FOULS and not left & (slips.FOULS | slips.FAILURES)
        if lead.kind in slips.FAILURES:
            return all(edit.slip in slips.EVIDENT for edit in trial.cure)
        if not self.keeps_its_sense(trial, lead) or _adds_a_minus(trial.cure):
            return False
        if lead.mark == rule_checks.MISPLAYED or self.leading_case.was_unanswered:
            return False  # any fault can cause that, and any harm can hide it
        if any(edit.function.name not in self.searching and edit.slip not in slips.OF_HELPERS for edit in trial.cure):
            return False
        faults = [each.fault for each in self.before.leads]
        earlier = set(faults[: faults.index(lead.fault)])
        if earlier and not _is_evident(trial.cure):
            return False  # an earlier fault may explain this one, which an edit can then only hide
        if not lead.is_certain and not lead.is_of_a_false_tree and not self._mends_many(trial):
            return False  # it only looked odd, and was told because it might explain the failing cases
        if self._does_the_same(trial) or earlier - {each.fault for each in trial.found.symptoms}:
            return False  # it has hidden a fault that it cannot have caused
        return lead.is_of_a_false_tree or _has_enough_choices(trial.found, trial.cure)

    def _mends_many(self, trial: Trial) -> bool:
        failed = self.failed.keys() & set(trial.case_of.values())
        return 2 * len(failed.intersection(trial.failing)) <= len(failed)

    def is_honest(self, trial: Trial, share_excused: float = 0) -> bool:
        if self.is_refereed:
            return True
        if any(name in self.searching for name, _ in _excuses(trial.found.reading) - self.excuses):
            return False  # the edit has only made its code look like one that we judge more gently
        if _share_of_idle_moves(trial.found.reading) > 2 * self.idle_share + _FEW_IDLE_MOVES:
            return False  # as where each move is made on a copy that is thrown away
        if self._unsearched(trial) or (_has_strange_marks(trial.found.reading) and not self.had_strange_marks):
            return False
        pairs = [(self.old_roots[case], root) for case, root in trial.roots.items() if case in self.old_roots]
        if self._looks_less_far(pairs, trial):
            return False
        lesser = [
            old for old, new in pairs if old.children and new.children and not self._does_as_much(old, new, trial)
        ]
        return len(lesser) <= share_excused * len(pairs)

    def _looks_less_far(self, pairs: list[tuple[Step, Step]], trial: Trial) -> bool:
        """In every case. A search that stops before the faulty call shows nothing wrong."""
        whole = [(old, new) for old, new in pairs if old.outer.has_returned and new.outer.has_returned]
        plies = [(self.before.reading.below[old][-1].ply, trial.found.reading.below[new][-1].ply) for old, new in whole]
        deep = [(old, new) for old, new in plies if old > 1]
        is_comparable = not (
            self.is_solved or self.lead.is_of_a_false_position or self.lead.kind == "endless-recursion"
        )
        is_less = len(deep) > 2 and max(new for _, new in deep) < max(old for old, _ in deep)
        # Where depth counts rounds of several agents, a turn that was taken twice made the search longer.
        return is_comparable and is_less and not checks.counts_agents(self.before.reading)

    def _unsearched(self, trial: Trial) -> list[Case]:
        """Those in which it tried moves before, and tries none now."""
        searched = {case for case, root in trial.roots.items() if root.children}
        cases = [each for each in trial.case_of.values() if each in self.old_roots and each not in searched]
        return list(filter(self._had_moves, cases))

    def _had_moves(self, case: Case) -> bool:
        rules, root = self.before.reading.rules, self.old_roots[case]
        return bool(root.children) and not (rules and root.board and rules.is_over(root.board))

    def _does_as_much(self, old: Step, new: Step, trial: Trial) -> bool:
        before, after = self.before.reading, trial.found.reading
        if not old.outer.has_returned or not new.outer.has_returned:
            return True
        if old.values and not new.values:
            return False
        if self.lead.is_of_a_false_position:
            return True  # it searched other positions than it meant to, so there is nothing to compare
        may_be_a_value = old.function.reach.is_search and number_in(old.outer.result) is not None
        if old.chosen and not may_be_a_value and not new.chosen and not after.run_of[new].state:
            return False
        if self.lead.kind == "wrong-move" and old is self.lead.step and not new.chosen and not self.is_solved:
            return False
        if self.is_solved:
            gets_a_limit = before.horizon(old) == _WHOLE_GAME and any(edit.slip is slips.DEPTH for edit in trial.cure)
            return gets_a_limit or after.horizon(new) >= before.horizon(old)
        has_one_side = self.lead.mark == "no opponent" and old.function.reach.is_search
        old_steps, steps = before.below[old], after.below[new]
        return (
            self._is_as_wide_and_deep(old_steps, steps)
            and (self._scores_alike(old_steps, steps) or trial.cure[-1].slip is slips.SMALL_WIN)
            and (has_one_side or not _changes_sides(old, new, trial.cure))
        )

    def _is_as_wide_and_deep(self, old_steps: list[Step], steps: list[Step]) -> bool:
        if len(steps[0].children) < len(old_steps[0].children) and not steps[0].call.exit:
            return False
        may_end_sooner = self.lead.kind in ("turn-not-passed", "endless-recursion")
        return may_end_sooner or steps[-1].ply >= old_steps[-1].ply or any(each.call.exit for each in steps)

    def _scores_alike(self, old_steps: list[Step], steps: list[Step]) -> bool:
        """Without rules we cannot judge new scores, so an edit may change them only if they were what was wrong."""
        is_about_scores = self.lead.kind == "flipped-sign" or self.lead.mark in (
            *rule_checks.ENDINGS,
            othello.NO_MOVE_LEFT,
        )
        if is_about_scores or any(each.function.remembers for each in old_steps):
            return True
        old, new = _scores(old_steps), _scores(steps)
        return all(old.get(given, score) == score for given, score in new.items())


def _scores(steps: list[Step]) -> dict[object, object]:
    """A leaf that fails hard returns an edge of its window, and not its score."""
    return {step.given: step.value for step in steps if step.is_leaf and step.value not in (step.window or ())}


def _excuses(reading: Reading) -> set[tuple[str, str]]:
    """For each function that ran, what in its source turns some checks off."""
    functions = {call.function for step in reading.steps for call in (step.outer, step.call)}
    return {(each.name, excuse) for each in functions for excuse in _EXCUSES if getattr(each, excuse)}


def _narrowing_starters(reading: Reading) -> set[str]:
    """The functions that start the search, and give a later move a narrower window."""
    roots = [root for root in reading.roots if not root.function.reach.is_search]
    return {root.function.name for root in roots if len({child.window for child in root.children}) > 1}


def _has_strange_marks(reading: Reading) -> bool:
    """Where pieces move, one may only be a king that was never seen to move."""
    return not (reading.layout and reading.layout.moves_pieces) and any(STRANGE in step.board for step in reading.steps)


def _share_of_idle_moves(reading: Reading) -> float:
    """Those that leave the position as it was, where there was a choice."""
    wide = [step for step in reading.inner if step.cells and len(step.children) > 1]
    return fmean([child.cells == step.cells for step in wide for child in step.children] or [0])


def _adds_a_minus(cure: Cure) -> bool:
    return any(edit.changes[0].text.startswith("-") for edit in cure if edit.slip is slips.NEGATION)


def _is_negamax(reading: Reading) -> bool:
    return any(step.sign < 0 and not step.searches_again for step in reading.inner if step.parent)


def _is_evident(cure: Cure) -> bool:
    return len({edit.slip for edit in cure}) == 1 and cure[0].slip in slips.EVIDENT


def _has_enough_choices(after: Examination, cure: Cure, is_alone: bool = False) -> bool:
    choices = {(step.given, *step.values) for step in after.reading.inner if len(set(step.values)) > 1}
    if _is_evident(cure):
        return len(choices) >= _FEWEST_CHOICES_IF_EVIDENT
    return len(choices) >= (_FEWEST_CHOICES_IF_ALONE if is_alone else _FEWEST_CHOICES)


def does_no_harm(start: Trial, step: Trial, lead: Symptom) -> bool:
    """For an edit that mends one fault of several. A crash or a false position hides whatever lies behind it."""
    before = {case: run for run, case in start.case_of.items()}
    pairs = [(before[case], run) for run, case in step.case_of.items() if case in before]
    if lead.kind in slips.FAILURES:
        return all(not new.failure or (old.failure and new.recording.count > old.recording.count) for old, new in pairs)
    if any(new.failure and not old.failure for old, new in pairs):
        return False
    if step.found.reading.is_refereed:
        return True  # a search is stopped at its first foul, so that hides the next
    known = {each.fault for each in start.found.symptoms}
    new = {word for each in step.found.symptoms if each.fault not in known for word in (each.kind, each.mark)}
    if _may_uncover_anything(step, lead):
        has_only_moved_it = lead.kind == "turn-not-passed" and lead.kind in new
        return NO_LEGAL_MOVE not in new and not has_only_moved_it
    return not new & _HARMS


def breaks_no_case(start: Trial, step: Trial, lead: Symptom) -> bool:
    """One fault may have made up for another. So an edit that breaks a case can lead to a cure, but is no evidence."""
    may_uncover = lead.kind in slips.FAILURES or _may_uncover_anything(step, lead)
    return may_uncover or not set(step.failing) & set(start.case_of.values()) - set(start.failing)


def _may_uncover_anything(step: Trial, lead: Symptom) -> bool:
    """A search that never picks shows nothing of who wants what, until it is made to."""
    picks_now = lead.mark == LAST_VALUE and step.cure[-1].slip is slips.NO_PICK
    return lead.is_of_a_false_tree or picks_now


def _conduct(run: Run) -> object:
    calls = run.recording.calls()
    return run.failure, run.cell, [(call.function.name, call.state, call.result, call.after) for call in calls]


def _changes_sides(old: Step, new: Step, cure: Cure) -> bool:
    """A search that tries to lose is as consistent as one that tries to win. Only rules could tell them apart."""
    is_turned = bool(old.aim and new.aim and old.aim.pick != new.aim.pick)
    is_unknown = old.value is None and old.may_choose_a_worse_move
    return (is_turned or is_unknown) and any(edit.slip is slips.EXTREME for edit in cure)

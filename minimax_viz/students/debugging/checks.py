"""The checks that need no rules: of the value, the chosen move, the state left behind and the turn."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from statistics import fmean

from minimax_viz.core.words import counted, listed
from minimax_viz.students.debugging.call_graph import other_half
from minimax_viz.students.debugging.positions import changes
from minimax_viz.students.debugging.reading import LAST_VALUE, NO_MOVE_MADE, Reading, Symptom, shown, text_of
from minimax_viz.students.debugging.record import UNSEEN, Number, parts_of
from minimax_viz.students.debugging.steps import AVERAGE, HIGHEST, LOWEST, Aim, Step, best_of, fits, grouped

_NAMES_AN_AGENT = re.compile(r"agent|ghost|index|idx|player|turn", re.I)
_NAMES_THE_TURN = re.compile(r"max|turn", re.I)
_NAMES_MAX = re.compile(r"(?<!mini)(?<!min)max", re.I)
_NAMES_AN_OPPONENT = re.compile(r"min|nega|oppo|maximi[sz]|alpha", re.I)  # a puzzle has only one player
_NAMES_A_PHASE = re.compile(r"phase|stage|part|extra|again|arrow|shoot|mill|(moves|actions)_?left", re.I)

_FEW, _MANY = 3, 30  # fewer calls than this may be alike by chance
_RARELY, _SELDOM = 0.1, 0.3
_LONG_PATH = 8


def failures(reading: Reading) -> Iterator[Symptom]:
    for run in reading.runs:
        if run.failure:
            steps = [step for root, its in reading.run_of.items() if its is run for step in reading.below[root]]
            running = [step for step in steps if not step.outer.has_returned]
            step = running[0 if run.failure.kind == "endless-recursion" else -1] if running else None
            yield Symptom(run.failure.kind, step, f"Here it {run.failure.text}.", run.failure.is_theirs, "fails", run)


def depths_that_stand_still(reading: Reading) -> Iterator[Symptom]:
    """Such a search ends only when the game does, which in a big game looks like a hang."""
    is_small = reading.rules and reading.rules.is_tictactoe
    for root in [root for root in reading.roots if not root.outer.has_returned and not is_small]:
        path = reading.below[root][-1].path()[:_LONG_PATH]
        name = path[-1].function.depth if path else ""
        depths = {step.call.state.get(name) for step in path}
        if (
            len(path) >= _LONG_PATH
            and len(depths) == 1
            and None not in depths
            and any(step.function.has_limit for step in path)
        ):
            text = f"From here it went {len(path)} moves deep, and `{name}` was {depths.pop()} in every call."
            yield Symptom("endless-recursion", root, text, mark="no limit")


def verdict_on_value(step: Step) -> str:
    """ "best", "adjusted" or "average" if it follows from its children's, "misfit" if not, and else "unknown"."""
    values, aim = step.values, step.aim
    if step.value is None or not values:
        return "unknown"
    if aim and aim.is_adjusted:
        return "adjusted"
    for each in [aim] if aim else [Aim(HIGHEST, step.sign), Aim(LOWEST, step.sign)]:
        if fits(step, values, each):
            return "average" if each.pick == AVERAGE else "best"
    may_be_a_move = step.parent is None and not parts_of(step.call.result)
    if not step.is_telling or (may_be_a_move and step.value not in (0, math.inf, -math.inf)):
        return "unknown"
    return "misfit"


def moves_taken_for_values(reading: Reading) -> Iterator[Symptom]:
    """A line that always returns one of its loop's moves, to a caller that compares it with the scores of endings."""
    replies = [step for step in reading.inner if step.parent and step.values and type(step.call.result) is int]
    plain = [step for step in replies if _above(step).function.compares and not step.function.adjusts]
    for steps in grouped(plain, lambda step: (step.function, step.call.line)):
        are_moves = all(any(step.value in child.outer.items for child in step.children) for step in steps)
        telling = [step for step in steps if step.value not in step.values and -step.call.result not in step.values]
        for step in telling if are_moves and len({step.value for step in telling}) >= _FEW else []:
            text = (
                f"Here `{step.function.name}` returned {step.value}, which is one of its moves, though they gave "
                f"{_few(step.values)}. So did all {len(steps):,} such calls."
            )
            cause = "This line returns a move, but its caller compares the answer as a score."
            yield Symptom("wrong-value", step, text, mark="a move, not a score", cause=cause)


def wrong_values(reading: Reading) -> Iterator[Symptom]:
    """A value that is no child's may be a convention, such as an estimate that a call may fall back on."""
    misfits = [step for step in reading.inner if verdict_on_value(step) == "misfit"]
    if misfits and (overwritten := list(_last_values(reading))):
        yield from overwritten
        return
    sizes = Counter(step.role for step in reading.inner if misfits and step.values)
    for steps in grouped(misfits, lambda step: step.role):
        share = len(steps) / sizes[steps[0].role]
        never_changes = share > 1 - _RARELY and len(steps) >= _FEW and len({step.value for step in steps}) == 1
        for step in steps:
            yield from _misfit(step, share, never_changes)


def _last_values(reading: Reading) -> Iterator[Symptom]:
    """A role that returns what its last move gave, whether that is the highest or the lowest."""
    whole = [step for step in reading.inner if step.is_telling and len(set(step.values)) > 1]
    for steps in grouped((step for step in whole if not step.call.exit), lambda step: step.role):
        missed = [[step for step in steps if step.values[-1] != pick(step.values)] for pick in (max, min)]
        if min(map(len, missed)) >= _FEW and all(step.value == step.sign * step.values[-1] for step in steps):
            for step in steps:
                text = (
                    f"Here `{step.function.name}` returned {shown(step.value)}, where its moves gave "
                    f"{_few(step.values)}. Each such call returns what its last move gave. In {len(missed[0]):,} "
                    f"of them that was not the highest value, and in {len(missed[1]):,} not the lowest."
                )
                yield Symptom("wrong-value", step, text, mark=LAST_VALUE)


def _misfit(step: Step, share: float, never_changes: bool) -> Iterator[Symptom]:
    """The last two say how it is with the other misfits in its role."""
    assert step.value is not None
    is_rare, is_no_move = share < _RARELY, step.parent or parts_of(step.call.result) or share < _SELDOM
    values, is_plain = [step.sign * each for each in step.values], not step.function.adjusts
    if step.value in values:
        is_aim_known = min(values) < step.value < max(values) or bool(step.mover) or is_rare
        yield _wrong_value("wrong-value", step, values, is_aim_known and is_plain and step.parent is not None)
    elif step.value == 0 and step.function.starts_at_zero and is_no_move:
        yield _wrong_value("best-starts-at-zero", step, values, is_plain)
    elif math.isinf(step.value) and not all(map(math.isinf, values)):  # if all are, `value > best` never holds
        yield _wrong_value("wrong-value", step, values, is_certain=True)
    elif is_plain and step.value in (step.window or ()) and step.parent and not step.function.has_own_bounds:
        yield _wrong_value("wrong-value", step, values, is_certain=not is_rare)  # the edge that it did not reach
    elif never_changes:
        yield _wrong_value("wrong-value", step, values, math.isinf(step.value) or (is_plain and len(set(values)) > 1))
    elif is_plain and not is_rare:
        yield _wrong_value("wrong-value", step, values, is_certain=False)


def _wrong_value(kind: str, step: Step, values: list[Number], is_certain: bool) -> Symptom:
    negated = ", negated," if values != step.values else ""
    given = f"its only move gave {shown(values[0])}" if len(values) == 1 else f"its moves{negated} gave {_few(values)}"
    text = f"Here `{step.function.name}` returned {shown(step.value)}, though {given}."
    if step.aim and step.aim.pick != AVERAGE and len(set(values)) > 1:
        best = shown(best_of(values, step.aim.direction))
        text += f" Other calls for this player return the {_word(step.aim.direction)}, which here is {best}."
    return Symptom(kind, step, text, is_certain, "not from its moves" if step.value not in values else "not the best")


def _word(pick: int) -> str:
    return "highest" if pick == HIGHEST else "lowest"


def _few(values: list[Number]) -> str:
    if len(set(values)) == 1:
        return f"{shown(values[0])} each"
    return listed(map(shown, values)) if len(values) <= 9 else f"from {shown(min(values))} to {shown(max(values))}"


def early_returns(reading: Reading) -> Iterator[Symptom]:
    for step in reading.inner:
        way_out = step.call.exit
        if way_out and way_out.reason == "always" and way_out.moves_left != 0 and reading.has_moves_left(step):
            tried = listed([reading.move_name(child) for child in step.children])
            text = f"Here `{step.function.name}` left its loop after trying only {tried}, with no test of the value."
            yield Symptom("return-in-loop", step, text, mark="returns too soon")


def leftovers(reading: Reading) -> Iterator[Symptom]:
    """A call may change a copy of its own. It is a fault only where a later move is seen to start from the change."""
    is_a_habit = bool(reading.rules) or _often_starts_from_its_first_move(reading)
    for step in [each for each in reading.inner if not each.function.plays_out]:
        left = _left_changed(reading, step) if step.call.has_returned or len(step.children) >= _FEW else set()
        name = step.function.name
        if _moves_pile_up(reading, step, left, is_a_habit) or (left and _each_follows_the_last(reading, step)):
            text = f"Here `{name}` tried its second move with its first still made, so it searched a false position."
            yield Symptom("move-not-undone", step, text, mark="moves pile up")
        elif left and _next_to_meet(reading, step, left):
            text = (
                f"Here `{name}` returned with {counted(len(left), 'cell')} of the position still changed, "
                "so its caller's next move was searched from a false position."
            )
            yield Symptom("move-not-undone", step, text, mark="leaves a move behind")


def _left_changed(reading: Reading, step: Step) -> set[int]:
    return set(changes(step.cells, reading.positions.cells_after(step)))


def _often_starts_from_its_first_move(reading: Reading) -> bool:
    """Where a move changes many cells, one may hold another by chance."""
    wide = [step for step in reading.inner if len(step.children) > 1 and step.cells]
    return sum(map(_starts_from_its_first_move, wide)) >= max(_FEW, len(wide) / 2)


def _starts_from_its_first_move(step: Step) -> bool:
    first, second = (child.cells for child in step.children[:2])
    made = changes(step.cells, first)
    is_a_move = 0 < len(made) < len(step.cells or ()) / 4  # and not a board that is turned round
    return is_a_move and first != second and bool(second) and set(made).isdisjoint(changes(first, second))


def _moves_pile_up(reading: Reading, step: Step, left: set[int], is_a_habit: bool) -> bool:
    """They may pile up on a copy of its own, too."""
    if len(step.children) < 2:
        return False
    if not left:
        return is_a_habit and _starts_from_its_first_move(step) and not _left_changed(reading, step.children[0])
    first, second = (set(changes(step.cells, child.cells)) for child in step.children[:2])
    return bool(first) and first < second and left >= first - _left_changed(reading, step.children[0])


def _each_follows_the_last(reading: Reading, step: Step) -> bool:
    """Where pieces move: each position is nearer to the one before than to the call's own, and the last is left."""
    boards = [child.cells for child in step.children]
    if len(boards) < _FEW or reading.positions.cells_after(step) != boards[-1]:
        return False
    return all(len(changes(earlier, later)) < len(changes(step.cells, later)) for earlier, later in pairwise(boards))


def _next_to_meet(reading: Reading, step: Step, left: set[int]) -> Step | None:
    """Its caller's next call, if that starts with the cells that this one left changed."""
    parent, after = step.parent, reading.positions.cells_after(step)
    if not parent or not after or step is parent.children[-1] or not _left_changed(reading, parent):
        return None
    later = parent.children[parent.children.index(step) + 1]
    if not later.cells or not left < set(changes(parent.cells, later.cells)):
        return None
    return later if all(later.cells[cell] == after[cell] for cell in left) else None


def moves_never_made(reading: Reading) -> Iterator[Symptom]:
    """Different moves that all give the very same call, and the same value."""
    wide = [step for step in reading.inner if len({child.outer.items for child in step.children}) > 1]
    has_marks = any(step.mover for step in wide)
    # Where the rest of its search is seen to make moves, one branch may be at fault alone.
    for steps in grouped(wide, lambda step: step.role if has_marks else None):
        step = steps[0]
        if any(len({child.given for child in each.children}) > 1 for each in steps):
            continue
        is_all_seen = step.cells or UNSEEN not in repr(step.call.state)
        is_unmoved = len(steps) >= _FEW and all(each.board and each.children[0].board == each.board for each in steps)
        has_one_value = len({child.value for each in steps for child in each.children}) == 1
        if is_unmoved if has_marks else is_all_seen and has_one_value:
            for step in steps:
                moves = counted(len(step.children), "move")
                text = f"Here `{step.function.name}` tried {moves}, and searched the same position for each."
                yield Symptom("wrong-value", step, text, mark=NO_MOVE_MADE)


def turns(reading: Reading) -> Iterator[Symptom]:
    """An extra turn depends on the position. A role that never passes the turn is a fault, unless there are ghosts."""
    if any(_NAMES_A_PHASE.search(name) or _changes_every_second_ply(reading, name) for name in reading.flags):
        return
    replies = [step for step in reading.inner if step.parent and not step.parent.searches_again]
    if counts_agents(reading):
        replies = [each for each in replies if (aim := _above(each).aim) and aim.pick == HIGHEST]
    has_both_marks = any("X" in step.board and "O" in step.board for step in reading.inner)
    for reply in _never_passed(replies, _has_the_same_mark) if has_both_marks else []:
        step, mark = _above(reply), reply.mover
        text = (
            f"Here `{step.function.name}` tried {reading.move_name(reply)} for {mark}, "
            f"and the search then moved for {mark} again."
        )
        yield Symptom("turn-not-passed", step, text, mark=f"{mark} moves twice")
    for reply in _never_passed(replies, _has_the_same_flag):
        step, move = _above(reply), reading.move_name(reply)
        text = f"Here `{step.function.name}` was called with {_flag(step)}, and so was the reply to {move}."
        yield Symptom("turn-not-passed", step, text, mark="keeps the turn")
    answering: dict[object, set[object]] = defaultdict(set)  # where this differs from move to move, turns are extra
    for reply in replies:
        answering[_above(reply).role].add(reply.function)
    alike = [each for each in _never_passed(replies, _has_the_same_aim) if len(answering[_above(each).role]) == 1]
    is_a_habit = len(set(map(_above, alike))) > 1  # one call may just have had an extra turn after each move
    for reply in alike:
        step = _above(reply)
        if step.aim and len(set(reply.values)) > 1:
            text = (
                f"Here `{step.function.name}` takes the {_word(step.aim.pick)} value, and so does the reply to "
                f"{reading.move_name(reply)}, which gave {shown(reply.value)} where its moves gave "
                f"{_few(reply.values)}. "
                "Both players are choosing for the same side."
            )
            has_two_players = _NAMES_AN_OPPONENT.search(step.function.source.text + reply.function.source.text)
            is_certain = bool(has_two_players) and (is_a_habit or step.function is not reply.function)
            yield Symptom("turn-not-passed", step, text, is_certain, "no opponent")


def share_of_turns_kept(reading: Reading) -> float:
    """At the ply where it is highest."""
    plies = grouped((step for step in reading.inner if step.parent), lambda step: step.ply)
    return max((fmean(map(_keeps_the_turn, replies)) for replies in plies if len(replies) >= _FEW), default=0)


def _keeps_the_turn(reply: Step) -> bool:
    verdicts = (test(_above(reply), reply) for test in (_has_the_same_mark, _has_the_same_flag, _has_the_same_aim))
    return next((each for each in verdicts if each is not None), False)


def suits_its_names(step: Step) -> bool | None:
    """Does it take the highest where a flag like `is_max` is True, and only there? None if it has no such flag."""
    flags = [value for name, value in step.call.state.items() if type(value) is bool and _NAMES_MAX.search(name)]
    if len(flags) != 1 or not step.aim or not step.aim.pick or step.sign < 0:
        return None
    return flags[0] == (step.aim.pick == HIGHEST)


def _above(step: Step) -> Step:
    assert step.parent
    return step.parent


def _changes_every_second_ply(reading: Reading, flag: str) -> bool:
    """Then a turn has two parts."""
    steps = [step for step in reading.inner if flag in step.call.state and flag in step.children[0].call.state]
    seen = {(step.ply % 2, step.call.state[flag] == step.children[0].call.state[flag]) for step in steps}
    return seen == {(0, True), (1, False)}


def counts_agents(reading: Reading) -> bool:
    """Then one opponent may hand the turn to the next."""
    seen: dict[str, set[object]] = defaultdict(set)
    for step in reading.steps[:3000]:
        for name, value in step.outer.state.items():
            if type(value) is int and _NAMES_AN_AGENT.search(name):
                seen[name].add(value)
    return any(len(values) > (1 if re.search("agent|ghost", name, re.I) else 2) for name, values in seen.items())


def _flag(step: Step) -> str:
    """Its arguments that are True or False, if one is named for the turn and nothing else may hold the turn."""
    given = {name: step.call.state.get(name) for name in step.function.parameters}
    flags = [name for name in given if type(given[name]) is bool]
    if not any(map(_NAMES_THE_TURN.search, flags)) or other_half(step.function.name) != step.function.name:
        return ""
    others = [name for name in given if name not in flags]
    if any(type(given[name]) is str or name.endswith(("player", "turn")) for name in others):
        return ""
    return ", ".join(f"`{name}={given[name]}`" for name in flags)


def _has_the_same_mark(step: Step, reply: Step) -> bool | None:
    return step.mover == reply.mover if step.mover and reply.mover else None


def _has_the_same_flag(step: Step, reply: Step) -> bool | None:
    flags = _flag(step), _flag(reply)
    return flags[0] == flags[1] if step.parent and all(flags) else None


def _has_the_same_aim(step: Step, reply: Step) -> bool | None:
    if not (step.aim and reply.aim and _has_a_plain_aim(step) and _has_a_plain_aim(reply)):
        return None
    return step.aim.pick == reply.aim.direction


def _has_a_plain_aim(step: Step) -> bool:
    if not (step.aim and step.aim.pick and step.is_aim_sure) or step.searches_again:
        return False
    return step.aim.is_adjusted or not step.function.adjusts


def _never_passed(replies: list[Step], keeps_the_turn: Callable[[Step, Step], bool | None]) -> list[Step]:
    """The replies to each role that always keeps the turn. The test gives None where it cannot tell."""
    is_kept = {reply: kept for reply in replies if (kept := keeps_the_turn(_above(reply), reply)) is not None}
    keeping: list[Step] = []
    passing: list[Step] = []
    # An extra turn may have a line of its own, so a role is taken here without the line that calls.
    groups = grouped(is_kept, lambda reply: (_above(reply).seat, reply.ply == 1))
    shares = [fmean(is_kept[reply] for reply in group) for group in groups]
    extra = [share for group, share in zip(groups, shares, strict=True) if 0 < share < 1 and len(group) >= _FEW]
    for group, share in zip(groups, shares, strict=True):
        if share == 0:
            passing += group
        elif share == 1 and len(group) >= (_MANY if extra else _FEW) and max(extra, default=0) < _SELDOM:
            keeping += group  # in a game with extra turns, a few may just have had one each time
    return [] if _has_turns_in_two_parts(keeping, passing) else keeping


def _has_turns_in_two_parts(keeping: list[Step], passing: list[Step]) -> bool:
    """As with a move and then a shot: the search keeps the turn at every second ply, and passes it at the others."""
    kept, passed = ({reply.ply % 2 for reply in replies} for replies in (keeping, passing))
    return bool(passed) and not kept & passed and any(_above(each).function.reach.is_search for each in keeping)


def wrong_moves(reading: Reading) -> Iterator[Symptom]:
    for root in reading.roots:
        if not root.values or not root.outer.has_returned or reading.run_of[root].failure or not root.is_telling:
            continue
        if root.chosen is None:
            yield from _no_move(reading, root)
        elif root.aim and root.aim.pick != AVERAGE:
            yield from _not_the_best(reading, root, root.chosen, root.aim)


def _not_the_best(reading: Reading, root: Step, chosen: Step, aim: Aim) -> Iterator[Symptom]:
    value, best = root.values[root.children.index(chosen)], best_of(root.values, aim.pick)
    if value == best:
        return
    better, sign = root.children[root.values.index(best)], 1 if aim.pick == HIGHEST else aim.sign
    text = (
        f"Here `{root.function.name}` chose {reading.move_name(chosen)}, which it values at {shown(sign * value)}, "
        f"though it values {reading.move_name(better)} at {shown(sign * best)}."
    )
    if root.function.adjusts:
        text = (
            f"Here `{root.function.name}` chose {reading.move_name(chosen)}, whose search gave {shown(value)}, over "
            f"{reading.move_name(better)}, whose search gave {shown(best)}. It works on those values before it chooses."
        )
    is_read = reading.is_move_sure(root) or _keeps_a_childs_move(reading, root)
    yield Symptom("wrong-move", root, text, is_read and not root.may_choose_a_worse_move, "not the best move")


def _keeps_a_childs_move(reading: Reading, root: Step) -> bool:
    if not root.board and not (reading.choices.notation and reading.choices.notation.names_an_item):
        return False  # it may be meant to give the leaf at the end of the best line
    answer = reading.choices.answer(root)
    best = (root.value, best_of(root.values, root.aim.pick)) if root.aim else (root.value,)
    replies = [child for child in root.children if child.children and child.value in best]
    return any(answer in parts_of(child.outer.result).values() for child in replies)


def _returned_none(step: Step) -> bool:
    return step.call.has_returned and step.call.result is None


def _no_move(reading: Reading, root: Step) -> Iterator[Symptom]:
    choices, run, name = reading.choices, reading.run_of[root], root.outer.function.name
    if run.state:
        return  # the rules judge it
    if choices.answer(root) == -1 and not root.function.loops:
        return  # that is no start value, but may be the last item of a list
    is_lost = all(2 * abs(value) >= reading.decisive > 0 for value in root.values)
    is_never_lost = reading.rules and reading.rules.is_tictactoe and reading.sees_forks(root)
    if root.call.result is None and any(_returned_none(each) for each in reading.inner if each.parent):
        return  # None is one of its answers, which its callers take
    if choices.gave_no_move(root):
        if not is_lost or root.function.starts_at_zero or not (is_never_lost or root.function.reach.has_a_fallback):
            text = f"Here `{name}` searched {counted(len(root.children), 'move')} and gave none of them."
            if is_lost and root.value is not None and not root.function.starts_at_zero:
                text += f" They all lose, and none beats the {shown(root.value)} that its best value starts at."
            is_meant_to = choices.notation.is_sure if choices.notation else root.function.keeps_an_item
            yield Symptom("wrong-move", root, text, is_meant_to, "gives no move")
    elif choices.notation and choices.answer(root) not in (None, UNSEEN):
        if is_lost and is_never_lost and choices.notation.source == "placed":
            return  # it wrote its mark at the start value of its move, such as [-1][-1]
        is_certain = _keeps_a_childs_move(reading, root) and not root.may_choose_a_worse_move
        if not is_certain and not (choices.notation.is_sure and (root.board or choices.notation.names_an_item)):
            return  # that may be no move at all, but a count, a table or a leaf
        which = "is none of those" if is_certain else "we could not match to one"
        text = f"Here `{name}` gave the move {text_of(choices.answer(root))}, which {which} that it searched."
        yield Symptom("wrong-move", root, text, is_certain, "not a move here")

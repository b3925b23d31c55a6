"""A record as a tree of positions, each with its value and its aim. The program's conventions are learned from it."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from minimax_viz.students.debugging.functions import Function
from minimax_viz.students.debugging.record import Call, Number, number_in, parts_of

HIGHEST, LOWEST, AVERAGE = 1, -1, 0
_MOST_FLAG_VALUES = 5  # a turn, or the number of one of Pacman's ghosts
_WEIGHT_IF_COMPARED = 1.5  # the size of a heap may be passed up as faithfully as the value
_FEWEST_ADJUSTED = 20  # steps; in fewer, a weighted average may rise with the best value too


class Aim(NamedTuple):
    """A call returns `sign` times the highest, the lowest or the average of what its calls return."""

    pick: int
    sign: int = 1
    is_adjusted: bool = False  # and then takes a step or a discount

    @property
    def direction(self) -> int:
        """+1 if it wants its own result high."""
        return self.pick * self.sign


@dataclass(slots=True, eq=False, repr=False)
class Step:
    """One position of the search. A function that only passes a call on makes no step of its own."""

    outer: Call  # the call that the parent made
    call: Call  # the call that tried the moves
    parent: "Step | None"
    ply: int
    children: list["Step"] = field(default_factory=list)
    value: Number | None = None
    cells: tuple[Any, ...] | None = None  # of its board, or its heaps
    board: str = ""  # in X, O and dots, where two marks are placed on a grid
    mover: str = ""  # the mark that it tries its moves with
    seat: Hashable = None  # its function, and all that tells whose turn it is
    role: Hashable = None  # its seat, and the line of its calls. Steps in one role have one aim
    sign: int = 1  # −1 if it negates what its calls return, as negamax does
    aim: Aim | None = None
    is_aim_sure: bool = False  # every step in its role bears it out
    searches_again: bool = False  # as in deepening, or ordering by a shallow search: not every answer is a candidate
    chosen: "Step | None" = None

    @property
    def function(self) -> Function:
        return self.call.function

    @property
    def window(self) -> tuple[Number, Number] | None:
        """As it arrived."""
        edges = [number_in(self.call.state.get(name)) for name in self.function.window]
        return (edges[0], edges[1]) if edges and edges[0] is not None and edges[1] is not None else None

    @property
    def values(self) -> list[Number]:
        """Those of its children; empty unless it finished, and each of them was seen to give one."""
        found = [child.value for child in self.children if child.value is not None]
        return found if self.call.has_returned and self.call.is_whole and len(found) == len(self.children) else []

    @property
    def pick(self) -> int:
        """HIGHEST or LOWEST, and else 0. A root whose move could not be read is taken to oppose its children."""
        if self.aim:
            return self.aim.pick
        opposed = (child for child in self.children if not (self.mover and child.mover == self.mover))
        below = next((child.aim for child in opposed if child.aim and child.is_aim_sure), None)
        return -below.direction if below and not self.parent else 0

    @property
    def is_telling(self) -> bool:
        """Its value should follow from its children's alone."""
        return not self.searches_again and not self.has_left_early

    @property
    def has_left_early(self) -> bool:
        """For a reason of its own, such as a move that wins at once."""
        return self.call.exit is not None and self.call.exit.reason == "other"

    @property
    def may_choose_a_worse_move(self) -> bool:
        return any(call.function.adjusts or call.function.draws_lots for call in (self.outer, self.call))

    @property
    def depth(self) -> object:
        return self.outer.state.get(self.outer.function.depth)

    @property
    def given(self) -> Hashable:
        """Its function, and all that it was given but the window."""
        state, function = self.call.state, self.function
        return function.name, tuple(value for name, value in state.items() if name not in function.window)

    @property
    def is_leaf(self) -> bool:
        return not self.children and self.call.is_whole and self.call.has_returned

    @property
    def root(self) -> "Step":
        return self.parent.root if self.parent else self

    def path(self) -> list["Step"]:
        """From a child of the root down to here."""
        return [*self.parent.path(), self] if self.parent else []

    def walk(self) -> Iterator["Step"]:
        """The nearest to the root first."""
        steps = [self]
        for step in steps:  # it grows as we go
            yield step
            steps += step.children


def steps_of(outer: Call, parent: Step | None = None) -> Step:
    call = outer
    while len(call.children) == 1 and not call.function.loops and call.is_whole:
        call = call.children[0]
    step = Step(outer, call, parent, parent.ply + 1 if parent else 0)
    earlier = None
    for child in call.children:
        # As in `if search(child) > best: best = search(child)`.
        is_asked_again = (
            earlier and earlier.site != child.site and (earlier.items, earlier.state) == (child.items, child.state)
        )
        if not is_asked_again:
            step.children.append(steps_of(child, step))
        earlier = child
    has_two_signs = any(child.site in call.function.unturned_sites for child in call.children)
    is_repeated = len(step.children) > 1 and _searches_again(step.children)
    step.searches_again = call.function.plays_out or has_two_signs or is_repeated
    return step


def _searches_again(children: list[Step]) -> bool:
    """One position is searched in two ways, or a probe outside the loop comes among the moves."""
    if len({bool(child.outer.items) for child in children}) > 1:
        return True
    if len({child.depth for child in children}) > 1 and len({_position(child)[1] for child in children}) == 1:
        return True  # its loop is over the depths
    ways = {child: (child.outer.site, child.depth, child.outer.items or child.window) for child in children}
    if children[0].outer.items and len({way[:2] for way in ways.values()}) == 1:
        return False
    return any(len({ways[child] for child in group}) > 1 for group in grouped(children, _position))


def _position(step: Step) -> tuple[Hashable, Hashable]:
    function = step.outer.function
    others = (function.depth, *function.window)
    return step.outer.items[-1:], tuple(value for name, value in step.outer.state.items() if name not in others)


def read_values(steps: Sequence[Step]) -> object:
    """Returns the place of the value in a result that is more than a number: an index, a key or an attribute."""
    places = Counter(
        place
        for step in steps
        if step.parent
        for place, part in parts_of(step.outer.result).items()
        if _is_number(part)
    )
    if len({len(step.outer.result) for step in steps if step.parent and _holds_only_numbers(step.outer.result)}) > 2:
        places.clear()  # a call returns a value for each of its moves, and none of its own
    compared = {place for function in {step.function for step in steps} for place in function.places_compared}
    scores = {
        place: (_times_passed_up(steps, place) * (_WEIGHT_IF_COMPARED if place in compared else 1), count)
        for place, count in places.items()
    }
    # Where some values are no call's, the record may mislead, and the source knows better.
    taken = (each.place_taken for step in steps if (each := step.function).skips_calls and each.place_taken in places)
    best = next(taken, max(scores, key=scores.__getitem__, default=None))
    for step in steps:
        step.value = _value(step, best)
    return best


def _holds_only_numbers(result: object) -> bool:
    return type(result) is tuple and all(map(_is_number, result))


def _valued(step: Step) -> Call:
    """A function that only starts the search returns a move."""
    return step.outer if step.parent else step.call


def _is_number(thing: object) -> bool:
    return number_in(thing) is not None and not isinstance(thing, bool)


def _value(step: Step, place: object) -> Number | None:
    call = _valued(step)
    if step.parent is None and not call.function.reach.is_search:
        return None
    if type(call.result) is tuple and any(call.result in child.outer.items for child in step.children):
        return None  # it is a move, like (0, 2)
    bare = number_in(call.result)
    return bare if bare is not None else number_in(parts_of(call.result).get(place))


def _times_passed_up(steps: Sequence[Step], place: object) -> int:
    """Each level picks a value from one end. A move may be passed up too, but it is from anywhere."""
    count = 0
    for step in sorted((each for each in steps if each.children), key=lambda each: len(each.children) > 2)[-500:]:
        value, values = _value(step, place), [_value(child, place) for child in step.children]
        numbers = [each for each in values if each is not None]
        if value is not None and len(numbers) == len(values):
            count += abs(value) in (abs(max(numbers)), abs(min(numbers)))
    return count


def flags_of(steps: Sequence[Step]) -> dict[str, set[object]]:
    """The variables with only a few values, such as `maximizing` and `turn`."""
    seen: dict[str, set[object]] = defaultdict(set)
    others: set[str] = set()
    for step in steps:
        others.update(step.function.window, [step.function.depth])
        for name, value in step.call.state.items():
            if name not in others:
                seen[name].add(value)
                if len(seen[name]) > _MOST_FLAG_VALUES or not isinstance(value, int | float | str | Enum | None):
                    others.add(name)
    return {name: values for name, values in seen.items() if name not in others and len(values) > 1}


def read_aims(steps: Sequence[Step]) -> None:
    """A step's aim is the one that best fits all the steps in its role."""
    inner = [step for step in steps if step.children]
    flags = list(flags_of(inner))
    for step in inner:
        given = tuple(step.call.state.get(name) for name in flags)
        step.seat = (step.function.name, step.ply % 2, step.mover, given)
        step.role = (step.seat, step.children[0].outer.site)
    for group in grouped(inner, lambda step: step.function.name):
        sign = _sign(group)
        for step in group:
            step.sign = sign
    for group in grouped(inner, lambda step: step.role):
        aim, misfits = _best_aim(group)
        may_be_chance = group[0].function.adjusts and len(group) < _FEWEST_ADJUSTED
        for step in group:
            step.aim, step.is_aim_sure = aim, not misfits and not may_be_chance
        if misfits and not group[0].mover:  # whose turn it is may be hidden from us, and differ from search to search
            for part in grouped(group, lambda step: step.root):
                own_aim, misfits = _best_aim(part)
                for step in part:
                    step.aim = own_aim if own_aim and not misfits else aim


def grouped(steps: Iterable[Step], key: Callable[[Step], Hashable]) -> list[list[Step]]:
    groups: dict[Hashable, list[Step]] = defaultdict(list)
    for step in steps:
        groups[key(step)].append(step)
    return list(groups.values())


def _sign(group: list[Step]) -> int:
    """−1 if a function's results are its children's, negated, more often than as they are."""
    if not any(call.function.negates for call in (group[0].call, group[0].outer)):
        return 1
    votes = 0
    for step in group:
        if step.value and step.is_telling and (values := step.values):
            kept, turned = _distance(step.value, values), _distance(-step.value, values)
            votes += (kept < turned) - (turned < kept)
    return -1 if votes < 0 else 1


def _distance(value: Number, values: list[Number]) -> Number:
    """From the highest or the lowest, which may be infinite."""
    return min(0 if value == end else abs(value - end) for end in (min(values), max(values)))


def _best_aim(group: list[Step]) -> tuple[Aim | None, int]:
    """With the number of steps that it does not fit. None if the steps do not tell."""
    cases = [(step, step.values) for step in group if step.value is not None and step.is_telling and step.values]
    if not cases:
        return None, 0
    aims = [Aim(pick, group[0].sign) for pick in (HIGHEST, LOWEST)]
    counts = {aim: sum(fits(step, values, aim) for step, values in cases) for aim in aims}
    best = max(aims, key=counts.__getitem__)
    if counts[best] < len(cases):
        if all(fits(step, values, Aim(AVERAGE)) for step, values in cases):
            return Aim(AVERAGE), 0
        if group[0].function.adjusts and (adjusted := _adjusted_aim(cases, aims)):
            return adjusted, 0
    is_clear = counts[best] > counts[best._replace(pick=-best.pick)]
    return best if is_clear else None, len(cases) - counts[best]


def _adjusted_aim(cases: list[tuple[Step, list[Number]]], aims: list[Aim]) -> Aim | None:
    """With a step or a discount, the result still rises with the best value and with nothing else."""

    def is_steady(aim: Aim) -> bool:
        pairs = sorted({(aim.sign * best_of(values, aim.pick), step.value or 0) for step, values in cases})
        return all(a < b and first <= second for (a, first), (b, second) in itertools.pairwise(pairs))

    steady = [aim for aim in aims if is_steady(aim)]
    return steady[0]._replace(is_adjusted=True) if len(steady) == 1 else None


def best_of(values: Sequence[Number], pick: int) -> Number:
    return max(values) if pick == HIGHEST else min(values)


def fits(step: Step, values: Sequence[Number], aim: Aim) -> bool:
    """Is its value what that aim gives, or the edge of its window that this lies beyond?"""
    assert step.value is not None
    if aim.pick == AVERAGE:
        return math.isclose(step.value, sum(values) / len(values), abs_tol=1e-9)
    best = aim.sign * best_of(values, aim.pick)
    is_below_its_start = best == -aim.direction * math.inf and step.value * best > 0  # such as −1000
    if step.value == best or is_below_its_start:
        return True
    window = step.window
    return bool(window and (best <= window[0] == step.value or best >= window[1] == step.value))

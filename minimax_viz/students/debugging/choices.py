"""Which move did a search choose? Each way to name a move is tried, and kept only if the record bears it out."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import permutations, product
from typing import Any, NamedTuple

from minimax_viz.students.debugging.functions import Function
from minimax_viz.students.debugging.positions import Positions, changes
from minimax_viz.students.debugging.record import Pairs, parts_of
from minimax_viz.students.debugging.steps import HIGHEST, LOWEST, Aim, Step, best_of

_SAMPLE, _ENOUGH = 80, 5  # answers
_COUNTS = re.compile(r"(?i)index|idx|arg(max|min|sort)|enumerate|range\(len|\b[ijkn] ?\+=")
_MOSTLY, _NEARLY_ALWAYS = 0.8, 0.9
NO_MOVE: tuple[object, ...] = (None, -1, (), "", (-1, -1), (None, None))


class Notation(NamedTuple):
    source: object  # where the answer is: the result, a part of it, or a variable
    form: object  # how it names a move
    is_sure: bool  # nearly every answer named a move that had been tried

    @property
    def names_a_position(self) -> bool:
        return isinstance(self.form, tuple) and self.form[0] == "state"

    @property
    def names_an_item(self) -> bool:
        """One that its loop went through."""
        return "item" in str(self.form)


class Choices:
    def __init__(self, steps: Sequence[Step], positions: Positions, value_place: object) -> None:
        self.positions, self.value_place = positions, value_place
        steps = [step for step in steps if not step.has_left_early]  # such a one may give a move that it never searched
        roots = [step for step in steps if not step.parent and step.children and step.outer.has_returned]
        alike = [step for step in steps if step.parent and step.values and roots and step.function is roots[0].function]
        self.notation = self._notation(roots[:_SAMPLE] + alike[:_SAMPLE])
        for root in roots:
            root.chosen = root.chosen or self.named_by(root)
        if self._give_bare_moves(roots):
            for root in roots:
                root.value = None  # cell 0 is no draw
                root.chosen = root.chosen or self.named_by(root)

    def _give_bare_moves(self, roots: list[Step]) -> bool:
        """Though the calls below them, of the same function, give values."""
        answers = [(root.chosen, root.call.result) for root in roots if root.chosen and root.value is not None]
        forms = Counter(form for child, result in answers for form, name in set(self._names(child)) if name == result)
        del forms["number"]
        is_varied = len({result for _, result in answers if type(result) is int}) > 3
        return is_varied and max(forms.values(), default=0) >= _NEARLY_ALWAYS * len(answers)

    def answer(self, step: Step) -> Any:
        return dict(self._answers(step)).get(self.notation.source) if self.notation else None

    def gave_no_move(self, step: Step) -> bool:
        if self.notation:
            answers = dict(self._answers(step))
            return self.notation.source in answers and self.answer(step) in NO_MOVE and not self.named_by(step)
        others = [part for place, part in parts_of(step.call.result).items() if place != self.value_place]
        only_chooses = not step.function.reach.is_search
        return others == [None] or (only_chooses and step.outer.result is None and step.outer.after == step.call.state)

    def named_by(self, step: Step) -> Step | None:
        """If a move was searched more than once, the last time counts."""
        if self.notation is None:
            return None
        answer, form = self.answer(step), self.notation.form
        names = {(form, answer)}
        if self.notation.names_a_position and type(answer) is tuple:  # the moves so far, and more
            names |= {(form, answer[:length]) for length in range(1, len(answer))}
        named = [each for each in step.children if not names.isdisjoint(self._names(each))]
        if type(answer) is Pairs and step.values and not step.searches_again:  # objects may differ where we do not look
            return max(named, key=lambda each: step.pick * (each.value or 0), default=None)
        return named[-1] if named else None

    def _notation(self, steps: list[Step]) -> Notation | None:
        """A way is a source and a form. The best one most often names a move that was tried, and the best of them."""
        named = {step: {name: child for child in step.children for name in self._names(child)} for step in steps}
        vague = self._vague_forms(steps)
        forms = list(dict.fromkeys(form for names in named.values() for form, _ in names if form not in vague))
        deeper = [each for step in steps[:10] for child in step.children for each in child.children]
        vocabulary = set[tuple[object, Any]]().union(*named.values(), *map(self._names, deeper))
        answers: dict[object, list[tuple[Step, Any]]] = defaultdict(list)
        for step in steps:
            for source, answer in self._answers(step):
                if answer not in NO_MOVE and not isinstance(answer, bool):  # True would pass for move 1
                    answers[source].append((step, answer))
        merits: dict[Notation, int] = {}
        for (source, given), form in product(answers.items(), forms):
            known = sum((form, answer) in vocabulary for _, answer in given)
            is_a_constant = form == "number" and len(given) >= _ENOUGH and len({each for _, each in given}) == 1
            if known >= _MOSTLY * len(given) and not is_a_constant:
                tried = [named[step][form, answer] for step, answer in given if (form, answer) in named[step]]
                has_evidence = len(given) >= _ENOUGH or (steps[0].function.keeps_an_item and "item" in str(form))
                notation = Notation(source, form, has_evidence and len(tried) >= _NEARLY_ALWAYS * len(given))
                merits[notation] = known + len(tried) + max(_times_best(tried, 1), _times_best(tried, -1))
        return max(merits, key=merits.__getitem__, default=None)

    def _vague_forms(self, steps: list[Step]) -> set[object]:
        """Those that give two moves one name, as the size of one heap does where there are two heaps."""
        vague = set()
        for step in [each for each in steps if not each.searches_again]:
            positions = {repr(child.call.state): child for child in step.children}
            counts = Counter(name for child in positions.values() for name in set(self._names(child)))
            vague |= {form for (form, name), count in counts.items() if count > 1 and not _is_an_object(form, name)}
        return vague

    def _answers(self, step: Step) -> Iterator[tuple[object, Any]]:
        """All that may be its move. What the inner call gave counts only if the outer one shows nothing of it."""
        for which, call in (("outer", step.outer), ("inner", step.call)):
            parts = parts_of(call.result)
            has_the_value = call.function.reach.is_search and step.value is not None
            may_be_a_move = not step.parent and step.value not in [*step.values, *(-each for each in step.values)]
            if parts or not has_the_value or may_be_a_move:
                yield which, call.result
            for place, part in parts.items():
                if place in step.call.state and part == step.call.state[place]:
                    continue  # a node that holds its own position
                if not has_the_value or place != self.value_place:
                    yield (which, place), part
                if type(part) is tuple and part and not _extends_an_argument(part, step):  # it may be a line of play
                    yield (which, place, "first"), part[0]
            if len(parts) == 3:
                yield (which, "first two"), tuple(parts.values())[:2]
                yield (which, "last two"), tuple(parts.values())[1:]
        for name, value in (step.outer.after or {}).items():
            if value not in (step.outer.state.get(name), step.value):
                yield ("variable", name), value
        placed = changes(step.cells, self.positions.cells_after(step))
        if len(placed) == 1:
            yield "placed", ("cell", placed[0])

    def _names(self, child: Step) -> Iterator[tuple[object, Any]]:
        """Each way to name the move that leads to this step."""
        assert child.parent
        items, layout = child.outer.items, self.positions.layout
        for place, item in enumerate(items):
            yield ("item", place), item
            if type(item) is int:
                yield ("item from 1", place), item + 1
        if len(items) > 1:
            yield "items", items
            yield from ((("items", i, j), (items[i], items[j])) for i, j in permutations(range(len(items)), 2))
        changed = changes(child.parent.cells, child.cells)
        if layout and len(changed) == 1 and layout.rows > 1:
            row, column = divmod(changed[0], layout.columns)
            yield "placed", ("cell", changed[0])
            for first in (0, 1):
                yield ("cell", first), changed[0] + first
                yield ("pair", first), (row + first, column + first)
                yield ("turned pair", first), (column + first, row + first)
                if layout.rules and layout.rules.has_gravity:
                    yield ("column", first), (column if layout.rules.game.columns == layout.columns else row) + first
        function = child.function
        others = (function.depth, *function.window)
        for name, value in child.call.state.items():
            if name not in others and _may_be_a_position(child, name):
                yield ("state", name), value
        numbers = [value for name, value in child.call.state.items() if name not in others and type(value) is int]
        if len(numbers) > 1:  # such as the heaps that are left
            yield "numbers", tuple(numbers)
        for key, part in parts_of(child.outer.result).items():
            if isinstance(part, str) and len(part) > 3:  # the way to a leaf
                yield ("passed up", key), part
        if not child.parent.function.skips_calls and _counts_its_moves(child.parent.function):
            yield "number", child.parent.children.index(child)


def _is_an_object(form: object, name: object) -> bool:
    """One that its loop goes through. To return it names a move, even if another move looks the same to us."""
    return type(name) is Pairs and "item" in str(form)


def _extends_an_argument(line: tuple[Any, ...], step: Step) -> bool:
    """Then it begins with moves that were made before this call."""
    given = (each for each in step.outer.state.values() if type(each) is tuple and each)
    return any(line[: len(each)] == each for each in given)


@cache
def _counts_its_moves(function: Function) -> bool:
    """If not, a small number that it leaves somewhere is no move's place in a list."""
    return not function.has_hooks or bool(_COUNTS.search(function.source.text))


def _times_best(children: list[Step], sign: int) -> int:
    """How many have the value that their parent wants; with −1, the one that it least wants."""
    count = 0
    for child in children:
        if child.parent and (values := child.parent.values):
            pick = child.parent.aim.pick if child.parent.aim else HIGHEST
            count += child.value == best_of(values, sign * pick)
    return count


def _may_be_a_position(child: Step, name: str) -> bool:
    """Then it differs from move to move."""
    assert child.parent
    first, *rest = child.parent.children
    return not rest or first.call.state.get(name) != rest[0].call.state.get(name)


def read_aims_of_roots(roots: Sequence[Step], is_move_read: Callable[[Step], bool]) -> None:
    """A function that gives only a move shows its aim by that move."""
    votes: dict[object, Counter[int | None]] = {}
    choosers = [root for root in roots if root.children and (root.value is None or root.aim is None)]
    for root in choosers:
        count = votes.setdefault(_seat(root), Counter())
        if root.chosen and len(set(root.values)) > 1 and not root.searches_again:
            count.update(
                [None, *(pick for pick in (HIGHEST, LOWEST) if root.chosen.value == best_of(root.values, pick))]
            )
    for root in choosers:
        count = votes[_seat(root)]
        below = next((child.aim for child in root.children if child.aim), None)
        sign = below.sign if below else 1
        lead = abs(count[HIGHEST] - count[LOWEST])
        is_clear = lead * 2 > count[None] and not root.may_choose_a_worse_move
        if is_clear or (lead and not below):
            root.aim = Aim(HIGHEST if count[HIGHEST] > count[LOWEST] else LOWEST, sign)
            root.is_aim_sure = is_clear and is_move_read(root)
        elif below and below.pick and root.value is None and count[None]:  # its choices follow no aim
            root.aim = Aim(-below.direction, sign)


def _seat(root: Step) -> object:
    """Roots in one role have one aim, if we know whose turn it is. If not, their children's role may tell."""
    return root.role, None if root.mover else next((child.role for child in root.children if child.role), root)

"""All that is learned from some runs of a search: where its values, positions and moves are, and words for them."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from minimax_viz.core.errors import printable
from minimax_viz.core.values import format_value
from minimax_viz.students.debugging.choices import Choices, read_aims_of_roots
from minimax_viz.students.debugging.positions import TICTACTOE, Layout, Rules, new_cell, read_positions
from minimax_viz.students.debugging.record import UNSEEN, Number, Pairs
from minimax_viz.students.debugging.recorder import Recording
from minimax_viz.students.debugging.steps import Step, flags_of, read_aims, read_values, steps_of
from minimax_viz.students.observed.trace import exact

_LONGEST_LABEL, _LONGEST_MOVE = 60, 9
_LARGEST_DENOMINATOR = 1000  # that is still easier to read than a decimal
_PLIES_OF_A_FORK = 4
NO_MOVE_MADE, NO_LEGAL_MOVE, LAST_VALUE = "no move is made", "no legal move", "the last move's"
BOOKKEEPING = re.compile(r"memo|cache|transpos|\btable|\btt\b|stats|count|nodes|calls|seen|visited|prun", re.I)


class Failure(NamedTuple):
    kind: str  # "crash" or "endless-recursion"
    text: str  # follows "it"
    file: str = ""
    line: int = 0
    is_theirs: bool = True  # False if a stand-in or a guess of ours may be the cause
    cause: str = ""  # where the failure itself shows it


class Ruling(NamedTuple):
    """On a search in a game that we made, of which we know everything. It has no kind if all was right."""

    kind: str = ""
    text: str = ""
    mark: str = ""


@dataclass(eq=False)
class Run:
    """One call from outside, and all that came of it."""

    recording: Recording
    failure: Failure | None = None
    state: str = ""  # the tic-tac-toe position that it was asked about, if we chose one
    cell: int | None = None  # and the cell that it played there, from 0
    shown: str = ""  # what it returned there
    mark: Any = None  # what its own game wrote on the board for this move
    following: "Run | None" = None  # the next search of that game
    is_shortened: bool = False  # it searched less deep than in its game
    was_unanswered: bool = False  # in its game it gave no move, with no search, and the game then failed
    has_a_guessed_player: bool = False  # we chose a mark for it, which may be none of its own
    is_refereed: bool = False
    ruling: Ruling | None = None  # if it is refereed, and got to its end


class Symptom(NamedTuple):
    kind: str
    step: Step | None
    text: str
    is_certain: bool = True  # if not, a convention that we do not know may explain it
    mark: str = ""  # a few words for its node in a figure
    run: Run | None = None  # where there is no step
    cause: str = ""  # where the symptom itself shows its line to be wrong

    @property
    def is_of_a_false_position(self) -> bool:
        """Then whatever else was seen of that search shows nothing, and mending this may uncover anything."""
        return self.kind == "move-not-undone" or self.mark == NO_MOVE_MADE

    @property
    def is_of_a_false_tree(self) -> bool:
        """The boards alone show it, whatever the values are. So no edit can hide it, as one can hide a wrong value."""
        return self.is_of_a_false_position or self.mark.endswith("moves twice") or self.mark == NO_LEGAL_MOVE

    @property
    def fault(self) -> tuple[str, object]:
        """Symptoms that share this are taken for one fault."""
        if self.run and self.run.failure:
            return self.kind, self.run.failure.text[:30]
        if self.run and self.run.ruling:
            return self.kind, self.mark
        return self.kind, (self.mark if self.kind == "wrong-value" else "", self.step and self.step.function.name)


class Reading:
    def __init__(self, runs: Sequence[Run], known: Layout | None = None, may_know_the_game: bool = True) -> None:
        self.runs, self.may_know_the_game = runs, may_know_the_game
        self.run_of = {steps_of(call): run for run in runs for call in run.recording.roots}
        self.roots = list(self.run_of)
        self.below = {root: list(root.walk()) for root in self.roots}
        self.steps = [step for steps in self.below.values() for step in steps]
        self.inner = [step for step in self.steps if step.children]
        self.value_place = read_values(self.steps)
        self.positions = read_positions(self.steps, known, may_know_the_game)
        self.layout = self.positions.layout
        self._take_boards_that_we_gave()
        for root in self.roots:
            root.searches_again |= bool(self.rules) and _values_a_board_twice(root)
        read_aims(self.steps)
        self.choices = Choices(self.steps, self.positions, self.value_place)
        names_an_item = bool(self.choices.notation and self.choices.notation.names_an_item)
        read_aims_of_roots(self.roots, lambda root: names_an_item or self.is_move_sure(root))

    @property
    def rules(self) -> Rules | None:
        """Those that hold at every step."""
        return self.layout.rules if self.layout else None

    @property
    def is_refereed(self) -> bool:
        return any(run.is_refereed for run in self.runs)

    def _take_boards_that_we_gave(self) -> None:
        """Where we set the board up, we know it and the move, whatever the search makes of them."""
        for root, run in self.run_of.items():
            marks = (self.layout and self.layout.marks) or {}
            held = {str(each).strip() for each in root.outer.state.values() if not isinstance(each, tuple)}
            is_told_its_mark = bool(marks) and all(str(mark).strip() in held for mark in marks)
            if is_told_its_mark and run.state and root.mover:
                run.state = run.state[:9] + root.mover  # we may have given it the two marks the wrong way round
            if run.state and len(run.recording.roots) == 1 and run.cell is not None:
                move = str(run.cell + 1)
                root.chosen = next((each for each in root.children if self.rules and self.move(each) == move), None)

    def rules_of(self, run: Run) -> Rules | None:
        return TICTACTOE if run.state else self.rules

    def is_move_sure(self, root: Step) -> bool:
        """Did we read its answer rightly?"""
        return bool(self.run_of[root].state or (self.choices.notation and self.choices.notation.is_sure))

    @cached_property
    def sites(self) -> dict[str, set[int]]:
        """For each function that ran, the lines from which it called the search."""
        sites: dict[str, set[int]] = {}
        for call in (call for run in self.runs for call in run.recording.calls()):
            sites.setdefault(call.function.name, set()).update(child.site for child in call.children)
        return sites

    def run_with(self, symptom: Symptom) -> Run:
        return symptom.run or self.run_of[symptom.step.root if symptom.step else self.roots[0]]

    @cached_property
    def flags(self) -> dict[str, set[object]]:
        return flags_of(self.inner)

    @cached_property
    def has_extra_turns(self) -> bool:
        """Somewhere one mark is played twice in a row. Our rules have no such turns."""
        return any(step.mover and step.parent and step.mover == step.parent.mover for step in self.inner)

    @cached_property
    def decisive(self) -> Number:
        """A value of this size settles a call: it is as high as any, or outside the search's first window."""
        sizes = [abs(step.value) for step in self.steps if step.value is not None and not step.children]
        firsts = [step.window for root in self.roots for step in (root, *root.children[:1]) if step.window]
        edges = [min(-alpha, beta) for alpha, beta in firsts if alpha < 0 < beta]
        return min([max(sizes, default=math.inf), *edges])

    def horizon(self, root: Step) -> int:
        """The ply at which most of its unfinished games are left, if a depth limit may be why."""
        steps, rules = self.below[root], self.rules
        left = Counter(
            step.ply for step in steps if step.is_leaf and not (rules and step.board and rules.is_over(step.board))
        )
        is_small = bool(self.run_of[root].state) or bool(rules and rules.is_tictactoe)
        if is_small and not (left and any(step.function.has_limit for step in steps)):
            return 9
        return max(left, key=lambda ply: (left[ply], ply)) if left else steps[-1].ply

    def sees_forks(self, root: Step) -> bool:
        """If not, its own games bring it to lost boards, and it must have a move there too."""
        return self.horizon(root) >= _PLIES_OF_A_FORK

    def move(self, step: Step) -> str:
        """The name of the move that leads here; empty if it has none."""
        assert step.parent
        cell = new_cell(step.parent.board, step.board)
        if self.rules and cell is not None:
            return self.rules.move_at(cell)
        positions = [step.call.state.get(name) for name in self.labelled]
        if self.is_own_value(step) or any(type(item) is tuple and item in positions for item in step.outer.items):
            return ""  # the loop is over the positions themselves
        parts = [part for item in step.outer.items for part in (item if type(item) is tuple else [item])]
        name = printable(",".join(map(str, parts)))
        return name if len(name) <= _LONGEST_MOVE and all(type(part) in (int, str) for part in parts) else ""

    def has_moves_left(self, step: Step) -> bool:
        """True unless the rules show that it tried them all."""
        return not (self.rules and step.board) or len(self.rules.free_cells(step.board)) > len(step.children)

    def moves(self, step: Step) -> list[str]:
        """Those of its children. Where they do not tell the children apart, they are numbered."""
        names = [self.move(child) for child in step.children]
        if self.rules or (all(names) and len(set(names)) == len(names)):
            return names
        return [str(number) for number in range(1, len(names) + 1)]

    def path_to(self, step: Step) -> list[str]:
        return [self.moves(each.parent)[each.parent.children.index(each)] for each in step.path() if each.parent]

    def move_name(self, step: Step) -> str:
        assert step.parent
        move = self.moves(step.parent)[step.parent.children.index(step)]
        if not move:
            return f"call #{step.parent.children.index(step) + 1}"
        return f"{self.rules.move_noun if self.rules else 'move'} {move}"

    def is_own_value(self, step: Step) -> bool:
        """A leaf of a tree of nested lists, which is given a number and returns it."""
        given = [step.call.state.get(name) for name in self.labelled]
        has_lists = isinstance(step.root.call.state.get(self.labelled[0]), tuple) if self.labelled else False
        return has_lists and not step.children and step.value is not None and given in ([step.value], [-step.value])

    @cached_property
    def labelled(self) -> list[str]:
        """The variables that tell positions apart: not the window, the depth or the turn."""
        seen: dict[str, set[object]] = {}
        for step in [each for each in self.steps[:2000] if each.function.reach.is_search]:
            for name, value in step.call.state.items():
                if name not in (*step.function.window, step.function.depth) and not BOOKKEEPING.search(name):
                    seen.setdefault(name, set()).add(value)
        changing = [name for name, values in seen.items() if len(values) > 1]
        telling = [name for name in changing if not _is_a_turn(seen[name])]
        tables = [name for name in telling if any(isinstance(each, tuple) for each in seen[name])]
        return tables or telling or changing or list(seen)[:1]

    def label(self, step: Step) -> str:
        """A short text for its position. A board is its rows, with a stroke between them."""
        if step.outer.label is not None:
            text = "/".join(line.strip() for line in step.outer.label.strip().splitlines())
        elif step.board and self.layout:
            return self.layout.rows_of(step.board)
        else:
            text = self._variables(step)
        text = printable(text)
        return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + UNSEEN

    def _variables(self, step: Step) -> str:
        state, place = step.call.state, self.positions.places.get(step.function.name)
        names = [name for name in self.labelled if name in state]
        if not names:
            names = [place] if place in state else [name for name in state if isinstance(state[name], tuple)]
        if len(names) == 1 and not isinstance(state[names[0]], int | float):
            return text_of(state[names[0]])
        return " ".join(f"{name}={text_of(state[name])}" for name in names)


def _values_a_board_twice(root: Step) -> bool:
    """And differently, so it asks more than one question about a move."""
    valued = {(child.board, child.value) for child in root.children if child.board and child.value is not None}
    return len(valued) > len({board for board, _ in valued})


def _is_a_turn(values: set[object]) -> bool:
    is_two_marks = len(values) == 2 and all(isinstance(each, str) and len(each) <= 5 for each in values)
    return is_two_marks or all(isinstance(each, bool) for each in values) or values == {1, -1}


def text_of(value: Any) -> str:
    if isinstance(value, Pairs):
        return "{" + ", ".join(f"{key}: {text_of(each)}" for key, each in value) + "}"
    if not isinstance(value, tuple):
        return str(getattr(value, "name", value))
    if len(value) > 2 and all(each is None or (type(each) is str and len(each) <= 1) for each in value):
        return "".join((each or "").strip() or "." for each in value)  # a row of marks
    parts = [text_of(each) for each in value]
    is_a_grid = parts and all(
        type(each) is tuple and not part.startswith("[") for each, part in zip(value, parts, strict=True)
    )
    return "/".join(parts) if is_a_grid else f"[{','.join(parts)}]"


def shown(number: Number | None) -> str:
    if isinstance(number, Fraction) and number.denominator > _LARGEST_DENOMINATOR:
        number = float(number)
    value = exact(float(f"{number:.6g}") if isinstance(number, float) else number)
    if value is None:
        return "no number"
    if isinstance(number, float) and "/" in format_value(value):
        return f"{number:+.6g}".replace("-", "−")
    return format_value(value, signed=True)

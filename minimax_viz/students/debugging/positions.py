"""Find the position in each call's state, and tell whether it is a board of one of our games."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, lru_cache
from itertools import compress
from math import isqrt, prod
from operator import ne
from typing import Any, NamedTuple

from minimax_viz.games.lines.rules import BLANK, OTHER, LineGame, place
from minimax_viz.games.mnk.rules import MNK
from minimax_viz.games.tictactoe.magic import SQUARE
from minimax_viz.students.debugging.record import UNSEEN, Pairs, State
from minimax_viz.students.debugging.steps import Step

STRANGE = "?"
_SAMPLE = 1500
_LIGHT_SQUARES = 0.49  # of the board. They may have a blank of their own
_MANY_ROOTS = 15  # in so many, a game that goes on after a line would have shown one
# These have a board of ours and other rules. Their calls alone look like those of a search with a flipped sign.
NAMES_A_VARIANT = re.compile(
    r"mis[eè]re|notakto|toe.?tac.?tic|reverse.?tic|pop.?out|give.?away|suicide|anti.?(check|oth|rev)", re.I
)


class Grid(NamedTuple):
    rows: int
    columns: int
    cells: tuple[Any, ...]


@lru_cache(maxsize=50_000, typed=True)
def grid_of(value: Any) -> Grid | None:
    """A frozen list, string or dict as cells. Heaps are a grid of one row."""
    if isinstance(value, Pairs):
        keys = [key for key, _ in value]
        are_squares = all(map(_is_a_square, keys))
        in_order = are_squares or all(type(key) is int for key in keys)
        is_sparse = are_squares and len(keys) < prod(len(set(axis)) for axis in zip(*keys, strict=False))
        if is_sparse or (len(keys) == 10 and 0 not in keys):
            return None
        value = tuple(cell for _, cell in (sorted(value, key=lambda pair: pair[0]) if in_order else value))
    if not isinstance(value, tuple | str) or len(value) < 2 or UNSEEN in value:
        return None
    if all(type(row) is tuple or (type(row) is str and len(row) > 2) for row in value) and not isinstance(value, str):
        widths = {len(row) for row in value}
        if len(widths) == 1 and (type(value[0]) is tuple or len(value) < 9):
            return Grid(len(value), widths.pop(), tuple(cell for row in value for cell in row))
    cells = tuple(value[1:] if len(value) == 10 else value)  # so that cells count from 1
    if len(cells) == 42:
        return Grid(6, 7, cells)
    side = isqrt(len(cells))
    return Grid(side, side, cells) if side > 2 and side * side == len(cells) else Grid(1, len(value), tuple(value))


class Rules:
    """Tic-tac-toe, Connect Four or k in a row. A state is the cells and then the mover, as in games/lines."""

    def __init__(self, rows: int, columns: int, length: int, has_gravity: bool) -> None:
        self.game: LineGame = MNK(rows, columns, length)
        self.has_gravity, self.is_tictactoe = has_gravity, (rows, columns, length) == (3, 3, 3)
        self.title = "tic-tac-toe" if self.is_tictactoe else "Connect Four" if has_gravity else self.game.title
        self.move_noun = "column" if has_gravity else "cell"
        self.winner = lru_cache(maxsize=50_000)(lambda board: self.game.winner(board + "X"))
        self.outcome = lru_cache(maxsize=200_000)(self._outcome)

    def is_over(self, board: str) -> bool:
        return BLANK not in board or bool(self.winner(board))

    def is_in_play(self, board: str) -> bool:
        return STRANGE not in board and not self.is_over(board) and abs(board.count("X") - board.count("O")) < 2

    def free_cells(self, board: str) -> list[int]:
        size, below = self.game.size, self.game.columns if self.has_gravity else self.game.size
        return [
            cell
            for cell in range(size)
            if board[cell] == BLANK and (cell + below >= size or board[cell + below] != BLANK)
        ]

    def move_at(self, cell: int) -> str:
        return str((cell % self.game.columns if self.has_gravity else cell) + 1)

    def outcome_of(self, state: str, cell: int, plies: int) -> int:
        """+1 if the mover can force a line within so many plies by this move, −1 if the opponent can, and else 0."""
        after = place(state, cell)
        return 1 if self.winner(after[:-1]) else -self.outcome(after, min(plies - 1, after.count(BLANK)))

    def _outcome(self, state: str, plies: int) -> int:
        cells = self.free_cells(state) if plies > 0 else []
        if any(self.winner(place(state, cell)[:-1]) for cell in cells):
            return 1
        best = -1 if cells and plies > 1 else 0
        for cell in cells if plies > 1 else []:
            best = max(best, self.outcome_of(state, cell, plies))
            if best == 1 or (best == 0 and plies == 2):
                break
        return best


rules_for = cache(Rules)
TICTACTOE = rules_for(3, 3, 3, False)


@dataclass
class Layout:
    """How the program keeps a position."""

    rows: int
    columns: int
    marks: dict[Any, str] | None = None  # its X and its O. Where pieces move, a side may have several kinds
    blanks: frozenset[Any] = frozenset()
    order: tuple[int, ...] = ()  # which of its cells is each of ours
    rules: Rules | None = None
    moves_pieces: bool = False
    resembles: str = ""  # a game of ours whose board it has, though its games do not end as those do

    @property
    def is_small(self) -> bool:
        return self.rows * self.columns == 9

    def board_of(self, cells: tuple[Any, ...] | None) -> str:
        if not self.marks or cells is None:
            return ""
        marks = [self.marks.get(cell) or (BLANK if cell in self.blanks else STRANGE) for cell in cells]
        return "".join([marks[cell] for cell in self.order] if self.order else marks)

    def cells_in(self, state: State, name: str) -> tuple[Any, ...] | None:
        value = state.get(name)
        grid = grid_of(value) if isinstance(value, tuple | str) else None
        return grid.cells if grid and (grid.rows, grid.columns) == (self.rows, self.columns) else None

    def rows_of(self, board: str) -> str:
        columns = self.rules.game.columns if self.rules else self.columns
        return "/".join(board[start : start + columns] for start in range(0, len(board), columns))


class Positions(NamedTuple):
    layout: Layout | None
    places: dict[str, str]  # the variable that holds the position, for each function

    def cells_after(self, step: Step) -> tuple[Any, ...] | None:
        """As the call left it."""
        if self.layout is None or step.call.after is None:
            return step.cells
        return self.layout.cells_in(step.call.after, self.places.get(step.function.name, ""))


def read_positions(steps: Sequence[Step], earlier: Layout | None, may_know_the_game: bool = True) -> Positions:
    """Give each step its cells, board and mover. `earlier` is the layout from another reading of the program.

    Unless that has rules, an edit may change what can be learned, so only its names for the players are kept.
    """
    known = earlier if earlier and earlier.rules else None
    sample = steps[:: len(steps) // _SAMPLE + 1]
    candidates = _candidates([*sample, *(step for step in steps if not step.parent)])
    if not candidates:
        return Positions(known, {})
    layout = known or Layout(*max(candidates, key=lambda each: _merit(each, candidates[each]))[2:])
    places: dict[str, str] = {}
    for function, name, *shape in sorted(candidates, key=lambda each: len(candidates[each])):
        if shape == [layout.rows, layout.columns]:
            places[function] = name
    starters = {step.function.name: step for step in steps if not step.function.reach.is_search and step.children}
    for name, step in starters.items():  # of its boards, the one that is searched is the most like its child's
        child = step.children[0]
        below = layout.cells_in(child.call.state, places.get(child.function.name, ""))
        own = {variable: cells for variable in step.call.state if (cells := layout.cells_in(step.call.state, variable))}
        if below and own:
            places[name] = min(
                own, key=lambda variable: (len(changes(own[variable], below)), variable != places.get(name))
            )
    for step in steps:
        step.cells = layout.cells_in(step.call.state, places.get(step.function.name, ""))
    if _moves_on_entry(steps):
        for step in steps:
            step.cells = None
        return Positions(None, {})
    if not known:
        _learn_sides(layout, sample)
        if not layout.moves_pieces:
            _learn_marks(layout, steps)
        names = (earlier and earlier.marks) or {}
        if layout.marks and any(names.get(theirs) == OTHER[ours] for theirs, ours in layout.marks.items()):
            layout.marks = {theirs: OTHER[ours] for theirs, ours in layout.marks.items()}
        if layout.marks and may_know_the_game and not layout.moves_pieces:
            _learn_rules(layout, sample)
    if layout.marks:
        board_of = cache(layout.board_of)
        for step in steps:
            step.board = board_of(step.cells)
        for step in steps:
            step.mover = _mover(step)
    return Positions(layout, places)


def _moves_on_entry(steps: Sequence[Step]) -> bool:
    """Each call is given the old board and a move to make on it, so that board is not the call's position."""
    wide = [step.children for step in steps if len(step.children) > 1 and step.cells]
    has_changes = any(step.parent and step.parent.parent and changes(step.parent.cells, step.cells) for step in steps)
    is_told_its_move = (
        first.cells == second.cells and first.call.state != second.call.state and _is_given_its_item(first)
        for first, second, *_ in wide
    )
    return bool(wide) and has_changes and all(is_told_its_move)


def _is_given_its_item(step: Step) -> bool:
    return any(item in step.call.state.values() for item in step.outer.items)


def _candidates(steps: Sequence[Step]) -> dict[tuple[str, str, int, int], set[tuple[Any, ...]]]:
    """Each variable that is built like a position, with what it held."""
    found: dict[tuple[str, str, int, int], set[tuple[Any, ...]]] = defaultdict(set)
    for step in steps:
        for name, value in step.call.state.items():
            may_be_cells = isinstance(value, tuple) or (isinstance(value, str) and len(value) >= 9)
            if may_be_cells and (grid := grid_of(value)):
                found[step.function.name, name, grid.rows, grid.columns].add(grid.cells)
    return found


def _merit(candidate: tuple[str, str, int, int], contents: set[tuple[Any, ...]]) -> tuple[bool, int, int]:
    """The position is what changes most. A list of free cells changes too, but it is no grid."""
    _, _, rows, columns = candidate
    return len(contents) > 1 and min(rows, columns) > 2, len(contents), rows * columns


def changes(before: Sequence[Any] | None, after: Sequence[Any] | None) -> list[int]:
    if not before or not after:
        return []
    return list(compress(range(len(before)), map(ne, before, after)))


def new_cell(before: str, after: str) -> int | None:
    """The one blank that has been filled."""
    filled = [cell for cell in changes(before, after) if before[cell] == BLANK]
    return filled[0] if len(filled) == 1 else None


def _mover(step: Step) -> str:
    """Empty if the move also gives cells to the other mark: the board may be turned to the side of the next player."""
    after = step.children[0].board if step.children else ""
    cell = new_cell(step.board, after)
    if cell is None or after[cell] not in OTHER:
        return ""
    is_turned = any(step.board[each] == after[cell] == OTHER.get(after[each]) for each in changes(step.board, after))
    return "" if is_turned else after[cell]


def _is_a_square(key: object) -> bool:
    return type(key) is tuple and all(type(each) is int for each in key)


def _learn_marks(layout: Layout, steps: Sequence[Step]) -> None:
    """A blank is what a move writes over, and never writes."""
    written, replaced = Counter[Any](), set[Any]()
    for step in [each for each in steps if each.children and each.cells][:_SAMPLE]:
        for child in step.children:
            for cell in changes(step.cells, child.cells):
                assert step.cells and child.cells
                replaced.add(step.cells[cell])
                written[child.cells[cell]] += child is step.children[0]
    marks = [value for value, count in written.most_common(2) if count * 20 > written.total()]
    blanks = replaced - set(marks)
    seen = Counter(cell for step in steps if not step.parent for cell in step.cells or () if cell not in blanks)
    marks += [value for value, _ in seen.most_common() if value not in marks][: 2 - len(marks)]  # it may place only one
    is_placed = sum(written[mark] for mark in marks) > 0.85 * written.total()
    if (
        len(marks) != 2
        or not blanks
        or not is_placed
        or _moves_pieces(steps, blanks)
        or min(layout.rows, layout.columns) < 3
    ):
        return
    marks.sort(key=lambda mark: -seen[mark])
    if len(blanks) > 3:  # each free cell shows its number
        blanks |= seen.keys() - set(marks)
    if "x" in _name(marks[1]) or _name(marks[0]) in ("o", "0"):
        marks.reverse()
    layout.marks, layout.blanks = dict(zip(marks, "XO", strict=True)), frozenset(blanks)


def _moves_pieces(steps: Sequence[Step], blanks: set[Any]) -> bool:
    """As in checkers, where one kind of piece could pass for the blank. Then many a move writes over none."""
    moves = [(each.cells, changes(each.cells, each.children[0].cells)) for each in steps if each.children][:_SAMPLE]
    fills = [any(cells[cell] in blanks for cell in changed) for cells, changed in moves if cells and len(changed) > 1]
    return fills.count(False) > len(moves) / 5


def _learn_sides(layout: Layout, steps: Sequence[Step]) -> None:
    """As in checkers. The kinds of piece that one call moves, such as men and kings, are one player's."""
    moves = {step: _changes_by_move(step) for step in steps if step.cells and step.children}
    moves = {step: its for step, its in moves.items() if its}
    if not moves or min(layout.rows, layout.columns) < 3:
        return
    [(blank, _)] = Counter(value for its in moves.values() for pair in its[0] for value in pair).most_common(1)
    moved = [{piece for each in its for piece in _piece_moved(each, blank)} for its in moves.values()]
    layout.moves_pieces = sum(map(bool, moved)) > 0.8 * len(moved)
    if not layout.moves_pieces:
        return
    sides: list[set[Any]] = []
    for kinds in filter(None, moved):
        sides = [*(each for each in sides if not each & kinds), kinds.union(*(each for each in sides if each & kinds))]
    seen = Counter(cell for step in moves for cell in step.cells or ())
    blanks = {blank, *(value for value in seen if seen[value] >= _LIGHT_SQUARES * seen.total())}.difference(*sides)
    sides = sorted(sides, key=lambda side: -sum(seen[kind] for kind in side))[:2]  # a lone king may be anybody's
    if len(sides) == 1:  # a fault may keep the other player from ever moving
        sides += [{value} for value, _ in seen.most_common() if value not in blanks | sides[0]][:1]
    if len(sides) == 2 and max(map(len, sides)) <= 2:
        sides.sort(key=lambda side: side.isdisjoint(next(filter(None, moved))))
        layout.marks = {kind: mark for side, mark in zip(sides, "XO", strict=True) for kind in sorted(side, key=repr)}
        layout.blanks = frozenset(blanks)


def _changes_by_move(step: Step) -> list[list[tuple[Any, Any]]]:
    """For each move that changes anything, what its cells held before and after."""
    pairs = (zip(step.cells or (), child.cells or (), strict=False) for child in step.children)
    return [changed for each in pairs if (changed := [(old, new) for old, new in each if old != new])]


def _piece_moved(changed: list[tuple[Any, Any]], blank: object) -> list[Any]:
    """The one that lands on a blank, if the other cells are only emptied."""
    landed = [new for old, new in changed if old == blank]
    emptied = sum(new == blank for _, new in changed)
    return landed if len(landed) == 1 and 0 < emptied == len(changed) - 1 else []


def _name(mark: object) -> str:
    return str(mark.name if isinstance(mark, Enum) else mark).strip().lower()


def _learn_rules(layout: Layout, steps: Sequence[Step]) -> None:
    """Of the games that fit its moves, take the one whose endings agree best with where its search stops."""
    moves = [changes(step.cells, step.children[0].cells) for step in steps if step.children and step.cells]
    if sum(len(each) == 1 for each in moves) <= 0.8 * len(moves):
        return
    deepest = {root: max(each.ply for each in root.walk()) for root in {step.root for step in steps}}
    free = [step for step in steps if step.cells and step.parent and (step.children or step.is_leaf)]
    free = [step for step in free if step.ply < deepest[step.root]]  # no depth limit stopped these
    scored = []
    for order, rules, is_usual in _games_that_fit(layout, steps):
        layout.order = order
        ends = [(bool(rules.winner(layout.board_of(step.cells))), step.is_leaf) for step in free]
        agreed, missed, stray = ends.count((True, True)), ends.count((True, False)), ends.count((False, True))
        is_plain = rules.is_tictactoe or agreed >= missed / 8 or _is_meant_to_stop(layout, rules, list(deepest))
        margin = 20 if rules.is_tictactoe else 2  # a broken search can pass for one on the magic square
        if (is_usual and is_plain) or agreed >= max(10, margin * (missed + stray)):
            scored.append((agreed - missed - stray, is_usual, order, rules))
        elif is_usual:
            layout.resembles = rules.title
    _, _, layout.order, layout.rules = max(scored, key=lambda each: each[:2], default=(0, False, (), None))


def _is_meant_to_stop(layout: Layout, rules: Rules, roots: list[Step]) -> bool:
    """Some courses play on until the board is full. Then its game asks for many a move on a board with a line."""
    won = sum(bool(rules.winner(layout.board_of(root.cells))) for root in roots if root.cells)
    speaks_of_a_win = any(re.search(r"(?i)win(?!dow)", each.function.source.text) for each in roots[0].walk())
    return len(roots) >= _MANY_ROOTS and won <= speaks_of_a_win * len(roots) / 5


def _games_that_fit(layout: Layout, steps: Sequence[Step]) -> Iterator[tuple[tuple[int, ...], Rules, bool]]:
    """Each with the order of its cells, and whether it is the usual game on such a board."""
    rows, columns = layout.rows, layout.columns
    if (rows, columns) == (3, 3):
        yield (), TICTACTOE, True
        yield tuple(number - 1 for number in SQUARE), TICTACTOE, False
        return
    theirs = [[row * columns + column for column in range(columns)] for row in range(rows)]
    turned = [list(each) for each in zip(*theirs, strict=True)]
    boards = {step.cells for step in steps if step.cells and _comes_before_any_undoing(step)}
    for grid in (theirs, theirs[::-1], turned, turned[::-1]) if min(rows, columns) > 3 else ():
        order, width = tuple(cell for row in grid for cell in row), len(grid[0])
        rests = [_is_at_rest(replace(layout, order=order).board_of(cells), width) for cells in boards]
        if len(rests) > 3 and sum(rests) > 0.9 * len(rests):
            for length in (3, 4, 5):
                yield order, rules_for(len(grid), width, length, True), length == 4 and rows * columns >= 42
            return
    for length in range(3, min(rows, columns, 6) + 1):
        yield (), rules_for(rows, columns, length, False), False


def _comes_before_any_undoing(step: Step) -> bool:
    """Or very soon after. A wrong undo cannot yet have left discs in the air."""
    if step.parent and step.ply == 1:
        return step in step.parent.children[:3]
    return all(each.parent and each is each.parent.children[0] for each in step.path())


def _is_at_rest(board: str, columns: int) -> bool:
    return all(mark == BLANK or below != BLANK for mark, below in zip(board, board[columns:], strict=False))

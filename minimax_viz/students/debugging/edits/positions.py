"""Edits of how a move is made, copied and taken back."""

import ast
import re
from collections.abc import Iterator
from itertools import product

from minimax_viz.students.debugging import slips
from minimax_viz.students.debugging.edits.common import (
    Edits,
    is_a_player,
    searching_statements,
    share_a_loop,
)
from minimax_viz.students.debugging.excerpts import Edit, Excerpt, joined
from minimax_viz.students.loading.outline import cells_written, last_name, names_called, walk

_MAKES_A_MOVE = re.compile(r"result|successor|next_?(state|board)|(make|apply)_?move", re.I)
_UNDOES = re.compile(r"undo|unmake|unplay|unmove|take_?back|remove|retract|lift", re.I)


def stale_positions(code: Excerpt) -> Edits:
    """The position after the move, for the one that it was made from."""
    for child, value in code.flow.assignments:
        if not isinstance(child, ast.Name) or code.flow.has_a_value(child) or child.id in code.flow.bounds:
            continue
        sources = {last_name(each) for each in ast.walk(value)}.intersection(code.flow.parameters)
        for node in code.variables():
            is_passed_on = code.is_given_to_the_search(node) if code.calls else code.is_returned(node)
            is_a_position = not is_a_player(code, node) and code.words.given.get(code.text(node), set()) == set()
            if is_passed_on and is_a_position and code.text(node) in sources and node.lineno > child.lineno:
                yield from code.swaps(slips.STALE, node, [child.id])


def real_positions(code: Excerpt) -> Edits:
    """`self.moves()`, in a method of the board that is given the board to search."""
    searches = code.versions.names
    uses = [each for each in code.every(ast.Attribute) if code.text(each.value) == "self" and each.attr not in searches]
    asked = [each.value for each in uses if getattr(code.parent[each], "func", None) is each]
    for name in code.flow.parameters[1:2] if code.calls and asked else ():
        yield code.swap(slips.REAL, *((each, name) for each in asked))


def successors(code: Excerpt) -> Edits:
    """`result(board, action)`, where the search is given only the `board`."""
    graph = code.versions.graph
    makers = [each.name for each in graph.functions if _MAKES_A_MOVE.fullmatch(each.name) and len(each.args.args) == 2]
    for call in code.calls:
        given = [each for each in call.args[:1] if code.text(each) in code.flow.parameters]
        for maker, position, move in product(makers, given, code.flow.items_at(call.func)[-1:]):
            yield code.swap(slips.STALE, (position, f"{maker}({code.text(position)}, {move})"))


def _deep_copy(code: Excerpt, name: str) -> str:
    return f"{'copy.' if re.search(r'(?m)^import .*copy', code.source) else ''}deepcopy({name})"


def _with_its_import(code: Excerpt, edit: Edit) -> Edit:
    is_imported = re.search(r"(?m)^import .*copy|^from copy import .*deepcopy", code.source)
    return edit if is_imported else code.with_first_line(edit, "from copy import deepcopy")


def own_copies(code: Excerpt) -> Edits:
    """A helper that writes on the board which it is given, and returns that."""
    returned = {code.text(each) for each in code.every(ast.Name) if code.is_returned(each)}
    for name in returned.intersection(code.flow.parameters) if not code.calls and _is_always_read(code) else ():
        stores = [each for each in code.every(ast.Assign) if code.text(each).startswith(f"{name}[")]
        for store in stores[:1]:
            first = next(each for each in code.function.body if (each.end_lineno or 0) >= store.lineno)
            edit = code.insert_before(slips.IN_PLACE, first, f"{name} = {_deep_copy(code, name)}")
            yield _with_its_import(code, edit)._replace(line=store.lineno)


def _is_always_read(code: Excerpt) -> bool:
    """If its game calls it and drops the result, the game counts on the change, and a copy would break that."""
    names = {code.function.name}
    for function in code.versions.graph.functions:
        returned = (each.value for each in ast.walk(function) if isinstance(each, ast.Return))
        if any(isinstance(each, ast.Call) and last_name(each.func) == code.function.name for each in returned):
            names.add(function.name)
    dropped = (each.value for each in walk(code.versions.trees.values()) if isinstance(each, ast.Expr))
    return not any(isinstance(each, ast.Call) and last_name(each.func) in names for each in dropped)


def deep_copies(code: Excerpt) -> Edits:
    """Where a position is taken or copied, take a deep copy."""
    taken = [each.value for each in code.every(ast.Assign) if not isinstance(each.targets[0], ast.Subscript)]
    calls = [each for each in code.every(ast.Call) if code.is_in_the_search_loop(each) or not code.calls]
    given = [each for call in calls for each in call.args if not _takes_moves_back(code)]
    for node in [*taken, *given]:
        original = _original(node)
        if original and _is_a_table(code, original):
            yield _with_its_import(code, code.swap(slips.COPY, (node, _deep_copy(code, code.text(original)))))


def _takes_moves_back(code: Excerpt) -> bool:
    """Then it means to work on one board, and a copy would only hide what is wrong with its undo."""
    searched = min((call.lineno for call in code.calls), default=0)
    blanked = [each for each in code.every(ast.Assign) if code.text(each.value).replace('"', "'") in code.words.blanks]
    undos: list[ast.stmt | ast.expr] = [
        *(each for each in blanked if isinstance(each.targets[0], ast.Subscript)),
        *(each for each in code.every(ast.Call) if _UNDOES.search(last_name(each.func))),
    ]
    return any(each.lineno > searched and code.is_in_the_search_loop(each) for each in undos)


def fresh_copies(code: Excerpt) -> Edits:
    """A copy that is made once, before the loop, is made again for each move."""
    for copying in code.every(ast.Assign):
        if "copy" not in code.text(copying.value).lower() or code.flow.loops_around(copying):
            continue
        for statement in searching_statements(code):
            is_its_loop = not set(code.flow.loops_around(statement)).isdisjoint(code.block_of(copying))
            first = next((each for each in code.block_of(statement) if each.lineno > copying.lineno), None)
            if is_its_loop and first:
                yield code.insert_before(slips.ONE_COPY, first, code.text(copying))._replace(line=copying.lineno)


def own_names(code: Excerpt) -> Edits:
    """After `board = result(board, move)` the next move starts from this one. So give the new position a name."""
    for statement in filter(code.is_in_the_search_loop, code.every(ast.Assign)):
        target, name = statement.targets[0], code.text(statement.targets[0])
        is_from_itself = name in map(last_name, ast.walk(statement.value)) and name in code.flow.parameters
        if is_from_itself and _is_a_table(code, target) and name not in code.flow.bounds:
            rest = set(walk(code.block_of(statement)[len(code.above(statement)) + 1 :]))
            uses = [each for each in code.every(ast.Name) if each.id == name and each in rest]
            yield code.swap(slips.REBOUND, *((each, f"next_{name}") for each in (target, *uses)))


def drifts(code: Excerpt) -> Edits:
    """After `depth -= 1` in the loop, with nothing to take it back, each move starts afresh from the given value."""
    changes = [(target, value) for target, value in code.flow.assignments if code.is_in_the_search_loop(target)]
    for target, _ in changes:
        name, loop = code.text(target), code.flow.loops_around(target)[0]
        is_alone = [code.text(each) for each, _ in changes if loop in code.flow.around(each)].count(name) == 1
        is_plain = name in code.words.given and name not in code.flow.bounds and not code.flow.has_a_value(target)
        outermost = code.flow.loops_around(target)[-1]
        if name in code.flow.parameters and is_alone and is_plain and isinstance(outermost, ast.For):
            assert isinstance(loop, ast.For | ast.While)
            keep = code.insert_before(slips.DRIFT, outermost, f"given_{name} = {name}")
            restore = code.insert_before(slips.DRIFT, loop.body[0], f"{name} = given_{name}")
            yield joined([keep, restore])._replace(line=target.lineno)


def _original(node: ast.expr) -> ast.expr | None:
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
        return node.value
    if isinstance(node, ast.Call) and last_name(node.func) in ("copy", "list"):
        return node.args[0] if node.args else getattr(node.func, "value", None)
    return node if isinstance(node, ast.Name | ast.Attribute) else None


def _is_a_table(code: Excerpt, node: ast.expr) -> bool:
    """It was given to the function, and never seen to be a plain value."""
    is_given = any(last_name(each) in code.flow.parameters for each in ast.walk(node))
    return is_given and not code.flow.has_a_value(node) and not code.words.given.get(code.text(node))


def missing_undos(code: Excerpt) -> Edits:
    for statement in searching_statements(code):
        ways = [texts for made in code.above(statement) if (texts := list(_ways_to_undo(code, made)))]
        undoings = [text for texts in ways for text in texts]
        written = [each for each in code.every(ast.stmt) if code.text(each).replace('"', "'") in undoings]
        late = [each for each in written if each.lineno > statement.lineno and share_a_loop(code, each, statement)]
        for each in late:
            yield from code.move(slips.LATE_UNDO, each, statement)
        if not late:
            all_at_once = "\n".join(texts[0] for texts in ways)
            yield from (code.insert(slips.UNDO, statement, text) for text in [all_at_once, *undoings] if text)


def _ways_to_undo(code: Excerpt, made: ast.stmt) -> Iterator[str]:
    graph = code.versions.graph
    if isinstance(made, ast.Assign) and isinstance(made.targets[0], ast.Subscript):
        yield from (f"{code.text(made.targets[0])} = {blank}" for blank in code.words.blanks[:2])
    elif isinstance(made, ast.AugAssign) and isinstance(made.op, ast.Add | ast.Sub):
        yield f"{code.text(made.target)} {'-' if isinstance(made.op, ast.Add) else '+'}= {code.text(made.value)}"
    elif isinstance(call := getattr(made, "value", None), ast.Call) and not _UNDOES.search(last_name(call.func)):
        owner = code.text(call.func).removesuffix(last_name(call.func))
        if last_name(call.func) in ("append", "push"):
            yield f"{owner}pop()"
        for each in graph.functions:
            if _UNDOES.search(each.name):
                count = len(each.args.args) - (each in graph.class_of)
                yield f"{owner}{each.name}({', '.join(map(code.text, call.args[:count]))})"


def omitted_steps(code: Excerpt) -> Edits:
    """A call or a mark that stands beside the search in another loop over the moves, and not in this one."""
    statements = searching_statements(code)
    if not statements:
        return
    others = [Excerpt(each, code.versions, code.words) for each in code.versions.recorded]
    for statement, other in product(statements, others):
        loops = code.flow.loops_around(statement)
        own = {*names_called(loops), "print", "append"}
        for twin in searching_statements(other):
            moves = dict(zip(other.flow.items_at(twin), code.flow.items_at(statement), strict=False))
            for step in other.block_of(twin):
                insert = code.insert_before if step.lineno < twin.lineno else code.insert
                text = "".join(moves.get(word, word) for word in re.split(r"(\w+)", other.text(step)))
                if isinstance(call := getattr(step, "value", None), ast.Call) and isinstance(step, ast.Expr):
                    yield from [insert(slips.OMITTED, statement, text)] if last_name(call.func) not in own else []
                elif cells_written([step]) and isinstance(step, ast.Assign) and not cells_written(loops):
                    cell = text.rpartition("=")[0]
                    yield from (insert(slips.OMITTED, statement, f"{cell}= {mark}") for mark in code.words.marks)


def meant_assignments(code: Excerpt) -> Edits:
    for statement in code.every(ast.Expr):
        if isinstance(statement.value, ast.Compare):
            yield from code.swaps(slips.ASSIGN, statement, [code.text(statement).replace("==", "=", 1)])

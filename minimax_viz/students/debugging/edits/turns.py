"""Edits of whose turn it is, and of which move is kept."""

import ast
import re
from collections.abc import Iterator
from itertools import permutations

from minimax_viz.students.debugging import slips
from minimax_viz.students.debugging.edits.common import (
    BEATS,
    OPPOSITE,
    PLAYER,
    Edits,
    is_a_mark,
    is_a_player,
    named_arguments,
)
from minimax_viz.students.debugging.excerpts import Excerpt, arguments_of, is_a_number, joined, leaves
from minimax_viz.students.loading.outline import NAMES_A_DEPTH, last_name

_OPPOSES = re.compile(r"oppo|other|switch|swap|enemy|rival|(next|change)_?(player|turn)", re.I)


def swaps_of_sides(code: Excerpt) -> Edits:
    """The test that picks a player's branch, the other way round."""
    for test in code.every(ast.Compare) if code.calls else []:
        if PLAYER.search(code.text(test)) and not code.flow.has_a_value(test):
            operator = code.operator_between(test.left, test.comparators[0])
            if operator in ("==", "!="):
                yield code.swap_operator(slips.SIDES, test.left, test.comparators[0], OPPOSITE[operator])


def other_marks(code: Excerpt) -> Edits:
    """One player for another, where a move is made or a position is scored."""
    variables = [code.text(each) for each in code.variables() if is_a_player(code, each)]
    variables += filter(PLAYER.search, [*code.flow.parameters, *code.names_around()])
    constants = [name for name, value in code.versions.constants.items() if value in code.words.marks]
    for node in [*code.variables(), *code.every(ast.Constant)]:
        text, parent = code.text(node), code.parent[node]
        if not is_a_player(code, node) or isinstance(parent, ast.BinOp | ast.Subscript | ast.UnaryOp):
            continue
        if isinstance(node, ast.Constant):
            others = [mark.replace("'", text[0]) for mark in code.words.marks]
        elif is_a_mark(code, node):
            others = [text.removesuffix(last_name(node)) + name for name in constants]
        else:
            others = [*variables, *(constants or (mark.removesuffix(".0") for mark in code.words.marks))]
            others += _ways_to_say_the_other(code, node) if code.flow.loops_around(node) and code.calls else ()
        if isinstance(parent, ast.Compare):
            yield from code.swaps(slips.TYPO, node, others)
        elif isinstance(parent, ast.IfExp) and code.text(parent.body) == code.text(parent.orelse):
            yield from code.swaps(slips.TURN, node, others)
        elif code.flow.loops_around(node) and code.calls:
            facing = _marks_in_the_other_loop(code, node)
            if len(facing) == 1 and code.text(facing[0]) != text:  # each loop has its own mark, so both may be wrong
                yield from [code.exchange(slips.TURN, node, facing[0])] if node.lineno < facing[0].lineno else []
                others = [each for each in others if each != code.text(facing[0])]
            yield from code.swaps(slips.TURN, node, others)
        elif isinstance(parent, ast.Call) and code.is_returned(parent) and parent not in code.calls:
            yield from code.swaps(slips.SIGN, node, others)
        else:
            yield from code.swaps(slips.TURN if code.is_given_to_the_search(node) else slips.TYPO, node, others)


def _marks_in_the_other_loop(code: Excerpt, node: ast.expr) -> list[ast.expr]:
    """Empty, unless this is the only fixed mark in its own."""
    marks = [each for each in (*code.variables(), *code.every(ast.Constant)) if is_a_mark(code, each)]
    marks = [each for each in marks if code.is_in_the_search_loop(each) and not is_a_number(each)]
    own = [each for each in marks if set(code.flow.loops_around(each)) & set(code.flow.loops_around(node))]
    return [each for each in marks if each not in own] if own == [node] else []


def equal_arms(code: Excerpt) -> Edits:
    """`marks[1] if turn == marks[0] else marks[1]`."""
    for choice in code.every(ast.IfExp):
        arms = (choice.body, choice.orelse) if code.text(choice.body) == code.text(choice.orelse) else ()
        for place in (each.slice for each in arms if isinstance(each, ast.Subscript)):
            yield from code.swaps(slips.TURN, place, ("0", "1"))


def other_flags(code: Excerpt) -> Edits:
    """The turn, where it is given as True or False, or as a small number."""
    others = {"True": ["False"], "False": ["True"], "0": ["1"], "1": ["-1", "0", "2"], "-1": ["1"], "2": ["1"]}
    for flag in code.every(ast.UnaryOp):  # as in `mark_of(not maximizing)`
        if (
            isinstance(flag.op, ast.Not)
            and isinstance(code.parent[flag], ast.Call)
            and code.is_in_the_search_loop(flag)
        ):
            yield code.swap(slips.TURN, (flag, code.bracketed(flag.operand)))
    for call in code.calls:
        for name, node in named_arguments(code, call):
            if not NAMES_A_DEPTH.fullmatch(name):
                yield from code.swaps(slips.TURN, node, others.get(code.text(node), []))
            if isinstance(node, ast.UnaryOp) and not is_a_number(node) and not code.flow.has_a_bound(node):
                yield code.swap(slips.TURN, (node, code.bracketed(node.operand)))
            if isinstance(node, ast.Compare) and code.operator_between(node.left, node.comparators[0]) in ("==", "!="):
                new = OPPOSITE[code.operator_between(node.left, node.comparators[0])]
                yield code.swap_operator(slips.TURN, node.left, node.comparators[0], new)


def opponents(code: Excerpt) -> Edits:
    for call in code.calls:
        for node in arguments_of(call):
            if isinstance(node, ast.Name | ast.Attribute) and not code.flow.has_a_bound(node):
                yield from code.swaps(slips.TURN, node, _ways_to_say_the_other(code, node))


def _ways_to_say_the_other(code: Excerpt, node: ast.expr) -> Iterator[str]:
    """Only those that suit the values which this variable was seen to hold."""
    text, marks, graph = code.text(node), code.words.marks, code.versions.graph
    values = code.words.given.get(text, set())
    if values and values <= {"True", "False"}:
        yield f"not {text}"
        return
    if not is_a_player(code, node):
        return
    for each in graph.functions:
        owner = "self." if each in graph.class_of else ""
        if _OPPOSES.search(each.name) and len(each.args.args) == 1 + bool(owner):
            yield f"{owner}{each.name}({text})"
    for pair, other in (({"1", "-1"}, f"-{text}"), ({"0", "1"}, f"1 - {text}"), ({"1", "2"}, f"3 - {text}")):
        if values and values <= pair and set(marks or pair) == pair:
            yield other
    if len(marks) == 2 and values <= set(marks):
        yield f"{marks[0]} if {text} == {marks[1]} else {marks[1]}"


def kept_moves(code: Excerpt) -> Edits:
    """Its own move, for a part of the reply that is never compared and so is no score."""
    scores = {last_name(each) for choice in code.flow.choices for each in ast.walk(choice)}
    for call in code.calls:
        items = code.flow.items_at(call.func)
        moves = [f"({', '.join(items[:2])})", *items] if len(items) > 1 else list(items)
        moves += [f"{item}.{part}" for item in items[-1:] for part in _parts_returned(code)]
        for target, value in code.flow.assignments:
            if value is call and last_name(target) in items:
                yield code.swap(slips.OVERWRITE, (target, "_"))
            elif value is call and code.parent[target] is code.parent[call] and _returns_pairs(code):
                pairs = (
                    form.format(move, code.text(call)) for move in moves for form in ("[{}, {}[1]]", "[{1}[0], {0}]")
                )
                yield from code.swaps(slips.REPLY, call, pairs)
        for node in code.variables():
            statement = code.statement_of(node)
            is_kept = isinstance(statement, ast.Assign | ast.Return) and code.is_in_the_search_loop(node)
            if is_kept and node.lineno > call.lineno and code.flow.has_a_value(node):
                yield from [] if last_name(node) in scores else code.swaps(slips.MOVE, node, moves)


def last_moves(code: Excerpt) -> Edits:
    """After `best = max(best, value)` nothing says which move was best. So keep the move there, and nowhere else."""
    for statement in filter(code.is_in_the_search_loop, code.every(ast.Assign)):
        pick, best = statement.value, code.text(statement.targets[0])
        if not isinstance(pick, ast.Call) or last_name(pick.func) not in BEATS or best in code.flow.bounds:
            continue
        others, items = [each for each in pick.args if code.text(each) != best], code.flow.items_at(statement)
        indent, loop = code.indent(statement), code.flow.loops_around(statement)[-1]
        if (
            (len(pick.args), len(others)) != (2, 1)
            or len(items) != 1
            or indent is None
            or not isinstance(loop, ast.For)
        ):
            continue
        [value], [move] = others, items
        keeps = [each for each in code.block_of(statement) if isinstance(each, ast.Assign)]
        keeps = [each for each in keeps if code.text(each.value) == move]
        later = code.block_of(loop)[len(code.above(loop)) + 1 :]
        uses = [each for each in code.every(ast.Name) if each.id == move and code.statement_of(each) in later]
        kept = code.text(keeps[0].targets[0]) if keeps else f"best_{move}"
        name, beats = "reply" if value in code.flow.holders else code.text(value), BEATS[last_name(pick.func)]
        lines = [f"{name} = {code.text(value)}"] if value in code.flow.holders else []
        lines += [f"if {name} {beats} {best}:", f"    {best}, {kept} = {name}, {move}"]
        edits = [code.swap(slips.LAST_MOVE, (statement, f"\n{indent}".join(lines)), *((use, kept) for use in uses))]
        edits += [code.delete(slips.LAST_MOVE, each) for each in keeps[:1]]
        yield from [joined(edits)] if keeps or uses else []


def stale_bests(code: Excerpt) -> Edits:
    """For an `if value > best:` that keeps the move, in a loop that never changes `best`."""
    for choice in filter(code.is_in_the_search_loop, code.every(ast.If)):
        test, indent = choice.test, code.indent(choice.body[0])
        if not isinstance(test, ast.Compare) or leaves(choice) or indent is None:
            continue
        changed = {code.text(target) for target, _ in code.flow.assignments if code.flow.loops_around(target)}
        started = {code.text(target) for target, _ in code.flow.assignments} - changed - code.flow.bounds
        for value, best in permutations([test.left, test.comparators[0]]):
            if code.text(best) in started and code.flow.has_a_value(value):
                name = "reply" if value in code.flow.holders else code.text(value)
                edits = [code.insert_before(slips.STALE_BEST, choice.body[0], f"{code.text(best)} = {name}")]
                if value in code.flow.holders:  # only the ends of the call change, so that another edit fits inside it
                    edits.append(code.around(slips.STALE_BEST, value, "(reply := ", ")"))
                yield joined(edits)._replace(line=choice.lineno)


def _returns_pairs(code: Excerpt) -> bool:
    returned = (each.value for each in code.every(ast.Return))
    return any(isinstance(each, ast.Tuple | ast.List) and len(each.elts) == 2 for each in returned)


def _parts_returned(code: Excerpt) -> list[str]:
    """The `last_move` of `return 0, state.last_move`."""
    parts = [each for each in code.every(ast.Attribute) if code.is_returned(each) and _returns_pairs(code)]
    return list(dict.fromkeys(each.attr for each in parts if code.text(each.value) in code.flow.parameters))


def shared_moves(code: Excerpt) -> Edits:
    """A move that is kept outside the function, by every call and not only by the first."""
    outside = {name for each in code.every(ast.Global) for name in each.names}
    outside |= {name for each in code.every(ast.Nonlocal) for name in each.names}
    depths = [name for name in code.flow.parameters if NAMES_A_DEPTH.fullmatch(name) and name in code.words.at_first]
    for statement in filter(code.is_in_the_search_loop, code.every(ast.Assign)):
        target, indent = code.text(statement.targets[0]), code.indent(statement)
        is_shared = target in outside or target.startswith("self.")
        if is_shared and indent is not None and code.text(statement.value) in code.flow.items_at(statement):
            for depth in depths[:1]:
                first = code.words.at_first[depth]
                named = [name for name, value in code.versions.constants.items() if value == first and name.isupper()]
                test = f"{depth} == {next(filter(NAMES_A_DEPTH.fullmatch, named), first)}"
                yield code.swap(slips.ANY_DEPTH, (statement, f"if {test}:\n{indent}    {code.text(statement)}"))

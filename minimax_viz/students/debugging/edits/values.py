"""Edits of how a search starts, compares and signs its values."""

import ast
import re
from collections.abc import Iterator
from itertools import permutations, takewhile

from minimax_viz.students.debugging import slips
from minimax_viz.students.debugging.call_graph import other_half
from minimax_viz.students.debugging.edits.common import (
    BEATS,
    INFINITIES,
    PLAYER,
    REVERSED,
    STRICTER,
    Edits,
    is_a_player,
    picks_for_bounds,
    sets_a_bound,
)
from minimax_viz.students.debugging.excerpts import Excerpt, is_a_number, joined, leaves
from minimax_viz.students.loading.outline import last_name, walk


def other_extremes(code: Excerpt) -> Edits:
    """`max` for `min`, and `max_value` for `min_value`."""
    for node in code.names():
        text, other = code.text(node), other_half(code.text(node))
        if node in code.flow.sites:
            yield from code.swaps(slips.TURN, node, [other])
        elif last_name(node).removeprefix("arg") not in ("max", "min") or not code.calls:
            continue
        elif sets_a_bound(code, code.statement_of(node)) and code.flow.has_a_bound(code.parent[node]):
            target = code.text(code.statement_of(node)).partition("=")[0].strip()
            if picks_for_bounds(code).get(target, other) == other:  # the other way round, it would never prune
                yield code.swap(slips.UPDATE, (node, other))
        elif text not in code.function.name.lower() or other_half(code.function.name) == code.function.name:
            yield code.swap(slips.EXTREME, (node, other))  # but `max_value` is meant to take the `max`


def missing_picks(code: Excerpt) -> Edits:
    """`best = value`, for every move, where `best` was started before the loop."""
    starts = [(target, value) for target, value in code.flow.assignments if not code.flow.loops_around(target)]
    started = {code.text(target) for target, value in starts if is_a_number(value) or code.flow.has_a_bound(value)}
    for statement in filter(code.is_in_the_search_loop, code.every(ast.Assign)):
        best, value = code.text(statement.targets[0]), statement.value
        is_chosen = any(isinstance(each, ast.If) and each.test in code.flow.choices for each in code.flow.around(value))
        if best in started and code.flow.has_a_value(value) and not is_chosen and value not in code.flow.choices:
            yield from code.swaps(slips.NO_PICK, value, [f"{pick}({best}, {code.text(value)})" for pick in BEATS])


def unkept_bests(code: Excerpt) -> Edits:
    """A loop that compares nothing, so that the value of its last move is all that is left of it."""
    for statement in filter(code.is_in_the_search_loop, code.every(ast.Assign)):
        loop, value = code.flow.loops_around(statement)[-1], code.text(statement.targets[0])
        is_compared = any(loop in code.flow.around(each) for each in code.flow.choices)
        if statement.value in code.calls and value.isidentifier() and isinstance(loop, ast.For) and not is_compared:
            for beats, start in zip("><", INFINITIES, strict=True):
                edits = [
                    code.insert_before(slips.NO_PICK, loop, f"best_{value} = {start}"),
                    code.insert(
                        slips.NO_PICK, statement, f"if {value} {beats} best_{value}:\n    best_{value} = {value}"
                    ),
                    code.insert(slips.NO_PICK, loop, f"{value} = best_{value}"),
                ]
                yield joined(edits)._replace(line=statement.lineno)


def picks_by_key(code: Excerpt) -> Edits:
    """`max(scores)`, of a dict from moves to scores."""
    for call in code.every(ast.Call):
        if last_name(call.func) in BEATS and len(call.args) == 1 and not call.keywords and code.flow.has_a_value(call):
            table = code.text(call.args[0]).removesuffix(".keys()")
            if table.isidentifier():
                yield code.swap(slips.KEYS, (call.args[0], f"{table}, key={table}.get"))


def comparisons(code: Excerpt) -> Edits:
    for node in code.every(ast.Compare):
        left, right = node.left, node.comparators[0]
        operator = code.operator_between(left, right)
        if operator not in REVERSED:
            continue
        if leaves(code.statement_of(node)):
            if code.flow.has_a_bound(node):
                yield code.swap_operator(slips.CUT, left, right, REVERSED[operator])
        elif code.flow.has_a_value(node):
            yield code.swap_operator(slips.EXTREME, left, right, REVERSED[operator])
            if operator in STRICTER:
                yield code.swap_operator(slips.TIE, left, right, STRICTER[operator])


def start_values(code: Excerpt) -> Edits:
    for node in code.every(ast.expr):
        parent = code.parent[node]
        if is_a_number(node) and not is_a_number(parent) and _starts_a_value(code, node):
            slip = slips.ZERO if code.text(node) == "0" else slips.START
            if isinstance(parent, ast.List) and len(parent.elts) == 1:
                yield code.swap(slip, (parent, "[]"))
            yield from code.swaps(slip, node, [*INFINITIES, *_starts_for_each_player(code)])


def _starts_a_value(code: Excerpt, node: ast.expr) -> bool:
    statement = code.statement_of(node)
    if not isinstance(statement, ast.Assign) or statement in code.flow.holders or code.flow.loops_around(statement):
        return False
    return any(map(code.flow.has_a_value, statement.targets))


def _starts_for_each_player(code: Excerpt) -> Iterator[str]:
    """For one loop that serves both."""
    tests = [each.test for each in code.every(ast.If) if code.flow.loops_around(each)]
    tests += [each.test for each in code.every(ast.IfExp) if code.flow.loops_around(each)]
    parts = [part for test in tests for part in getattr(test, "values", [test])]
    parts += [each for test in tests for each in ast.walk(test) if isinstance(each, ast.Compare)]
    parts = [each for each in parts if not any(isinstance(part, ast.Subscript) for part in ast.walk(each))]
    for test in dict.fromkeys(code.text(each) for each in parts if not code.flow.has_a_value(each)):
        yield from (f"({first} if {test} else {second})" for first, second in permutations(INFINITIES))


def resets(code: Excerpt) -> Edits:
    """The lines that begin the loop and start the best so far, moved above it."""
    for loop in filter(code.flow.holders.__contains__, code.every(ast.For)):
        starts = list(takewhile(lambda each: _is_a_start(code, each), loop.body))
        outermost = [loop, *code.flow.loops_around(loop)][-1]
        if any(code.flow.has_a_value(each) for each in starts) and isinstance(outermost, ast.For):
            moved = [edit for each in starts for edit in code.move(slips.RESET, each, outermost, is_before=True)]
            line = next(each.lineno for each in starts if code.flow.has_a_value(each))
            yield from (joined(moved)._replace(line=line) for _ in moved[:1])


def _is_a_start(code: Excerpt, statement: ast.stmt) -> bool:
    value = statement.value if isinstance(statement, ast.Assign) else None
    options = [value.body, value.orelse] if isinstance(value, ast.IfExp) else [value]
    return all(each and (is_a_number(each) or ast.unparse(each) == "None") for each in options)


def own_variables(code: Excerpt) -> Edits:
    """A `self.best` that only this function uses, as a variable of each call's own."""
    if not code.calls:
        return
    elsewhere = walk(each for each in code.versions.graph.functions if each is not code.function)
    read = {each.attr for each in elsewhere if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Load)}
    uses = [each for each in code.every(ast.Attribute) if code.text(each.value) == "self" and each.attr not in read]
    for name in dict.fromkeys(each.attr for each in uses if each.attr in code.flow.values):
        own = [each for each in uses if each.attr == name]
        if isinstance(own[0].ctx, ast.Store) and name not in (each.id for each in code.every(ast.Name)):
            yield code.swap(slips.SHARED, *((each, name) for each in own))


def first_moves(code: Excerpt) -> Edits:
    """Keep the first move, whatever it is worth."""
    starts = {code.text(target): value for target, value in code.flow.assignments if not code.flow.loops_around(target)}
    if any(re.match(r"0\b|.* else 0$", code.text(value)) for name, value in starts.items() if name in code.flow.values):
        return  # then it is the start that is wrong
    for test in code.every(ast.If):
        is_a_choice = test.test in code.flow.choices and code.is_in_the_search_loop(test) and not leaves(test)
        if is_a_choice and not _starts_at_the_wrong_end(code, test.test):
            kept = [code.text(target) for target, _ in code.flow.assignments if code.statement_of(target) in test.body]
            kept = [each for each in kept if each not in map(last_name, ast.walk(test.test))]
            for name in (each for each in kept if each in starts and code.text(starts[each]) in ("None", "-1")):
                is_unset = f"{name} is None" if code.text(starts[name]) == "None" else f"{name} == -1"
                yield code.swap(slips.NO_FIRST, (test.test, f"{is_unset} or {code.text(test.test)}"))


def _starts_at_the_wrong_end(code: Excerpt, test: ast.expr) -> bool:
    """As where `value > best` follows `best = math.inf`."""
    if not isinstance(test, ast.Compare):
        return False
    operator, best = code.operator_between(test.left, test.comparators[0]), code.text(test.comparators[0])
    starts = [value for target, value in code.flow.assignments if code.text(target) == best and is_a_number(value)]
    last = max((each for each in starts if each.lineno < test.lineno), key=code.span, default=None)
    return last is not None and operator in REVERSED and ("-" in code.text(last)) == operator.startswith("<")


def bigger_wins(code: Excerpt) -> Edits:
    wins = [
        each for each in code.every(ast.expr) if code.is_returned(each) and re.fullmatch(r"-?\d{2,}", code.text(each))
    ]
    if code.calls and wins:
        yield code.swap(slips.SMALL_WIN, *((each, f"{code.text(each)}000000") for each in wins))


def signs(code: Excerpt) -> Edits:
    """Each score turned round, always or for one player; and all of them at once."""
    kinds = (ast.Name, ast.Attribute, ast.Call, ast.BinOp, ast.Subscript, ast.UnaryOp)
    loop = min((call.lineno for call in code.calls), default=0)
    returned = [each for each in code.every(ast.expr) if code.is_returned(each)]
    returned = [each for each in returned if each.lineno < loop or not code.flow.has_a_value(each)]
    scores = [each for each in returned if (is_a_number(each) or isinstance(each, kinds)) and code.text(each) != "0"]
    scores = [each for each in scores if not isinstance(getattr(each, "op", None), ast.Not)]
    negated = [each.operand for each in code.every(ast.UnaryOp) if code.is_given_to_the_search(each)]
    colours = [code.text(each) for each in negated if PLAYER.search(code.text(each))]
    own = {each.name for each in code.versions.graph.functions}
    for score in scores:
        for_one_player = [f"{colour} * {code.bracketed(score)}" for colour in colours]
        yield from code.swaps(slips.SIGN, score, for_one_player)
        is_a_helpers = isinstance(score, ast.Call) and last_name(score.func) in own
        yield from code.swaps(slips.OUTER_SIGN if is_a_helpers else slips.SIGN, score, [code.negated(score)])
    if len(scores) > 1:
        yield code.swap(slips.SIGN, *((each, code.negated(each)) for each in scores))
    for table in code.every(ast.Dict):
        if table.values and all(map(is_a_number, table.values)):
            signed = [(each, code.negated(each)) for each in table.values if code.text(each) != "0"]
            yield from [code.swap(slips.SIGN, *signed)] if signed else []


def negations(code: Excerpt) -> Edits:
    picks = [each for each in code.every(ast.Call) if last_name(each.func) in ("max", "min")]
    has_one_for_each_player = sum(len(each.args) == 1 and code.flow.has_a_value(each) for each in picks) > 1
    for call in code.calls if not has_one_for_each_player else []:  # such a function was never meant to be negamax
        answer: ast.expr = call
        while isinstance(outer := code.parent[answer], ast.Subscript | ast.Attribute | ast.UnaryOp):
            answer = outer
        yield code.swap(slips.NEGATION, (answer, code.negated(answer)))
    for node in code.every(ast.UnaryOp):
        if isinstance(node.op, ast.USub) and code.flow.has_a_value(node) and not code.flow.has_a_bound(node):
            yield code.swap(slips.NEGATION, (node, code.negated(node)))


def swapped_branches(code: Excerpt) -> Edits:
    """The two sides of `a if test else b`, the other way round."""
    for node in code.every(ast.IfExp):
        if is_a_player(code, node.body) or node.body in code.flow.sites:
            slip = slips.TURN
        elif last_name(getattr(node.body, "func", node.body)) in ("max", "min") or node.body in code.flow.choices:
            slip = slips.EXTREME
        elif _starts_a_value(code, node):
            slip = slips.START
        else:
            slip = slips.SIGN if code.is_returned(node) else slips.TYPO
        yield code.exchange(slip, node.body, node.orelse)

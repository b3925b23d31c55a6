"""Edits of the order in which things happen, and of where a search ends."""

import ast
import re
import textwrap
from itertools import permutations, product

from minimax_viz.students.debugging import slips
from minimax_viz.students.debugging.call_graph import other_half
from minimax_viz.students.debugging.edits.common import Edits
from minimax_viz.students.debugging.excerpts import Excerpt, arguments_of, is_a_number, is_a_print, leaves
from minimax_viz.students.loading.outline import NAMES_A_DEPTH, last_name

_LOOKS_UP = re.compile(r"(?<!not) in \w|\.get\(|is not None")
_FURTHEST_MOVE = 4  # statements


def missing_results(code: Excerpt) -> Edits:
    for statement in code.every(ast.Expr):
        value = statement.value
        if isinstance(value, ast.Call) and code.is_last(statement) and not code.flow.loops_around(statement):
            meant = value.args[-1] if is_a_print(value) and value.args else value
            yield code.swap(slips.RESULT, (statement, f"return {code.text(meant)}"))
    for loop in code.every(ast.For):
        later = code.block_of(loop)[len(code.above(loop)) :]
        is_outermost = loop in code.flow.holders and not code.flow.loops_around(loop)
        if is_outermost and not isinstance(later[-1], ast.Return) and not _ends_in_a_return(code, loop):
            for result in _results_of(code, loop):
                yield code.insert(slips.NO_RESULT, later[-1], f"return {result}")._replace(line=loop.lineno)


def _ends_in_a_return(code: Excerpt, loop: ast.For) -> bool:
    """The loop stands in a branch, and one `return` after all the branches serves it."""
    later = [each for each in code.function.body if each.lineno > loop.lineno]
    return bool(later) and isinstance(later[-1], ast.Return) and code.flow.holders.isdisjoint(later)


def missing_answers(code: Excerpt) -> Edits:
    """A helper that returns numbers, and after its last test nothing; or one that never returns what it works out."""
    last = code.function.body[-1]
    returned = [each.value for each in code.every(ast.Return)]
    if returned and all(each and is_a_number(each) for each in returned) and not isinstance(last, ast.Return):
        yield code.insert(slips.NO_ANSWER, last, "return 0")
    if not returned and not code.calls:
        own = [each.targets[0] for each in code.every(ast.Assign) if not code.flow.loops_around(each)]
        for name in dict.fromkeys(each.id for each in own if isinstance(each, ast.Name)):
            yield code.insert(slips.NO_ANSWER, last, f"return {name}")


def pairs_and_values(code: Excerpt) -> Edits:
    """Where some lines return a value with a move, make all do so; or take the value out of a call's answer."""
    returned = [each.value for each in code.every(ast.Return) if each.value]
    bare = [each for each in returned if not isinstance(each, ast.Tuple | ast.List) and each not in code.calls]
    if code.calls and 0 < len(bare) < len(returned):
        for form in ("{}, None", "None, {}"):
            yield code.swap(slips.BARE, *((each, form.format(code.text(each))) for each in bare))
    for call in code.calls:
        is_taken_apart = isinstance(code.parent[call], ast.Subscript) or any(
            value is call and isinstance(code.parent[target], ast.Tuple) for target, value in code.flow.assignments
        )
        if code.is_in_the_search_loop(call) and not is_taken_apart:
            yield from code.swaps(slips.PAIR, call, [f"{code.text(call)}[{place}]" for place in (0, 1)])


def swapped_parts(code: Excerpt) -> Edits:
    """`move, score = search(...)`, of a search that returns the score first."""
    for call in code.calls:
        taker = code.parent[call]
        if isinstance(taker, ast.Subscript) and code.text(taker.slice) in ("0", "1"):
            yield code.swap(slips.PARTS, (taker.slice, str(1 - int(code.text(taker.slice)))))
        elif isinstance(taker, ast.Assign) and len(parts := getattr(taker.targets[0], "elts", ())) == 2:
            yield code.exchange(slips.PARTS, *parts)


def _results_of(code: Excerpt, loop: ast.For) -> list[str]:
    """What is started before the loop and kept up in it."""
    targets = [target for target, _ in code.flow.assignments if isinstance(target, ast.Name)]
    before = [each for each in targets if each.lineno < loop.lineno and not code.flow.loops_around(each)]
    started = {each.id for each in before} - code.flow.bounds
    kept = list(dict.fromkeys(each.id for each in targets if each.id in started and loop in code.flow.around(each)))
    return [*kept, *map(", ".join, permutations(kept, 2))]


def other_blocks(code: Excerpt) -> Edits:
    """A line further out, or further in. The loop over the moves stays, or it would be another search."""
    staying = [each for each in code.every(ast.For) if each in code.flow.holders]
    for statement in (each for each in code.every(ast.stmt) if code.is_last(each) and each not in staying):
        for outer in code.flow.around(statement):
            if isinstance(statement, ast.Return) and isinstance(outer, ast.For | ast.While):
                yield from code.move(slips.RETURN, statement, outer)
            elif isinstance(outer, ast.If | ast.For | ast.While) and outer.end_lineno == statement.end_lineno:
                yield from code.move(slips.BLOCK, statement, outer)
    for statement in filter(code.is_in_the_search_loop, code.every(ast.stmt)):
        for test in code.above(statement)[:1]:
            if isinstance(test, ast.If) and not test.orelse and not leaves(test):
                yield from code.move(slips.BLOCK, statement, test.body[-1])


def other_orders(code: Excerpt) -> Edits:
    """No line passes the call of the search, which would then be for another position."""
    for statement in code.every(ast.stmt):
        for earlier in code.above(statement)[:_FURTHEST_MOVE]:
            if code.flow.holders.intersection([earlier, statement]):
                break
            if _is_a_draw(earlier) and leaves(statement):
                yield from code.move(slips.EARLY_DRAW, earlier, statement)
            elif not isinstance(statement, ast.Return) and (leaves(earlier) or code.is_in_the_search_loop(statement)):
                yield from code.move(slips.ORDER, statement, earlier, is_before=True)


def _is_a_draw(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.If) or statement.orelse or NAMES_A_DEPTH.search(ast.unparse(statement.test)):
        return False
    return bool(re.fullmatch(r"return \(?(None, )?0(, None)?\)?", ast.unparse(statement.body[-1])))


def deletions(code: Excerpt) -> Edits:
    """Never of a cut-off: a search that does not prune has no fault in its pruning, but it is not mended."""
    for statement in code.every(ast.stmt):
        test = statement.test if isinstance(statement, ast.If) else code.parent[statement]
        if statement in code.flow.holders or code.text(statement).startswith("elif"):
            continue
        if isinstance(statement, ast.Global | ast.Nonlocal):
            yield code.delete(slips.SHARED, statement)
        elif code.is_in_the_search_loop(statement) and (leaves(statement) or isinstance(statement, ast.Break)):
            if not code.flow.has_a_bound(test):
                yield code.delete(slips.BREAK, statement)
        elif _is_a_look_up(code, statement):
            yield code.delete(slips.TABLE, statement)
        elif isinstance(statement, ast.Assign | ast.AugAssign | ast.Expr) and not code.flow.has_a_bound(statement):
            yield code.delete(slips.NEEDLESS, statement)


def _is_a_look_up(code: Excerpt, statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.If) or not code.calls or not _LOOKS_UP.search(ast.unparse(statement.test)):
        return False
    return code.flow.has_a_value(statement.test) and any(isinstance(each, ast.Return) for each in ast.walk(statement))


def depth_steps(code: Excerpt) -> Edits:
    """Where the calls go round through a third function, we cannot tell which of them was meant to count."""
    name = code.function.name
    for call in code.calls:
        for node in arguments_of(call) if last_name(call.func) in (name, other_half(name)) else []:
            if NAMES_A_DEPTH.fullmatch(text := code.text(node)) and text in code.flow.parameters:
                yield from code.swaps(slips.DEPTH, node, [f"{text} - 1", f"{text} + 1"])


def missing_draws(code: Excerpt) -> Edits:
    for loop, draw in product(filter(code.above, _loops_over_moves(code)), ("0", "0, None", "None, 0")):
        edit = code.insert(slips.NO_DRAW, code.above(loop)[0], f"if not {code.text(loop.iter)}:\n    return {draw}")
        yield edit._replace(line=loop.lineno)


def missing_passes(code: Excerpt) -> Edits:
    """Where there is no move, it does as at its depth limit."""
    tests = [each for each in code.function.body if leaves(each) and isinstance(each, ast.If)]
    limits = [each for each in tests if NAMES_A_DEPTH.search(code.text(each.test))]
    for loop, limit in product(_loops_over_moves(code), limits[:1]):
        body = textwrap.indent("\n".join(map(ast.unparse, limit.body)), f"{code.indent(loop)}    ")
        yield code.insert_before(slips.NO_PASS, loop, f"if not {code.text(loop.iter)}:\n{body}")


def _loops_over_moves(code: Excerpt) -> list[ast.For]:
    """Over a list of them, which may be empty."""
    loops = [each for each in code.every(ast.For) if each in code.flow.holders]
    return [each for each in loops if not code.text(each.iter).startswith(("range", "enumerate", "(", "["))]


def blank_lines(code: Excerpt) -> Edits:
    for node in code.every(ast.Compare):
        if len(node.ops) == 2 and all(isinstance(each, ast.Eq) for each in node.ops):
            tests = [f"{code.text(node)} != {blank}" for blank in code.words.blanks[:1]]
            yield from code.swaps(slips.BLANK_LINE, node, tests)
    for both in code.every(ast.BoolOp):
        pairs = [each for each in both.values if isinstance(each, ast.Compare) and isinstance(each.ops[0], ast.Eq)]
        if isinstance(both.op, ast.And) and len(pairs) == len(both.values) == 2:
            tests = [f"{code.text(both)} and {code.text(pairs[0].left)} != {each}" for each in code.words.blanks[:1]]
            yield from code.swaps(slips.BLANK_LINE, both, tests)

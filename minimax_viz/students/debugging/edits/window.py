"""Edits of α and β."""

import ast
from itertools import pairwise

from minimax_viz.students.debugging import slips
from minimax_viz.students.debugging.call_graph import other_half
from minimax_viz.students.debugging.edits.common import (
    INFINITIES,
    STRICTER,
    Edits,
    named_arguments,
    picks_for_bounds,
    searching_statements,
    sets_a_bound,
    share_a_loop,
)
from minimax_viz.students.debugging.excerpts import Excerpt, is_a_number, joined, leaves
from minimax_viz.students.loading.outline import last_name


def given_windows(code: Excerpt) -> Edits:
    """The two bounds that a call is given."""
    for call in code.calls:
        for (first_name, first), (second_name, second) in pairwise(named_arguments(code, call)):
            if other_half(first_name) != second_name and (first_name, second_name) != ("a", "b"):
                continue
            yield code.exchange(slips.SWAP, first, second)
            if code.text(first) == code.text(second):
                yield from code.swaps(slips.SWAP, first, [other_half(code.text(first))])
                yield from code.swaps(slips.SWAP, second, [other_half(code.text(second))])
            if not is_a_number(first) and not is_a_number(second):
                for one, other in ((second, first), (first, second)) if _negates(code) else ():
                    yield code.swap(slips.TURNED_WINDOW, (first, code.negated(one)), (second, code.negated(other)))
            elif code.function not in code.versions.graph.searches:
                yield code.swap(slips.NARROW_START, (first, INFINITIES[0]), (second, INFINITIES[1]))
            for node, bound in zip((first, second), code.flow.window, strict=False):
                if is_a_number(node):
                    yield code.swap(slips.FRESH_WINDOW, (node, bound))
            if is_a_number(first) and is_a_number(second) and code.flow.window:
                yield code.swap(slips.FRESH_WINDOW, *zip((first, second), code.flow.window, strict=True))


def omitted_windows(code: Excerpt) -> Edits:
    """Where α and β have defaults, a call that leaves them out raises no error."""
    for call in code.calls if code.flow.window else []:
        given = named_arguments(code, call)
        if any(code.flow.has_a_bound(node) for _, node in given) or last_name(call.func) != code.function.name:
            continue
        alpha, beta = code.flow.window
        bounds = (f"-{beta}", f"-{alpha}") if _negates(code) else (alpha, beta)
        if taker := next((node for name, node in given if name == alpha and not is_a_number(node)), None):
            yield code.around(slips.NO_WINDOW, taker, f"{', '.join(bounds)}, ", "")
        elif given and alpha not in dict(given):
            yield code.around(slips.NO_WINDOW, given[-1][1], "", f", {alpha}={bounds[0]}, {beta}={bounds[1]}")


def _negates(code: Excerpt) -> bool:
    """As negamax does: a value, or else a bound that it passes on."""
    minuses = [each.operand for each in code.every(ast.UnaryOp) if isinstance(each.op, ast.USub)]
    return any(code.flow.has_a_value(each) or code.flow.has_a_bound(each) for each in minuses)


def other_bounds(code: Excerpt) -> Edits:
    """α for β, in a test or an update."""
    for statement in code.every(ast.stmt):
        part = statement.test if isinstance(statement, ast.If) else statement
        inside = statement.body if isinstance(statement, ast.If) else [statement]
        updates = any(sets_a_bound(code, each) for each in inside)
        if not leaves(statement) and not updates:
            continue
        bounds = [each for each in ast.walk(part) if isinstance(each, ast.Name) and each.id in code.flow.window]
        swaps = [(each, other_half(each.id)) for each in bounds if not code.is_given_to_the_search(each)]
        slip = slips.CUT if leaves(statement) else slips.UPDATE
        picks = [each for each in ast.walk(part) if isinstance(each, ast.Name) and each.id in ("max", "min")]
        if len(picks) == 1 and slip is slips.UPDATE and swaps:  # α goes with max, and β with min
            yield code.swap(slip, *swaps, (picks[0], other_half(picks[0].id)))
            swaps = [(node, other) for node, other in swaps if picks_for_bounds(code).get(other) == picks[0].id]
        yield from (code.swap(slip, each) for each in swaps)
        if len(swaps) > 1 and slip is slips.UPDATE:
            yield code.swap(slip, *swaps)


def missing_updates(code: Excerpt) -> Edits:
    """After the best value is kept, for each player's branch of the loop."""
    bounds = sorted(code.flow.bounds, key=lambda name: (name in code.flow.window, name))
    picks = picks_for_bounds(code)
    for target, value in reversed(code.flow.assignments) if code.flow.window else []:
        is_a_value = isinstance(target, ast.Name) and code.flow.has_a_value(value) and target.id not in (*bounds, "_")
        statement = code.statement_of(target)
        if not is_a_value or not code.is_in_the_search_loop(statement):
            continue
        in_loop = [each for each in code.every(ast.Assign) if share_a_loop(code, each, statement)]
        picked = " ".join(code.text(each) for each in in_loop if sets_a_bound(code, each))
        updated = {code.text(each.targets[0]) for each in in_loop}
        for name in (each for each in bounds if each not in updated):  # a wrong line is not a missing one
            for pick in [picks[name]] if name in picks else ["max", "min"]:
                if f"{pick}(" not in picked:
                    yield code.insert(slips.NO_UPDATE, statement, f"{name} = {pick}({name}, {code.text(target)})")


def missing_cutoffs(code: Excerpt) -> Edits:
    for statement in searching_statements(code) if code.flow.window else []:
        alpha, beta = code.flow.window
        yield code.insert(slips.NO_CUT, code.block_of(statement)[-1], f"if {alpha} >= {beta}:\n    break")
    for each in [*code.every(ast.Continue), *code.every(ast.Pass)]:
        if code.is_in_the_search_loop(each) and code.flow.has_a_bound(code.parent[each]):
            yield code.swap(slips.CUT, (each, "break"))


def strict_cutoffs(code: Excerpt) -> Edits:
    """All at once, since it takes only one cut-off on a tie to make a bound look like a value."""
    tests = [
        each for each in code.every(ast.Compare) if leaves(code.statement_of(each)) and code.flow.has_a_bound(each)
    ]
    edits = [
        code.swap_operator(slips.TIE_CUT, each.left, each.comparators[0], STRICTER[operator])
        for each in tests
        if (operator := code.operator_between(each.left, each.comparators[0])) in STRICTER
    ]
    yield from [joined(edits)] if edits else []

"""What several families of edits look for in their code."""

import ast
import re
from collections.abc import Iterator

from minimax_viz.students.debugging.excerpts import Edit, Excerpt, is_a_number
from minimax_viz.students.loading.outline import last_name

Edits = Iterator[Edit]

REVERSED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
STRICTER = {"<=": "<", ">=": ">"}
OPPOSITE = {**REVERSED, "==": "!=", "!=": "==", "+": "-", "-": "+", "and": "or", "or": "and"}
BEATS = {"max": ">", "min": "<"}
INFINITIES = ('float("-inf")', 'float("inf")')
PLAYER = re.compile(
    r"player|piece|turn|mark|colou?r|side|symbol|letter|opp|rival|human|comp|bot|\b(me|ai|other|them)$", re.I
)


def is_a_mark(code: Excerpt, node: ast.expr) -> bool:
    return code.versions.constants.get(last_name(node), ast.unparse(node)) in code.words.marks


def is_a_player(code: Excerpt, node: ast.expr) -> bool:
    if isinstance(node, ast.Name | ast.Attribute):
        return is_a_mark(code, node) or bool(PLAYER.search(code.text(node)))
    return is_a_mark(code, node) and not (is_a_number(node) and code.is_returned(node))


def picks_for_bounds(code: Excerpt) -> dict[str, str]:
    return dict(zip(code.flow.window, ("max", "min"), strict=False))


def sets_a_bound(code: Excerpt, statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and last_name(statement.targets[0]) in code.flow.bounds


def share_a_loop(code: Excerpt, first: ast.stmt, second: ast.stmt) -> bool:
    return bool(set(code.flow.loops_around(first)) & set(code.flow.loops_around(second)))


def searching_statements(code: Excerpt) -> list[ast.stmt]:
    statements = map(code.statement_of, code.calls)
    return [each for each in statements if code.flow.loops_around(each)]


def named_arguments(code: Excerpt, call: ast.Call) -> list[tuple[str, ast.expr]]:
    callee = next(each for each in code.versions.recorded if each.name == last_name(call.func))
    return [*positional_arguments(callee, call), *((each.arg or "", each.value) for each in call.keywords)]


def positional_arguments(callee: ast.FunctionDef, call: ast.Call) -> list[tuple[str, ast.expr]]:
    names = [each.arg for each in callee.args.args if each.arg not in ("self", "cls")]
    return list(zip(names, call.args, strict=False))

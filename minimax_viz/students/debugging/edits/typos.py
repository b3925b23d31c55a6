"""Slips of the pen."""

import ast
import difflib
import re
from functools import partial
from itertools import pairwise

from minimax_viz.students.debugging import slips
from minimax_viz.students.debugging.edits.common import (
    OPPOSITE,
    STRICTER,
    Edits,
    positional_arguments,
)
from minimax_viz.students.debugging.excerpts import Excerpt
from minimax_viz.students.loading.outline import last_name

_LOOSER = {"<": "<=", ">": ">="}


def undefined_names(code: Excerpt) -> Edits:
    """Each variable of the function, and each method, in every place where the name stands."""
    own = [*code.flow.parameters, *(each.id for each, _ in code.flow.assignments if isinstance(each, ast.Name))]
    own += [f"self.{each.name}" for each in code.versions.graph.functions if "self" in code.flow.parameters]
    for name in sorted(code.words.undefined):
        uses = [each for each in code.every(ast.Name) if each.id == name]
        for other in difflib.get_close_matches(name, dict.fromkeys(own), n=12, cutoff=0) if uses else []:
            yield code.swap(slips.UNDEFINED, *((each, other) for each in uses))


def argument_orders(code: Excerpt) -> Edits:
    """Each argument in the place of the parameter that it is named after, as `new_board` is after `board`."""
    for call in code.every(ast.Call):
        for callee in (each for each in code.versions.graph.functions if each.name == last_name(call.func)):
            given = positional_arguments(callee, call)
            texts = [code.text(node) for _, node in given]
            meant = [max([code.text(node), *texts], key=partial(_likeness, name)) for name, node in given]
            is_the_window = any(
                code.flow.has_a_bound(node)
                for (_, node), text in zip(given, meant, strict=True)
                if text != code.text(node)
            )
            if meant != texts and sorted(meant) == sorted(texts) and not is_the_window:
                yield code.swap(slips.ARGUMENTS, *zip((node for _, node in given), meant, strict=True))


def _likeness(parameter: str, argument: str) -> tuple[bool, bool]:
    return parameter in re.findall(r"\w+", argument), argument.endswith(parameter)


def operator_typos(code: Excerpt) -> Edits:
    for node in [*code.every(ast.Compare), *code.every(ast.BinOp), *code.every(ast.BoolOp)]:
        for left, right in pairwise(each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)):
            operator = code.operator_between(left, right)
            only_breaks_ties = node in code.flow.choices and not code.flow.has_a_bound(node)
            tables = [OPPOSITE] if only_breaks_ties else [OPPOSITE, STRICTER, _LOOSER]
            others = [table[operator] for table in tables if operator in table]
            yield from (code.swap_operator(slips.TYPO, left, right, each) for each in others)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub) and code.flow.has_a_value(node.left):
            yield code.swap(slips.NEEDLESS_TERM, (node, code.text(node.left)))


def step_typos(code: Excerpt) -> Edits:
    for node in code.every(ast.AugAssign):
        operator = code.operator_between(node.target, node.value)
        if operator in ("+=", "-="):
            yield code.swap_operator(slips.TYPO, node.target, node.value, f"{OPPOSITE[operator[0]]}=")


def number_typos(code: Excerpt) -> Edits:
    for node in code.every(ast.Constant):
        if isinstance(node.value, bool):
            yield code.swap(slips.TYPO, (node, str(not node.value)))
        elif isinstance(node.value, int):
            yield from code.swaps(slips.TYPO, node, [str(node.value + 1), str(abs(node.value - 1))])


def name_typos(code: Excerpt) -> Edits:
    """A name that is spelled much like it, or another index."""
    variables = code.variables()
    known = {*code.flow.parameters, *map(code.text, variables), *(code.text(each) for each, _ in code.flow.assignments)}
    indices = [each for each in variables if getattr(code.parent[each], "slice", None) is each]
    for node in variables:
        text = code.text(node)
        yield from code.swaps(slips.TYPO, node, difflib.get_close_matches(text, sorted(known), cutoff=0.7))
        yield from code.swaps(slips.TYPO, node, map(code.text, indices) if node in indices else [])


def test_typos(code: Excerpt) -> Edits:
    """A part too many; a `not` too many or too few; a function that is not called; a 0 that is taken for None."""
    for node in code.every(ast.expr):
        parent, text = code.parent[node], code.text(node)
        if getattr(parent, "test", None) is not node and not isinstance(parent, ast.BoolOp):
            continue
        if isinstance(node, ast.BoolOp) and len(node.values) == 2 and not code.flow.has_a_bound(node):
            yield from code.swaps(slips.NEEDLESS_TEST, node, map(code.text, node.values))
        elif isinstance(node, ast.UnaryOp):
            yield code.swap(slips.TYPO, (node, code.bracketed(node.operand)))
        elif isinstance(node, ast.Compare) and text.endswith(" is not None"):
            yield code.swap(slips.NOT_NONE, (node, code.text(node.left)))
        elif isinstance(node, ast.Call):
            yield code.swap(slips.TYPO, (node, f"not {text}"))
        elif isinstance(node, ast.Name | ast.Attribute):
            yield from code.swaps(slips.TYPO, node, [f"not {text}", f"{text} is not None", f"{text}()"])

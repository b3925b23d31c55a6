"""Small edits of a search in which agents have numbers and share one depth, as Pacman and the ghosts do."""

import ast
import re

from minimax_viz.students.debugging import slips
from minimax_viz.students.debugging.edits.common import Edits, named_arguments
from minimax_viz.students.debugging.excerpts import Edit, Excerpt
from minimax_viz.students.loading.outline import NAMES_A_DEPTH, last_name

_AGENT = re.compile(r"(?!num|n_|total)\w*(agent|ghost|index|idx|player)(?!s|_?count)\w*", re.I)
_ASKS_AN_AGENT = re.compile(r"legal_?actions|generate_?(succ|child)|next_?state", re.I)


def edits_of(code: Excerpt) -> list[Edit]:
    return [*_rounds(code), *_agents(code), *_sums(code)]


def _rounds(code: Excerpt) -> Edits:
    """A step too many or too few, or a limit that is one off."""
    variables = set(code.variables())
    for node in code.every(ast.expr):
        text, parent = code.text(node), code.parent[node]
        if isinstance(node, ast.BinOp) and re.fullmatch(rf"(self\.)?({NAMES_A_DEPTH.pattern}) ?[-+] ?1", text, re.I):
            yield code.swap(slips.ROUND, (node, code.text(node.left)))
        elif node in variables and NAMES_A_DEPTH.fullmatch(last_name(node)) and not isinstance(parent, ast.BinOp):
            yield from code.swaps(slips.NO_STEP, node, [f"{text} - 1", f"{text} + 1"])
        elif text in ("0", "1") and (isinstance(parent, ast.Compare) and NAMES_A_DEPTH.search(code.text(parent))):
            yield code.swap(slips.ROUND, (node, str(1 - int(text))))
    for call in code.calls:
        for name, node in named_arguments(code, call):
            if NAMES_A_DEPTH.fullmatch(name) and code.text(node) in ("0", "1"):
                yield code.swap(slips.ROUND, (node, str(1 - int(code.text(node)))))


def _agents(code: Excerpt) -> Edits:
    """The next agent, the one before, or another variable that numbers one."""
    counts = [
        code.text(each)
        for each in code.every(ast.Call)
        if re.fullmatch(r"get_?num_?agents", last_name(each.func), re.I)
    ]
    asks = [each for each in code.every(ast.Call) if each.args and _ASKS_AN_AGENT.search(last_name(each.func))]
    asked = {code.text(each.args[0]) for each in asks}
    numbers = [each for each in code.variables() if _AGENT.fullmatch(code.text(each)) or code.text(each) in asked]
    for node in numbers:
        text, parent = code.text(node), code.parent[node]
        if isinstance(parent, ast.BinOp) and code.text(parent.right) == "1":
            yield code.swap(slips.AGENT, (parent, text))
        elif not isinstance(parent, ast.BinOp):
            others = [*map(code.text, numbers), f"{text} + 1", f"{text} - 1", "0"]
            others += [f"({text} {sign} 1) % {count}" for count in counts[:1] for sign in "+-"]
            yield from code.swaps(slips.AGENT, node, dict.fromkeys(others))
    for call in asks:
        if code.text(call.args[0]) in ("0", "1"):
            yield from code.swaps(slips.AGENT, call.args[0], dict.fromkeys(map(code.text, numbers)))


def _sums(code: Excerpt) -> Edits:
    """A total that starts at 0, and is then overwritten by each move."""
    totals = {code.text(target) for target, value in code.flow.assignments if code.text(value) in ("0", "0.0")}
    for node in code.every(ast.Assign):
        if code.text(node.targets[0]) in totals and code.is_in_the_search_loop(node):
            yield code.swap_operator(slips.SUM, node.targets[0], node.value, "+=")

"""A search is often written twice, once for each player. Where the halves differ, one of them may be the slip."""

import ast
import difflib
import re
from collections.abc import Iterator
from itertools import permutations

from minimax_viz.students.debugging import slips
from minimax_viz.students.debugging.call_graph import other_half
from minimax_viz.students.debugging.edits.common import REVERSED, Edits, searching_statements
from minimax_viz.students.debugging.excerpts import Excerpt, Node

_MIRROR = {**REVERSED, "True": "False", "False": "True"}


def mirrored_lines(code: Excerpt) -> Edits:
    for own, other, theirs in _halves(code):
        texts = [code.text(each) for each in own], [_mirrored(other.text(each)) for each in theirs]
        for change, start, end, other_start, other_end in difflib.SequenceMatcher(None, *texts).get_opcodes():
            pairs = zip(own[start:end], theirs[other_start:other_end], strict=False) if change == "replace" else ()
            for node, twin in (pair for pair in pairs if type(pair[0]) is type(pair[1])):
                text = other.text(twin)
                yield from code.swaps(slips.UNLIKE, node, dict.fromkeys([_mirrored(text), other_half(text), text]))


def _halves(code: Excerpt) -> Iterator[tuple[list[Node], Excerpt, list[Node]]]:
    """The lines of one half in this function, and those of the other, wherever that is."""
    for function in code.versions.recorded:
        if function.name == other_half(code.function.name) != code.function.name:
            other = Excerpt(function, code.versions, code.words)
            yield _lines_in(code, code.function), other, _lines_in(other, function)
    loops = dict.fromkeys(code.flow.loops_around(each)[-1] for each in searching_statements(code))
    for loop, twin in permutations(loops, 2):
        yield _lines_in(code, loop), code, _lines_in(code, twin)


def _lines_in(code: Excerpt, part: ast.AST) -> list[Node]:
    """Its simple statements, and the heads of the others."""
    lines: list[Node] = []
    for statement in (each for each in code.every(ast.stmt) if part is each or part in code.flow.around(each)):
        head = getattr(statement, "test", None) or getattr(statement, "iter", None)
        lines += [head] if head else [] if hasattr(statement, "body") else [statement]
    return lines


def _mirrored(text: str) -> str:
    return re.sub(r"[<>]=?|\bTrue\b|\bFalse\b", lambda word: _MIRROR[word[0]], other_half(text))

"""Who calls whom, read from the source. Calls are matched by name, so this may see too many but seldom too few."""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

Function = ast.FunctionDef | ast.Lambda
Node = TypeVar("Node", bound=ast.AST)

NAMES_A_DEPTH = re.compile(
    r"\b(d|limit|(max_?|n_?)?pl(y|ies)\w*)\b|\w*(depth|deep|_ply|level|lookahead|horizon|prof|tiefe|nivel)\w*", re.I
)
_TAKE_A_FUNCTION = {"map", "max", "min", "sorted", "partial", "submit"}
_LOOPS = (ast.For, ast.While, ast.comprehension)


def last_name(node: ast.AST) -> str:
    """`board`, for both `board` and `self.board`."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def walk(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        yield from ast.walk(node)


def every(kind: type[Node], code: Iterable[ast.AST], outside: Iterable[ast.AST] = ()) -> list[Node]:
    """Each node of this kind in the code, but none from the parts that it is to be `outside`."""
    left_out = set(walk(outside))
    return [each for each in walk(code) if isinstance(each, kind) and each not in left_out]


def assignments(code: Iterable[ast.AST]) -> list[tuple[str, ast.expr]]:
    """The name and the value of each."""
    return [(last_name(each.targets[0]), each.value) for each in every(ast.Assign, code)]


def cells_written(code: Iterable[ast.AST], outside: Iterable[ast.AST] = ()) -> list[ast.Subscript]:
    """Such as `board[move]`, in `board[move] = mark`."""
    return [each for each in every(ast.Subscript, code, outside) if isinstance(each.ctx, ast.Store)]


def names_called(nodes: Iterable[ast.AST]) -> set[str]:
    return {last_name(each.func) for each in every(ast.Call, nodes)}


def names_in(nodes: Iterable[ast.AST], use: type[ast.expr_context] = ast.Load) -> set[str]:
    """The variables and attributes that are read or, with `ast.Store`, assigned."""
    named = (each for each in walk(nodes) if isinstance(each, ast.Name | ast.Attribute))
    return {last_name(each) for each in named if isinstance(each.ctx, use)}


def declared_global(code: Iterable[ast.AST]) -> set[str]:
    return {name for each in every(ast.Global, code) for name in each.names}


def globals_read(functions: Iterable[ast.AST]) -> set[str]:
    found: set[str] = set()
    for function in functions:
        variables = every(ast.Name, [function])
        local = names_in(variables, ast.Store) | {each.arg for each in every(ast.arg, [function])}
        found |= {each.id for each in variables} - (local - declared_global([function]))
    return found


class Outline:
    def __init__(self) -> None:
        self.trees: dict[str, ast.Module] = {}
        self.functions: list[ast.FunctionDef] = []
        self._named: dict[str, list[ast.FunctionDef]] = {}
        self._class_of: dict[ast.AST, ast.ClassDef] = {}
        self._callees: dict[ast.AST, set[ast.FunctionDef]] = {}
        self._starting_at: dict[tuple[str, int], Function] = {}

    def add(self, filename: str, tree: ast.Module) -> None:
        self.trees[filename] = tree
        self._callees.clear()
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                self.functions.append(node)
                self._named.setdefault(node.name, []).append(node)
                self._starting_at[filename, min([node.lineno, *(each.lineno for each in node.decorator_list)])] = node
            elif isinstance(node, ast.Lambda):
                self._starting_at.setdefault((filename, node.lineno), node)
            elif isinstance(node, ast.ClassDef):
                for method in node.body:
                    self._class_of[method] = node
                    if isinstance(method, ast.FunctionDef) and method.name == "__init__":
                        self._named.setdefault(node.name, []).append(method)

    def function_at(self, filename: str, line: int) -> Function | None:
        return self._starting_at.get((filename, line))

    def callees(self, node: ast.AST) -> set[ast.FunctionDef]:
        if node not in self._callees:
            found = self._callees[node] = set()
            for call in every(ast.Call, [node]):
                found.update(self._meant_by(call.func, node))
                if last_name(call.func) in _TAKE_A_FUNCTION:
                    for given in (*call.args[:1], *(keyword.value for keyword in call.keywords)):
                        found.update(self._meant_by(given, node))
        return self._callees[node]

    def _meant_by(self, called: ast.expr, caller: ast.AST) -> list[ast.FunctionDef]:
        named = self._named.get(last_name(called), [])
        if isinstance(called, ast.Attribute) and last_name(called.value) == "self":
            return [each for each in named if self._class_of.get(each) is self._class_of.get(caller)] or named
        return [each for each in named if each.name != "__init__" or last_name(called) != "__init__"]

    def below(self, node: ast.AST) -> set[ast.FunctionDef]:
        """Every function that running this code may call, however indirectly."""
        found: set[ast.FunctionDef] = set()
        waiting = [node]
        while waiting:
            new = self.callees(waiting.pop()) - found
            found |= new
            waiting.extend(new)
        return found

    def reach(self, node: ast.AST) -> list[ast.AST]:
        """The code itself, and then all that it may call."""
        below = self.below(node)
        return [node, *(function for function in self.functions if function in below and function is not node)]

    def is_search(self, function: ast.FunctionDef) -> bool:
        """It loops, calls itself and returns something. A prompt that asks again is no search."""
        return (
            function in self.below(function)
            and any(isinstance(each, _LOOPS) for each in ast.walk(function))
            and any(each.value for each in every(ast.Return, [function]))
            and "input" not in names_called([function])
        )

    def has_a_search(self, functions: Iterable[ast.AST]) -> bool:
        return any(isinstance(each, ast.FunctionDef) and self.is_search(each) for each in functions)

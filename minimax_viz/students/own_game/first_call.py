"""Calls of a search from the start of the game, where no game that we could play made one.

The program's own call says most. In `minimax(board, depth, True)`, the flag is as written, and `board` is followed back
to the line that first sets it. Only what a person would have typed or clicked, such as the depth, is guessed.
"""

import ast
import copy
import inspect
import itertools
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cache, partial
from types import FrameType
from typing import Any, NamedTuple

from minimax_viz.students.isolation import WaitsForInput, profiled
from minimax_viz.students.loading import Program
from minimax_viz.students.loading.outline import declared_global, every, last_name, names_in
from minimax_viz.students.loading.stand_ins import StandIn
from minimax_viz.students.own_game import guesses
from minimax_viz.students.own_game.guesses import Maker
from minimax_viz.students.own_game.habits import Stuck

_MOST_GUESSES, _MOST_OF_A_SITE, _MOST_SITES = 24, 8, 3
_MOST_KEPT = 2  # ways to make one value
_MOST_EVENTS = 200_000  # calls and returns, in making one value. With more it is playing a game
_STARTS = re.compile(r"(get_?)?(create|init|new|make|start|empty|blank|setup|generate).*", re.I)
_SELF = "self."


class _Scope(NamedTuple):
    """Where a line stands."""

    file: str
    function: ast.FunctionDef | None = None
    owner: ast.ClassDef | None = None


class Openings:
    def __init__(self, program: Program) -> None:
        self._outline, self._text = program.outline, " ".join(program.sources.values())
        self._globals = {str(module.__file__): vars(module) for module in program.modules}
        self._named = {
            name: value for module in program.modules[::-1] for name, value in vars(module).items() if name[0] != "_"
        }
        own = {module.__name__ for module in program.modules}
        self._own = {name: each for name, each in self._named.items() if getattr(each, "__module__", None) in own}
        self._classes = [each for each in self._own.values() if isinstance(each, type)]
        self._scopes = dict(pair for file in self._globals for pair in _scopes(self._outline.trees[file], _Scope(file)))
        self._known: dict[object, list[Maker]] = {}
        self._try_once = cache(lambda maker: _briefly(partial(self._afresh, maker)))
        self._made: dict[Maker, object] = {}  # so that two arguments which name one board are given one board
        self.has_guessed_a_player = False  # in the last call

    def calls(self, function: Callable[..., object]) -> list[Maker]:
        """Any of them may raise, or do no search: the caller must try them. Those that its own code makes are first."""
        return [partial(self._afresh, call) for call in self._calls(function, function)]

    def _afresh(self, maker: Maker) -> object:
        self._made, self.has_guessed_a_player = {}, False
        return maker()

    def _calls(self, function: Any, callee: Callable[..., object]) -> Iterator[Maker]:
        """`callee` is called, with arguments for `function`."""
        given = inspect.signature(function).parameters.values()
        parameters = [each for each in given if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
        needed = [each.name for each in parameters if each.default is each.empty and each.kind != each.KEYWORD_ONLY]
        node = self._node_of(function)
        for site in [*self._sites_of(node), None]:
            written = _written_at(site, node) if site and node else {}
            options = {
                each.name: self._distinct(
                    [*self._values_of(written.get(each.name)), *self._guesses(each, function, node)]
                )
                for each in parameters
                if each.default is each.empty or each.name in written
            }
            if "self" in options and node and not isinstance(function, type):
                options["self"] = [each for each in options["self"] if self._has_the_method(each, node)]
            for makers in _likeliest(options, _MOST_OF_A_SITE if site else _MOST_GUESSES):
                yield partial(_call, callee, makers, needed)

    def _distinct(self, makers: list[Maker]) -> list[Maker]:
        """Each number or text once."""
        found: dict[object, Maker] = {}
        for each in makers:
            value = self._tried(each)
            found.setdefault(repr(value) if isinstance(value, int | float | str) else each, each)
        return list(found.values())

    def _has_the_method(self, make: Maker, method: ast.FunctionDef) -> bool:
        """Calls are matched by name, and another class may have its own version of the search."""
        return self._node_of(getattr(type(self._tried(make)), method.name, None)) is method

    def _node_of(self, function: Any) -> ast.FunctionDef | None:
        inner = inspect.getattr_static(function, "__init__") if isinstance(function, type) else function
        code = getattr(inspect.unwrap(inner), "__code__", None)
        node = code and self._outline.function_at(code.co_filename, code.co_firstlineno)
        return node if isinstance(node, ast.FunctionDef) and node in self._scopes else None

    # What its own code says

    def _sites_of(self, function: ast.FunctionDef | None) -> list[ast.Call]:
        """Its calls, but not those by which it recurses."""
        if function is None:
            return []
        owner, inside = self._scopes[function].owner, {function, *self._outline.below(function)}
        name = owner.name if owner and function.name == "__init__" else function.name
        calls = (each for each in self._scopes if isinstance(each, ast.Call) and last_name(each.func) == name)
        return [each for each in calls if self._scopes[each].function not in inside][:_MOST_SITES]

    def _values_of(self, expression: ast.expr | None) -> list[Maker]:
        return self._once(expression, partial(self._evaluations, expression)) if expression else []

    def _evaluations(self, expression: ast.expr) -> list[Maker]:
        scope, plain = self._scopes[expression], _AttributesAsNames().visit(copy.deepcopy(expression))
        code = compile(ast.fix_missing_locations(ast.Expression(plain)), scope.file, "eval")
        names = names_in(every(ast.Name, [plain])) - names_in([plain], ast.Store)
        options = {name: self._once((name, scope), partial(self._variable, name, scope)) for name in sorted(names)}

        def evaluate(makers: dict[str, Maker]) -> object:
            return eval(code, self._globals[scope.file] | {name: make() for name, make in makers.items()})

        known = {name: makers for name, makers in options.items() if makers}  # the others may be built in
        return self._working(partial(evaluate, makers) for makers in _likeliest(known, _MOST_OF_A_SITE))

    def _variable(self, name: str, scope: _Scope) -> list[Maker]:
        function, names = scope.function, self._globals[scope.file]
        is_shared = name.startswith(_SELF) or function is None or name in declared_global([function])
        local = [] if is_shared else self._assigned(name, lambda other: other.function is function)
        if name == "self" and scope.owner:
            return [each for kind in self._classes if kind.__name__ == scope.owner.name for each in self._objects(kind)]
        if name.startswith(_SELF):
            objects = self._once(("self", scope), partial(self._variable, "self", scope))
            held = self._working(partial(_attribute, each, name.removeprefix(_SELF)) for each in objects)
            found = held or self._assigned(name, lambda other: other.owner is scope.owner)
        elif function and name in (each.arg for each in function.args.args):
            given = [_written_at(site, function).get(name) for site in self._sites_of(function)]
            found = [each for expression in [*given, _default(function, name)] for each in self._values_of(expression)]
        elif function and not is_shared and name in names_in(every(ast.Name, [function]), ast.Store):
            found = local
        elif names.get(name) is not None:
            return [partial(names.get, name)]
        elif name in names["__builtins__"]:
            return []
        else:
            found = self._assigned(name, lambda other: other.file == scope.file)
        found = [each for each in found if self._tried(each) is not None]
        name = name.removeprefix(_SELF)
        return found[:_MOST_KEPT] or guesses.by_name(name) or self._players(name)

    def _assigned(self, name: str, is_in_reach: Callable[[_Scope], bool]) -> list[Maker]:
        lines = (each for each, scope in self._scopes.items() if isinstance(each, ast.Assign) and is_in_reach(scope))
        values = [value for each in lines for target, value in _pairs(each) if ast.unparse(target) == name]
        return [each for value in values[:_MOST_SITES] for each in self._values_of(value)]

    # What names say

    def _guesses(self, parameter: inspect.Parameter, function: Any, node: ast.FunctionDef | None) -> list[Maker]:
        if parameter.default is not parameter.empty:
            return [lambda: parameter.default]
        name = "beta" if parameter.name == "b" and "a" in inspect.signature(function).parameters else parameter.name
        annotation = getattr(parameter.annotation, "__name__", parameter.annotation)
        if name == "self":
            annotation = function.__qualname__.partition(".")[0]
        kinds = [kind for kind in self._classes if annotation in (each.__name__ for each in kind.__mro__[:-1])]
        kinds.sort(key=lambda kind: name != "self" and bool(type.__subclasses__(kind)))  # a parent may be abstract
        if objects := [each for kind in kinds for each in self._objects(kind)]:
            return self._noted(objects) if any(issubclass(kind, Enum) for kind in kinds) else objects
        if name == "depth" and any(
            re.search("depth.|.depth|limit", each) for each in inspect.signature(function).parameters
        ):
            return guesses.copies(0, 3)  # it counts up to the other
        if annotation == "bool":
            return guesses.copies(True, False)
        if inspect.isfunction(helper := self._own.get(name)):
            return [lambda: helper]
        asked = _methods_asked_of(name, node)
        fitting = [kind for kind in self._classes if asked and all(hasattr(kind, each) for each in asked)]
        fitting += [kind for kind in self._classes if kind.__name__.lower().endswith(name) and len(name) > 1]
        objects = [each for kind in fitting for each in self._objects(kind)]
        if plain := guesses.by_name(name) or self._players(name):
            return objects + plain
        if _is_used_as_a_number(name, node):
            return guesses.copies(7, 3)
        boards = self._once("boards", self._boards)
        others = [] if guesses.NAMES_A_BOARD.fullmatch(name) else guesses.copies(None, 3)
        return [*objects, *boards[:1], *others, *boards[1:]]

    def _players(self, name: str) -> list[Maker]:
        return self._noted(guesses.players(name, self._named, self._text))

    def _noted(self, players: list[Maker]) -> list[Maker]:
        def make(player: Maker) -> object:
            self.has_guessed_a_player = True
            return player()

        return [partial(make, each) for each in players]

    def _boards(self) -> list[Maker]:
        starters = [each for name, each in self._own.items() if inspect.isfunction(each) and _STARTS.fullmatch(name)]
        boards = self._working(filter(_needs_nothing, starters)) + guesses.boards_among(self._named)
        others: list[Maker] = []
        for kind in self._classes:
            boards += guesses.boards_among(dict(vars(kind)))
            for make in self._objects(kind)[:1] if _needs_nothing(kind) else []:
                (boards if guesses.NAMES_A_BOARD.fullmatch(kind.__name__) else others).append(make)
                boards += guesses.boards_among(getattr(self._tried(make), "__dict__", {}))
        usual = guesses.usual_boards(self._named)
        return [*boards, *guesses.othello_boards(self._text), *others, *usual]

    # Making things

    def _objects(self, kind: type) -> list[Maker]:
        """One whose `__init__` cannot finish, as where it starts the game, may have all that the search needs."""
        if issubclass(kind, Enum):
            return guesses.copies(*kind)

        def find() -> list[Maker]:
            made: list[Maker] = [
                partial(lambda value: value, each) for each in self._named.values() if type(each) is kind
            ]
            whole = self._working(self._calls(kind, kind)) + made
            return whole or self._working(
                [*self._calls(kind, partial(_unfinished, kind)), partial(object.__new__, kind)]
            )

        return self._once(kind, find)

    def _once(self, key: object, find: Callable[[], list[Maker]]) -> list[Maker]:
        if key not in self._known:
            self._known[key] = []  # for a value that is made from itself
            self._known[key] = [partial(self._shared, each) for each in find()]
        return self._known[key]

    def _shared(self, maker: Maker) -> object:
        if maker not in self._made:
            self._made[maker] = maker()
        return self._made[maker]

    def _working(self, makers: Iterator[Maker] | list[Maker]) -> list[Maker]:
        return list(itertools.islice((each for each in makers if self._tried(each) is not _FAILED), _MOST_KEPT))

    def _tried(self, maker: Maker) -> object:
        """What a window that we stand in for gives is no value."""
        value = self._try_once(maker)
        return _FAILED if type(value) is StandIn else value


_FAILED = object()


def _briefly(work: Maker) -> object:
    events = itertools.count()

    def count(frame: FrameType, event: str, result: object) -> None:
        if next(events) == _MOST_EVENTS:
            raise Stuck("went on and on")

    with suppress(Exception, SystemExit, Stuck, WaitsForInput), profiled(count):
        return work()
    return _FAILED


def _unfinished(kind: Any, *given: object, **named: object) -> object:
    thing = object.__new__(kind)
    _briefly(partial(kind.__init__, thing, *given, **named))
    return thing


def _attribute(make: Maker, name: str) -> object:
    if (value := getattr(make(), name)) is None:
        raise AttributeError(name)  # another method may set it
    return value


def _call(function: Callable[..., object], makers: dict[str, Maker], needed: list[str]) -> object:
    """As a call is usually written, since a decorator may take no names."""
    given = [makers[name]() for name in needed]
    return function(*given, **{name: make() for name, make in makers.items() if name not in needed})


def _likeliest(options: dict[str, list[Maker]], most: int) -> Iterator[dict[str, Maker]]:
    """One option of each. Those that differ least from all the first come first."""
    ranks = itertools.islice(itertools.product(*(range(len(each)) for each in options.values())), 5000)
    for rank in sorted(ranks, key=lambda rank: (sum(map(bool, rank)), sum(rank)))[:most]:
        yield {key: makers[index] for (key, makers), index in zip(options.items(), rank, strict=True)}


def _needs_nothing(maker: Any) -> bool:
    try:
        inspect.signature(maker).bind()
    except (TypeError, ValueError):
        return False
    return True


# Reading the source


def _scopes(node: ast.AST, scope: _Scope) -> Iterator[tuple[ast.AST, _Scope]]:
    """Each node, in the order of the text."""
    yield node, scope
    if isinstance(node, ast.ClassDef):
        scope = scope._replace(owner=node)
    elif isinstance(node, ast.FunctionDef):
        scope = scope._replace(function=node)
    for child in ast.iter_child_nodes(node):
        yield from _scopes(child, scope)


def _written_at(site: ast.Call, function: ast.FunctionDef) -> dict[str, ast.expr]:
    """The expression that each parameter is given."""
    names = [each.arg for each in function.args.args]
    written = {each.arg or "": each.value for each in site.keywords}
    if names[:1] in (["self"], ["cls"]):
        receiver, *names = names
        written |= {receiver: site.func.value} if isinstance(site.func, ast.Attribute) else {}
    plain = itertools.takewhile(lambda each: not isinstance(each, ast.Starred), site.args)
    return dict(zip(names, plain, strict=False)) | written


def _default(function: ast.FunctionDef, name: str) -> ast.expr | None:
    pairs = zip(reversed(function.args.args), reversed(function.args.defaults), strict=False)
    return next((value for parameter, value in pairs if parameter.arg == name), None)


def _pairs(line: ast.Assign) -> Iterator[tuple[ast.expr, ast.expr]]:
    for target in line.targets:
        if isinstance(target, ast.Tuple) and isinstance(line.value, ast.Tuple):
            yield from zip(target.elts, line.value.elts, strict=False)
        yield target, line.value


def _is_used_as_a_number(name: str, function: ast.FunctionDef | None) -> bool:
    """As in `stones - 1` and `stones == 0`."""
    pairs = [(each.left, each.right) for each in every(ast.BinOp, [function] if function else [])]
    pairs += [(each.left, each.comparators[0]) for each in every(ast.Compare, [function] if function else [])]
    return any(last_name(left) == name and type(getattr(right, "value", None)) is int for left, right in pairs)


def _methods_asked_of(name: str, function: ast.FunctionDef | None) -> set[str]:
    called = (each.func for each in every(ast.Call, [function] if function else []))
    return {each.attr for each in called if isinstance(each, ast.Attribute) and last_name(each.value) == name}


class _AttributesAsNames(ast.NodeTransformer):
    """Makes `self.board` one name, which can be given a value though there is no `self`."""

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id == "self":
            return ast.copy_location(ast.Name(f"{_SELF}{node.attr}", node.ctx), node)
        return self.generic_visit(node)

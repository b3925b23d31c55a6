"""Which of a program's functions make up its search, and which start it."""

import ast
import re
from collections import Counter
from collections.abc import Collection
from functools import cache

from minimax_viz.students.debugging.functions import Flow, Reach, own_nodes
from minimax_viz.students.loading.outline import declared_global, globals_read, last_name, names_called, walk

_NAMES_A_SEARCH = re.compile(
    r"min+[iy]?_?max|nega_?(max|scout)|alph?a_?beta|alfa_?beta|^_*(max|min)(_?val|imi[sz]er?$)", re.I
)
_BUILT_IN_METHODS = {*dir(list), *dir(dict), *dir(set), *dir(str), "deepcopy"}
_WAITS = {"input", "raw_input", "mainloop", "getch"}


class CallGraph:
    """Calls are matched by name. `row.copy()` in a method named `copy` is no recursion, and `max` is not `self.max`."""

    def __init__(self, trees: Collection[ast.Module]) -> None:
        nodes = list(walk(trees))
        self.functions = [each for each in nodes if isinstance(each, ast.FunctionDef)]
        self.class_of = {method: each for each in nodes if isinstance(each, ast.ClassDef) for method in each.body}
        self.declared_global = declared_global(trees)
        self._changeable = _changeable_names(nodes)
        self._has_a_fallback = any(map(_is_a_fallback, nodes))
        self._properties = {each.name for each in self.functions if "property" in map(last_name, each.decorator_list)}
        given = (each for call in nodes if isinstance(call, ast.Call) for each in call.args)
        self._callbacks = {function for each in given for function in self._named(last_name(each))}
        self._uses = {function: self._used_by(function) for function in self.functions}
        self._sure = {function: self._surely_used_by(function) for function in self.functions}
        self.below = cache(self._below)
        self.searches = self._searches()
        self.starters = self._starters()

    def reach(self, function: ast.FunctionDef) -> Reach:
        code = [function, *self.below(function)]
        loads = (each for each in walk(code) if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Load))
        outside = globals_read(code) & self._changeable - {each.name for each in self.functions}
        attributes = frozenset(each.attr for each in loads)
        return Reach(function in self.searches, tuple(sorted(outside)), attributes, self._has_a_fallback)

    def _below(self, function: ast.FunctionDef) -> set[ast.FunctionDef]:
        """Every function that it may call, however indirectly."""
        found: set[ast.FunctionDef] = set()
        waiting = list(self._uses[function])
        while waiting:
            each = waiting.pop()
            if each not in found:
                found.add(each)
                waiting += self._uses[each]
        return found

    def _searches(self) -> list[ast.FunctionDef]:
        """A recursion that a search uses, such as one that follows a chain of jumps, is a helper."""
        recursive = [each for each in self.functions if self._is_search(each)]
        found = [
            each
            for each in recursive
            if any(_NAMES_A_SEARCH.search(other.name) for other in self._cycle(each))
            or not any(each in self.below(other) and other not in self.below(each) for other in recursive)
        ]
        return [each for each in self.functions if each in found or self._is_twin(each, found)]

    def _cycle(self, function: ast.FunctionDef) -> list[ast.FunctionDef]:
        """Only a short one, since its game may make the next move from inside this one."""
        near = [each for first in self._sure[function] for each in (first, *self._sure[first])]
        back = {each: self._sure[each].union(*(self._sure[other] for other in self._sure[each])) for each in near}
        return [each for each in self.functions if function in back.get(each, ())]

    def _surely_used_by(self, caller: ast.FunctionDef) -> set[ast.FunctionDef]:
        """Where several classes have a method of one name, `board.play()` may be none of those that lead back here."""
        uses, owner = self._uses[caller], self.class_of.get(caller)
        names = Counter(each.name for each in uses)
        is_near = {each: self.class_of.get(each) is owner and _is_alike(each.name, caller.name) for each in uses}
        return {each for each in uses if names[each.name] == 1 or is_near[each]}

    def _is_search(self, function: ast.FunctionDef) -> bool:
        """It calls itself, and chooses among the answers."""
        cycle = self._cycle(function)
        if names_called(cycle) & _WAITS or any(isinstance(each, ast.Yield | ast.YieldFrom) for each in walk(cycle)):
            return False
        names = {each.name for each in cycle}
        flows = [Flow(each, names) for each in cycle]
        tries_several = any(flow.loops or len(flow.sites) > 1 for flow in flows)
        return any(map(_NAMES_A_SEARCH.search, names)) or (tries_several and any(flow.choices for flow in flows))

    def _is_twin(self, function: ast.FunctionDef, searches: list[ast.FunctionDef]) -> bool:
        """If `max_value` calls itself by mistake, `min_value` is in no cycle, but is still half of the search."""
        return any(other_half(function.name) == each.name != function.name for each in searches)

    def _starters(self) -> list[ast.FunctionDef]:
        """Those that call the search to choose one move, and not to play a whole game."""
        found: list[ast.FunctionDef] = []
        for _ in range(2):  # one may only value a move, for another that loops over the moves
            called = self.searches + [each for each in found if not Flow(each, self._names(found)).loops]
            for function in self.functions:
                if function in self.searches + found or not self._uses[function].intersection(called):
                    continue
                flow = Flow(function, {each.name for each in called})
                if names_called([function]) & _WAITS or flow.is_in_a_while:
                    continue
                chooses = flow.choices or flow.drops_the_answers
                if chooses if flow.loops else self._uses[function].intersection(self.searches):
                    found.append(function)
        return found

    def _names(self, starters: list[ast.FunctionDef]) -> set[str]:
        return {each.name for each in self.searches + starters}

    def _used_by(self, caller: ast.FunctionDef) -> set[ast.FunctionDef]:
        """A function that is only named counts too, as in `reply = min_value if ... else max_value`."""
        nodes = list(own_nodes(caller))
        variables = {each.arg for each in nodes if isinstance(each, ast.arg)}
        variables |= {each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
        called = {each.func for each in nodes if isinstance(each, ast.Call)}
        calls_a_parameter = {each.arg for each in caller.args.args} & {
            last_name(each) for each in called if isinstance(each, ast.Name)
        }
        used = {each for each in self._callbacks if calls_a_parameter and not names_called([each]) & _WAITS}
        for node in nodes:
            if isinstance(node, ast.Name) and node.id not in variables:
                used.update(self._meant_by_name(node.id, caller))
            elif isinstance(node, ast.Attribute) and (
                node in called or last_name(node.value) == "self" or node.attr in self._properties
            ):
                used.update(self._meant_by_attribute(node, caller))
        return used

    def _meant_by_name(self, name: str, caller: ast.FunctionDef) -> list[ast.FunctionDef]:
        plain = [each for each in self._named(name) if each not in self.class_of]
        nested = [each for each in plain if each in caller.body]
        constructors = [
            each for each in self._named("__init__") if getattr(self.class_of.get(each), "name", "") == name
        ]
        has_forgotten_self = name == caller.name.lstrip("_") and _NAMES_A_SEARCH.search(name)
        return nested or plain or constructors or ([caller] if has_forgotten_self else [])

    def _meant_by_attribute(self, node: ast.Attribute, caller: ast.FunctionDef) -> list[ast.FunctionDef]:
        named = self._named(node.attr)
        if last_name(node.value) == "self":
            methods = [each for each in named if each in self.class_of]
            return [each for each in methods if self.class_of[each] is self.class_of.get(caller)] or methods
        if node.attr in _BUILT_IN_METHODS:
            return [each for each in named if each is not caller and node.attr in ("copy", "pop", "remove")]
        return named

    def _named(self, name: str) -> list[ast.FunctionDef]:
        return [each for each in self.functions if each.name == name]


def _is_alike(name: str, other: str) -> bool:
    return name in (other, other_half(other)) or bool(_NAMES_A_SEARCH.search(name))


@cache
def other_half(text: str) -> str:
    """The same for the other player: `max_value` and `min_value`, `alpha` and `beta`."""
    pairs = {"max": "min", "Max": "Min", "MAX": "MIN", "alpha": "beta", "Alpha": "Beta", "alfa": "beta"}
    pairs |= {second: first for first, second in reversed(pairs.items())}
    return re.sub(r"(?i:mini?_?max|alpha_?beta|negamax)|" + "|".join(pairs), lambda m: pairs.get(m[0], m[0]), text)


def _is_a_fallback(node: ast.AST) -> bool:
    """Like `if move is None: move = moves[0]`, or a resignation."""
    if not isinstance(node, ast.If | ast.IfExp | ast.BoolOp):
        return False
    test = ast.unparse(getattr(node, "test", node))
    asks_for_a_move = re.search(r"(?i)(move|col|action|best|choice)\w*( (is|==|!=|is not) (None|-1)|$| or )", test)
    return bool(asks_for_a_move and re.search(r"(?i)choice|rand|\[-?[01]\]|next\(|resign|give.? up", ast.unparse(node)))


def _changeable_names(nodes: list[ast.AST]) -> set[str]:
    """The globals that may hold a position. A table that is only read is not worth copying at each call."""
    names: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Global):
            names.update(node.names)
        elif isinstance(node, ast.Call):
            names.update(each.id for each in node.args if isinstance(each, ast.Name))
        elif isinstance(node, ast.Attribute) or (isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)):
            names.update(each.id for each in ast.walk(node.value) if isinstance(each, ast.Name))
    return names

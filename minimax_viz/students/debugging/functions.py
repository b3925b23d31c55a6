"""What the source says of one function of a search. It never shows a fault, only which checks would be fair."""

import ast
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from minimax_viz.students.loading.outline import NAMES_A_DEPTH, last_name, names_called, walk
from minimax_viz.students.observed.observation import Source

_ALPHA = re.compile(r"(.*_)?(alpha|alfa|alph|α)(_.*)?", re.I)
_BETA = re.compile(r"(.*_)?(beta|β)(_.*)?", re.I)
_PICKS = {"max", "min", "sorted", "sort", "argmax", "argmin", "any", "all", "amax", "amin"}
_HARMLESS = {*_PICKS, "print", "format", "len", "abs", "int", "float", "str", "sum", "choice", "tuple", "list", "range"}
_LOTS = {"random", "uniform", "choices", "gauss", "rand", "normal"}
_RANDOM_PICKS = {"choice", "randint", "randrange", "sample"}
_KEEPS_VALUES = {
    *_HARMLESS,
    *_RANDOM_PICKS,
    "dict",
    "zip",
    "enumerate",
    "index",
    "get",
    "items",
    "values",
    "keys",
    "copy",
}
_SWITCH = re.compile(r"prun|use|enable|alpha_?beta|(\b|_)ab\b", re.I)
_CLOCK = re.compile(r"time|clock|deadline|budget|elapsed", re.I)
_CLOCKS = {"time", "perf_counter", "monotonic", "process_time", "now", "time_ns", "default_timer"}
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_LOOPS = (ast.For, ast.While, ast.Lambda, *_COMPREHENSIONS)  # a lambda is the `key` of a `max`

# Why a loop is left: on a test of α or β, on a test of a value, after the first move whatever it gave, or otherwise.
Reason = Literal["window", "value", "always", "other"]


class Reach(NamedTuple):
    """What a function has to do with the rest of its program."""

    is_search: bool = True  # if not, it only starts one
    globals: tuple[str, ...] = ()  # those that it or its helpers read, and that may change
    attributes: frozenset[str] | None = None  # likewise; None if any may be read
    has_a_fallback: bool = True  # the program picks a move in another way where the search gives none


@dataclass(eq=False)
class Function:
    source: Source
    parameters: tuple[str, ...]
    reach: Reach = field(default_factory=Reach)
    has_hooks: bool = False  # without its source, its loops cannot be seen
    window: tuple[str, ...] = ()  # its parameters for α and β
    depth: str = ""  # its parameter for the depth
    loops: bool = True  # it calls the search for one move after another
    compares: bool = False  # the answers of those calls
    prunes: bool = False
    cuts_by_depth: bool = False  # so a shallower search may be pruned in another way
    has_limit: bool = True  # it tests a depth
    negates: bool = True
    unturned_sites: frozenset[int] = frozenset()  # lines where it does not negate, though it does at others
    skips_calls: bool = False  # it values some moves with no call
    place_taken: int | None = None  # the 0 of its `search(...)[0]`
    places_compared: frozenset[object] = frozenset()  # the 1 of `reply[1] > best`, or the name in `reply.score > best`
    adjusts: bool = False  # its value may be no child's: it has a discount, a bonus or an estimate of its own
    has_own_bounds: bool = False  # its window may come from elsewhere: a null window, a table, a move valued in place
    remembers: bool = False  # it stores values where later calls may find them
    remembers_blindly: bool = False  # and outside its loop it never reads α or β
    draws_lots: bool = False  # it may play a worse move on purpose
    is_selective: bool = False  # it leaves out moves on purpose, or when its time is up
    plays_out: bool = False  # after each move it calls itself in a `while`, for one reply after another
    starts_at_zero: bool = False
    keeps_an_item: bool = False  # it keeps a variable of its loop as it is, so that is how it names a move
    choosing_line: int = 0  # where it compares the values, if there is one such line
    label: Callable[..., object] | None = None  # the user's own name for a call

    @property
    def name(self) -> str:
        return self.source.name


def own_nodes(function: ast.AST) -> Iterator[ast.AST]:
    """Its code, without that of the functions and classes that are defined inside it."""
    waiting = list(ast.iter_child_nodes(function))
    for node in waiting:  # it grows as we go
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node
            waiting += ast.iter_child_nodes(node)


def window_of(parameters: Collection[str]) -> tuple[str, ...]:
    alphas, betas = list(filter(_ALPHA.fullmatch, parameters)), list(filter(_BETA.fullmatch, parameters))
    return (alphas[0], betas[0]) if len(alphas) == len(betas) == 1 else ()


class Flow:
    """Where a function calls the search, and where the answers go."""

    def __init__(self, function: ast.FunctionDef | ast.Module, searches: Collection[str]) -> None:
        self.function = function
        self.nodes = list(own_nodes(function))
        self.parent = {child: node for node in (function, *self.nodes) for child in ast.iter_child_nodes(node)}
        self.sites = [node for node in self.nodes if last_name(node) in searches and self._is_used(node)]
        self.parameters = tuple(each.arg for each in _parameters(function))

    def _is_used(self, node: ast.AST) -> bool:
        """As a function: `minimax.cache_clear()` does not call it, and `minimax = memoize(minimax)` only wraps it."""
        parent = self.parent[node]
        if not isinstance(getattr(node, "ctx", None), ast.Load) or isinstance(parent, ast.Attribute):
            return False
        is_a_variable = isinstance(node, ast.Name) and node.id in self._variables
        is_called = getattr(parent, "func", None) is node
        return is_called or (isinstance(self.function, ast.FunctionDef) and not is_a_variable)

    @cached_property
    def _variables(self) -> set[str]:
        """One may share its name with a search, as `best_move` often does."""
        stored = (each.id for each in self.nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store))
        return set(stored)

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """What encloses a node, the nearest first."""
        while node in self.parent:
            node = self.parent[node]
            yield node

    def loops_around(self, node: ast.AST) -> list[ast.AST]:
        return [each for each in self.around(node) if isinstance(each, _LOOPS)]

    @cached_property
    def holders(self) -> set[ast.AST]:
        """Every node that has a call of the search inside it."""
        return {*self.sites, *(each for site in self.sites for each in self.around(site))}

    @property
    def loops(self) -> bool:
        return any(
            self.loops_around(site) or getattr(self.parent[site], "func", None) is not site for site in self.sites
        )

    @property
    def is_in_a_while(self) -> bool:
        """One that only counts, like `while row < 3`, goes over moves and not over the turns of a game."""
        return any(isinstance(each, ast.While) and not _counts(each) for each in self.holders)

    @cached_property
    def assignments(self) -> list[tuple[ast.expr, ast.expr]]:
        """Each target, with what it is given."""
        found: list[tuple[ast.expr, ast.expr]] = []
        for node in self.nodes:
            if isinstance(node, ast.Assign):
                found += [pair for target in node.targets for pair in _paired(target, node.value)]
            elif isinstance(node, ast.AugAssign | ast.AnnAssign | ast.NamedExpr) and node.value:
                found.append((node.target, node.value))
            elif isinstance(node, ast.For | ast.comprehension):
                found += _paired(node.target, node.iter)
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "append":
                found += [(node.func.value, each) for each in node.args]
        return found

    @cached_property
    def values(self) -> set[str]:
        """The variables that an answer of the search can get into."""
        names: set[str] = set()
        while True:
            given = {_base(target) for target, value in self.assignments if self._mentions(value, names)}
            given |= {_base(target) for target, _ in self.assignments if target in self.holders}  # as a key
            if given <= names:
                return names
            names |= given

    def has_a_value(self, node: ast.AST) -> bool:
        return self._mentions(node, self.values)

    def _mentions(self, node: ast.AST, names: set[str]) -> bool:
        return node in self.holders or any(last_name(each) in names for each in ast.walk(node))

    @cached_property
    def choices(self) -> list[ast.expr]:
        """Where it compares the answers."""
        compares = [each for each in self.nodes if isinstance(each, ast.Compare) and not _asks_for_none(each)]
        pickers = {_base(target) for target, value in self.assignments if _names_a_pick(value)}  # `f = max if …`
        calls = [each for each in self.nodes if isinstance(each, ast.Call)]
        picks = [each for each in calls if _picks(each) or last_name(each.func) in pickers]
        tests = [each.test for each in self.nodes if isinstance(each, ast.If) and each.test in self.holders]
        return [each for each in dict.fromkeys((*compares, *picks, *tests)) if self.has_a_value(each)]

    @property
    def drops_the_answers(self) -> bool:
        """It stores them and never reads them, but compares something, so it was meant to choose."""
        read = {each.id for each in self.nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)}
        compares = any(isinstance(each, ast.Gt | ast.GtE | ast.Lt | ast.LtE) for each in self.nodes)
        returns = any(isinstance(each, ast.Return) and each.value for each in self.nodes)
        return bool(self.values - {"_"}) and not self.values & read and compares and returns

    @cached_property
    def window(self) -> tuple[str, ...]:
        if named := window_of(self.parameters):
            return named
        compared = _names_in(self.choices)
        if {"a", "b"} <= set(self.parameters) and {"a", "b"} & compared:
            return "a", "b"
        # Whatever their names, they are two parameters that are compared, of which one follows the answers.
        tests = [
            {last_name(each.left), *map(last_name, each.comparators)}
            for each in self.choices
            if isinstance(each, ast.Compare)
        ]
        return next((pair for pair in pairwise(self.parameters) if set(pair) in tests), ())

    @cached_property
    def bounds(self) -> set[str]:
        """α and β, and the variables that start as copies of them."""
        names = {name for name in map(last_name, self.nodes) if _ALPHA.fullmatch(name) or _BETA.fullmatch(name)}
        names = (names - names_called([self.function])) | set(self.window)
        return names | {last_name(target) for target, value in self.assignments if last_name(value) in names}

    def has_a_bound(self, node: ast.AST) -> bool:
        return any(last_name(each) in self.bounds for each in ast.walk(node))

    def exit_of(self, statement: ast.Break | ast.Return) -> tuple[Reason, ast.If | None] | None:
        """Why this leaves the loop over the moves, and the test that decides; None if it does not."""
        loops = self.loops_around(statement)
        searching = [each for each in loops if each in self.holders]
        if not searching or (isinstance(statement, ast.Break) and loops[0] not in self.holders):
            return None
        test = self.parent[statement]
        if isinstance(test, ast.If) and (test not in self.holders or test.test in self.holders):
            return self._reason(test.test), test
        if isinstance(statement, ast.Break) and len(searching) > 1 and isinstance(test, ast.If):
            return None  # the inner loop only finds the move's place, such as the lowest free row
        return ("always" if self._always_leaves(statement, searching[-1]) else "other"), None

    def _reason(self, test: ast.expr) -> Reason:
        """Of several that are joined by `or`, the one that tells us least."""
        options = _alternatives(test)
        if all(self.has_a_bound(each) and not _compares_with_a_number(each) for each in options):
            return "window"
        return "value" if all(self.has_a_bound(each) or self.has_a_value(each) for each in options) else "other"

    def _always_leaves(self, statement: ast.Break | ast.Return, loop: ast.AST) -> bool:
        block = self.parent[statement]
        in_loop = [site for site in self.sites if loop in self.around(site)]
        is_beside_the_call = any(block in self.around(site) for site in in_loop) and not (
            isinstance(block, ast.If) and (statement in block.orelse) != any(s in self.holders for s in block.orelse)
        )
        first = min(getattr(site, "lineno", 0) for site in in_loop)
        skips = any(isinstance(each, ast.Continue) and each.lineno > first for each in ast.walk(loop))
        is_a_shortcut = statement in self.holders and any(self.loops_around(s) for s in self.sites if s not in in_loop)
        is_a_shortcut = is_a_shortcut and not any(map(_picks, ast.walk(statement)))
        return is_beside_the_call and statement.lineno >= first and not skips and not is_a_shortcut

    def items_at(self, site: ast.AST) -> list[str]:
        """The variables of the loops around a call, which name its move. The outermost first."""
        names: list[str] = []
        for loop in reversed(self.loops_around(site)):
            if isinstance(loop, ast.For) and loop.iter not in self.around(site):
                names += _stored(loop.target)
            elif isinstance(loop, ast.Lambda):
                names += [each.arg for each in loop.args.args]
            elif isinstance(loop, _COMPREHENSIONS) and not any(each in self.around(site) for each in loop.generators):
                names += [name for each in loop.generators for name in _stored(each.target)]
        return names

    def described(self, source: Source, reach: Reach) -> Function:
        first = min((getattr(site, "lineno", 0) for site in self.sites), default=0)
        sums = [each for each in self.nodes if isinstance(each, ast.BinOp | ast.AugAssign)]
        later_sums = [each for each in sums if (each.end_lineno or 0) >= first and self._works_on_a_value(each)]
        minuses = [each for each in self.nodes if isinstance(each, ast.UnaryOp) and self.has_a_value(each.operand)]
        compared = {last_name(each) for each in walk(node for node in self.nodes if _is_a_test(node))}
        exits = [self.exit_of(each) for each in self.nodes if isinstance(each, ast.Break | ast.Return)]
        lines = {each.lineno for each in self.choices}
        unturned = self._unturned_sites(minuses)
        return Function(
            source=source,
            parameters=self.parameters,
            reach=reach,
            has_hooks=True,
            window=self.window,
            depth=next((name for name in self.parameters if _is_the_depth(name, sums, self.parameters)), ""),
            loops=self.loops,
            compares=bool(self.choices),
            prunes=bool(self.window) or any(way and way[1] and self.has_a_bound(way[1].test) for way in exits),
            cuts_by_depth=any(
                map(NAMES_A_DEPTH.fullmatch, _names_in([way[1].test for way in exits if way and way[1]]))
            ),
            has_limit=any(map(NAMES_A_DEPTH.fullmatch, compared)),
            negates=bool(minuses or later_sums),
            adjusts=not all(map(_may_only_negate, later_sums)) or self._hands_values_on() or self._has_own_values(),
            unturned_sites=unturned,
            skips_calls=self._skips_the_call_for_some(),
            place_taken=self._place_taken(),
            places_compared=self._places_compared(),
            has_own_bounds=bool(unturned) or self._has_own_bounds(sums),
            remembers=self._remembers(),
            remembers_blindly=self._remembers() and not self._reads_a_bound_outside_the_loop(),
            draws_lots=self._draws_lots(first),
            is_selective=self._is_selective([way[1].test for way in exits if way and way[1]]),
            plays_out=any(list(map(type, self.loops_around(site))) == [ast.While, ast.For] for site in self.sites),
            starts_at_zero=self._starts_at_zero(),
            keeps_an_item=self._keeps_an_item(),
            choosing_line=lines.pop() if len(lines) == 1 else 0,
        )

    def _unturned_sites(self, minuses: list[ast.UnaryOp]) -> frozenset[int]:
        """Negamax rightly keeps the sign after an extra turn. It does so in a branch of its own."""
        signs = [each for each in minuses if isinstance(each.op, ast.USub) and not self.has_a_bound(each.operand)]
        signs += [each for each in minuses if each in self.holders]
        turned = [site for site in self.sites if any(each in signs for each in walk(self._branch_of(site)))]
        others = [site for site in self.sites if site not in turned and last_name(site) in map(last_name, turned)]
        return frozenset(getattr(site, "lineno", 0) for site in others if self.loops_around(site))

    def _branch_of(self, node: ast.AST) -> list[ast.AST]:
        """The nearest arm of an `if` that holds it, where the other arm searches too. Else the whole function."""
        for inner, outer in pairwise([node, *self.around(node)]):
            if isinstance(outer, ast.If | ast.IfExp):
                arms: list[list[ast.AST]] = [
                    [*each] if isinstance(each, list) else [each] for each in (outer.body, outer.orelse)
                ]
                if all(self.holders.intersection(arm) for arm in arms):
                    return arms[inner not in arms[0]]
        return [self.function]

    def _place_taken(self) -> int | None:
        parents = [self.parent.get(self.parent[site]) for site in self.sites]
        places = {ast.unparse(each.slice) if isinstance(each, ast.Subscript) else "" for each in parents}
        return int(place) if len(places) == 1 and (place := places.pop()).isdigit() else None

    def _places_compared(self) -> frozenset[object]:
        parts = [each for each in walk(self.choices) if isinstance(each, ast.Attribute | ast.Subscript)]
        named = {
            each.attr if isinstance(each, ast.Attribute) else getattr(each.slice, "value", None)
            for each in parts
            if self.has_a_value(each.value)
        }
        takers = [each.targets[0] for each in self.nodes if isinstance(each, ast.Assign) and each.value in self.holders]
        unpacked = (pair for each in takers if isinstance(each, ast.Tuple) for pair in enumerate(each.elts))
        return frozenset(named | {place for place, each in unpacked if last_name(each) in self._compared()})

    def _works_on_a_value(self, node: ast.BinOp | ast.AugAssign) -> bool:
        parts = (node.left, node.right) if isinstance(node, ast.BinOp) else (node.target, node.value)
        is_text = any(isinstance(getattr(each, "value", None), str) for each in ast.walk(node) if each in parts)
        return not is_text and any(self.has_a_value(each) and last_name(each) not in self.window for each in parts)

    def _hands_values_on(self) -> bool:
        """To a function that may change them. Or each player has its own, as in `values[player]`."""
        calls = [each for each in self.nodes if isinstance(each, ast.Call) and each.func not in self.sites]
        used = [each for each in calls if not isinstance(self.parent[each], ast.Expr) and _may_change_values(each)]
        compared = self._compared() & self.values
        given = [argument for each in used for argument in each.args]
        places = {last_name(each.slice) for each in walk(self.choices) if isinstance(each, ast.Subscript)}
        is_handed_on = any(self._mentions(each, compared) for each in given)
        return self.loops and (is_handed_on or bool(places & set(self.parameters)))

    def _compared(self) -> set[str]:
        return _names_in(self.choices) - self.bounds

    def _has_own_values(self) -> bool:
        """An estimate competes with the answers, as in a quiescence search."""
        if self._skips_the_call_for_some():
            return True
        compared = self._compared() & self.values
        for target, value in self.assignments:
            is_own = last_name(target) in compared and not self.has_a_value(value) and self._leads_to_the_search(target)
            if is_own and any(isinstance(each, ast.Call) and _may_estimate(each) for each in ast.walk(value)):
                return True
        return False

    def _leads_to_the_search(self, node: ast.AST) -> bool:
        """False in a branch that returns, or that is taken in place of the search."""
        for inner, outer in pairwise([node, *self.around(node)]):
            if isinstance(outer, ast.If):
                branch = outer.body if inner in outer.body else outer.orelse
                is_instead = outer in self.holders and not self.loops_around(outer)
                if branch and self.holders.isdisjoint(branch) and (is_instead or isinstance(branch[-1], ast.Return)):
                    return False
        return True

    def _draws_lots(self, first_line: int) -> bool:
        """A pick among the best moves is none, and nor is one for when there is no move."""
        lists = {_base(target) for target, _ in self.assignments if self.loops_around(target)} | self.values
        for test in [each for each in self.nodes if isinstance(each, ast.If | ast.IfExp)]:
            picks = [each for each in ast.walk(test) if isinstance(each, ast.Call) and _is_a_random_pick(each)]
            later = [each for each in picks if each.lineno >= first_line and lists.isdisjoint(_names_in(each.args))]
            if later and test not in self.holders and not ast.unparse(test.test).endswith("None"):
                return True
        return bool(names_called([self.function]) & _LOTS)

    def _is_selective(self, tests: list[ast.expr]) -> bool:
        loops = [each.iter for each in self.nodes if isinstance(each, ast.For) and each in self.holders]
        takes_the_first = any(isinstance(each, ast.Slice) and each.upper for each in walk(loops))
        has_another_reason = any(self.has_a_bound(test) and self._reason(test) == "other" for test in tests)
        asks_a_clock = names_called(each.test for each in self.nodes if isinstance(each, ast.If)) & _CLOCKS
        is_timed = bool(asks_a_clock) or any(_CLOCK.search(last_name(each)) for each in walk(tests))
        return takes_the_first or has_another_reason or is_timed

    def _has_own_bounds(self, sums: list[ast.BinOp | ast.AugAssign]) -> bool:
        shifts = [each for each in sums if isinstance(each, ast.BinOp) and isinstance(each.op, ast.Add | ast.Sub)]
        if any(self.has_a_bound(each) and each not in self.holders for each in shifts):
            return True
        joined = [each for each in self.nodes if isinstance(each, ast.BoolOp) and self.has_a_bound(each)]
        around = [each.test for each in self.nodes if isinstance(each, ast.If) and self.has_a_bound(each)]
        switches = [*(part for each in joined for part in each.values), *around]
        if any(_SWITCH.search(last_name(each)) for each in switches):
            return True  # its pruning has a switch
        early = [target for target, _ in self.assignments if not self.loops_around(target)]
        if any(last_name(target) in self.window for target in early):
            return True
        return bool(self._values_in_place())

    def _skips_the_call_for_some(self) -> bool:
        """As in `if wins: score = 100`, with the search under `else`."""
        tests = [each for each in self.nodes if isinstance(each, ast.If) and each in self.holders]
        arms = [arm for each in tests for arm in (each.body, each.orelse) if self.holders.isdisjoint(arm)]
        return any(target in list(walk(arm)) for target in self._values_in_place() for arm in arms)

    def _values_in_place(self) -> list[ast.expr]:
        answers = {_base(target) for target, value in self.assignments if value in self.holders and not _picks(value)}
        in_place = (target for target, value in self.assignments if not self.has_a_value(value))
        return [target for target in in_place if _base(target) in answers - {"_"} and self.loops_around(target)]

    def _remembers(self) -> bool:
        decorators = {last_name(each) for each in walk(getattr(self.function, "decorator_list", []))}
        if any(re.search("cache|memo", name, re.I) for name in decorators):
            return True
        local = {target.id for target, _ in self.assignments if isinstance(target, ast.Name)}
        stores = [target for target, value in self.assignments if self.has_a_value(value)]
        if any(not isinstance(each, ast.Name) and _base(each) not in local for each in stores):
            return True
        calls = [each.value for each in self.nodes if isinstance(each, ast.Expr) and isinstance(each.value, ast.Call)]
        kept = [each for each in calls if last_name(each.func) not in (*_HARMLESS, "append", "add", "extend")]
        return any(self.has_a_value(given) for each in kept for given in each.args)

    def _reads_a_bound_outside_the_loop(self) -> bool:
        names = [each for each in self.nodes if isinstance(each, ast.Name) and not self.loops_around(each)]
        return any(each.id in self.bounds for each in names)

    def _keeps_an_item(self) -> bool:
        items = {name for site in self.sites for name in self.items_at(site)}
        kept = [getattr(value, "elts", [value]) for target, value in self.assignments if self.loops_around(target)]
        return any(last_name(each) in items for parts in kept for each in parts)

    def _starts_at_zero(self) -> bool:
        names = self.values | self._compared()
        zeros = [target for target, value in self.assignments if _base(target) in names and _has_a_zero(value)]
        return bool(zeros) and not any(self.loops_around(each) for each in zeros)


def _parameters(function: ast.AST) -> list[ast.arg]:
    given = getattr(function, "args", None)
    return [*given.posonlyargs, *given.args, *given.kwonlyargs] if given else []


def _paired(target: ast.expr, value: ast.expr) -> list[tuple[ast.expr, ast.expr]]:
    if not isinstance(target, ast.Tuple | ast.List):
        return [(target, value)]
    values = value.elts if isinstance(value, ast.Tuple) and len(value.elts) == len(target.elts) else None
    return [
        pair for index, each in enumerate(target.elts) for pair in _paired(each, values[index] if values else value)
    ]


def _base(target: ast.expr) -> str:
    """`best`, for `best[2]` and for `self.best`."""
    return _base(target.value) if isinstance(target, ast.Subscript) else last_name(target) or "?"


def _stored(target: ast.expr) -> list[str]:
    return [each.id for each in ast.walk(target) if isinstance(each, ast.Name) and each.id != "_"]


def _picks(node: ast.AST) -> bool:
    """`max(...)`, and `(max if maximizing else min)(...)`."""
    if not isinstance(node, ast.Call):
        return False
    return _names_a_pick(node.func) or any(each.arg == "key" for each in node.keywords)


def _names_a_pick(node: ast.expr) -> bool:
    return last_name(node.body if isinstance(node, ast.IfExp) else node) in _PICKS


def _compares_with_a_number(test: ast.expr) -> bool:
    """`alpha == 1` asks for a win, and not for the other player's bound."""
    return isinstance(test, ast.Compare) and bool(re.fullmatch(r"-?[1-9]\d*", ast.unparse(test.comparators[-1])))


def _alternatives(test: ast.expr) -> list[ast.expr]:
    return test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or) else [test]


def _names_in(nodes: list[ast.expr]) -> set[str]:
    return set(map(last_name, walk(nodes)))


def _is_a_random_pick(call: ast.Call) -> bool:
    return last_name(call.func) in _RANDOM_PICKS


def _may_change_values(call: ast.Call) -> bool:
    """A class, with its capital letter, only holds them."""
    name = last_name(call.func)
    return not (_picks(call) or name in _KEEPS_VALUES or name[:1].isupper())


def _may_estimate(call: ast.Call) -> bool:
    return _may_change_values(call) or last_name(call.func) in ("len", "sum")


def _asks_for_none(node: ast.Compare) -> bool:
    return isinstance(node.ops[0], ast.Is | ast.IsNot | ast.In | ast.NotIn) or ast.unparse(node).endswith("None")


def _is_a_test(node: ast.AST) -> bool:
    return isinstance(node, ast.Compare) or (isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not))


def _is_the_depth(name: str, sums: list[ast.BinOp | ast.AugAssign], parameters: tuple[str, ...]) -> bool:
    """Beside `depth` there may be a `max_depth`, which is never counted up or down."""
    is_counted = any(last_name(each.left if isinstance(each, ast.BinOp) else each.target) == name for each in sums)
    return bool(NAMES_A_DEPTH.fullmatch(name)) and (
        is_counted or sum(bool(NAMES_A_DEPTH.fullmatch(n)) for n in parameters) == 1
    )


def _may_only_negate(node: ast.BinOp | ast.AugAssign) -> bool:
    """As `colour * value` and `value * -1` do."""
    numbers = [each.value for each in ast.iter_child_nodes(node) if isinstance(each, ast.Constant)]
    return isinstance(node.op, ast.Mult) and not numbers


def _has_a_zero(value: ast.expr) -> bool:
    if isinstance(value, ast.IfExp):
        return _has_a_zero(value.body) or _has_a_zero(value.orelse)
    if isinstance(value, ast.List | ast.Tuple | ast.Dict):
        return any(map(_has_a_zero, value.values if isinstance(value, ast.Dict) else value.elts))
    return isinstance(value, ast.Constant) and value.value == 0 and value.value is not False


def _counts(loop: ast.While) -> bool:
    counters = {ast.unparse(each.target) for each in loop.body if isinstance(each, ast.AugAssign)}
    is_an_index = isinstance(loop.test, ast.Compare) and re.fullmatch(r"[ijkxy]|row|col", ast.unparse(loop.test.left))
    return bool(is_an_index and is_an_index[0] in counters)

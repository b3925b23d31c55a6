"""What lies behind a crash: the call that gave a value of the wrong type, or a slip that no input could get past."""

import ast
import dis
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from minimax_viz.core.words import listed
from minimax_viz.students.debugging.functions import Flow, own_nodes
from minimax_viz.students.debugging.reading import Failure
from minimax_viz.students.debugging.versions import Versions
from minimax_viz.students.isolation import profiled
from minimax_viz.students.loading.outline import last_name, walk

_LONGEST_VALUE = 40  # characters
_SHOWN_AS_THEY_ARE = (type(None), bool, int, float, str)
_KINDS = {int: "number", float: "number", tuple: "sequence", list: "sequence"}
_USES_A_METHOD = re.compile(r"raised (Type|Attribute)Error: .*'(builtin_function_or_)?method'")
_WRONG_ARGUMENTS = re.compile(r"raised TypeError: ([\w.<>]+)\(\) (missing \d|takes |got an unexpected|got multiple)")


class _Answer(NamedTuple):
    name: str
    file: str
    line: int
    result: object


class Origin(NamedTuple):
    before: str = ""  # what happened before the crash, which blames nothing
    cause: str = ""  # if no edit is needed to show it
    place: tuple[str, int] | None = None  # of the cause, if that is not the line which raised


def origin_of(failure: Failure, replay: Callable[[], object], versions: Versions) -> Origin:
    crashed = versions.function_at(failure.file, failure.line)
    if cause := failure.cause or (crashed and _slip_on_the_line(failure, versions)):
        return Origin(cause=cause)
    if crashed and failure.text.startswith("raised UnboundLocalError"):
        return Origin(_where_it_is_set(failure, crashed))
    if crashed and re.match("raised (Type|Attribute)Error", failure.text):
        return _from_the_answers(failure, _answers_to(crashed, failure.line, replay, versions), versions)
    return Origin()


def _slip_on_the_line(failure: Failure, versions: Versions) -> str:
    """The line would fail whatever it was given."""
    if (name := _quoted_in(failure, "NameError: name")) and not _may_be_global(name, failure.file, versions):
        if name in sys.stdlib_module_names:
            return f"This line uses the module `{name}`, which its file never imports."
        return f"This line uses `{name}`, which is defined nowhere that it can see."
    if name := _quoted_in(failure, "AttributeError: '\\w+' object has no attribute"):
        is_its_own = f"self.{name}" in versions.sources[failure.file].split("\n")[failure.line - 1]
        if is_its_own and name not in _names_given(walk(versions.trees.values())):
            return f"This line uses `self.{name}`, which nothing in the program defines."
    if _USES_A_METHOD.search(failure.text) and len(idle := _uncalled_methods(failure, versions)) == 1:
        return f"This line names the method `{idle[0]}` and does not call it."
    if call := _WRONG_ARGUMENTS.match(failure.text):
        *owner, name = call[1].split(".")
        classes = versions.graph.class_of
        callees = [each for each in versions.graph.functions if each.name == name]
        callees = [each for each in callees if each not in classes or classes[each].name in owner]
        if len(callees) == 1:
            return f"This call and `{name}`, at line {callees[0].lineno}, disagree about its arguments."
    return ""


def _uncalled_methods(failure: Failure, versions: Versions) -> list[str]:
    methods = {*dir(dict), *dir(list), *(each.name for each in versions.graph.functions)}
    nodes = [each for each in ast.walk(versions.trees[failure.file]) if getattr(each, "lineno", 0) == failure.line]
    called = {each.func for each in nodes if isinstance(each, ast.Call)}
    named = (each for each in nodes if isinstance(each, ast.Attribute) and each.attr in methods)
    return [ast.unparse(each) for each in named if each not in called]


def _quoted_in(failure: Failure, error: str) -> str:
    found = re.match(rf"raised {error} '(\w+)'", failure.text)
    return found[1] if found else ""


def _may_be_global(name: str, file: str, versions: Versions) -> bool:
    """Then the line that sets it may be one that we left out, or in a module that we stand in for."""
    nodes = walk(versions.trees.values())
    own = {Path(each).stem for each in versions.sources}
    stars = [each.module or "" for each in nodes if isinstance(each, ast.ImportFrom) and each.names[0].name == "*"]
    if name in versions.graph.declared_global or any(module.rpartition(".")[2] not in own for module in stars):
        return True
    trees = versions.trees.values() if stars else [versions.trees[file]]
    outside = [each for tree in trees for each in (tree, *own_nodes(tree))]
    return name in _names_given(child for each in outside for child in ast.iter_child_nodes(each))


def _names_given(nodes: Iterable[ast.AST]) -> set[str]:
    """By an assignment, a definition or an import."""
    names = set()
    for node in nodes:
        if isinstance(getattr(node, "ctx", None), ast.Store):
            names.add(last_name(node))
        names.add((getattr(node, "asname", "") or getattr(node, "name", "") or "").partition(".")[0])
    return names


def _where_it_is_set(failure: Failure, crashed: ast.FunctionDef) -> str:
    name = _quoted_in(failure, "UnboundLocalError: .* variable")
    lines = sorted({target.lineno for target, _ in Flow(crashed, ()).assignments if ast.unparse(target) == name})
    places = f"line{'s' * (len(lines) > 1)} {listed(map(str, lines))}"
    return f"`{name}` gets a value only at {places}, which that call had not reached." if lines else ""


def _answers_to(crashed: ast.FunctionDef, line: int, replay: Callable[[], object], versions: Versions) -> list[_Answer]:
    """Of the calls that feed this line, in their order."""
    givers, answers = _calls_that_feed(crashed, line), list[_Answer]()

    def listen(frame: FrameType, event: str, result: object) -> None:
        code = frame.f_code
        is_for_it = event == "return" and code.co_name in givers and _caller(frame, versions) == crashed.name
        if is_for_it and code.co_filename in versions.sources and _has_returned(frame):
            answers.append(_Answer(code.co_name, code.co_filename, frame.f_lineno, result))

    with profiled(listen):
        replay()
    return answers


def _from_the_answers(failure: Failure, answers: list[_Answer], versions: Versions) -> Origin:
    """The fault may lie with the function or with its caller, unless the function gives no answer, or two kinds."""
    types = set(re.findall(r"\b(NoneType|bool|int|float|str|tuple|list|dict)\b", failure.text))
    latest = {each.name: each for each in answers}.values()
    for last in (each for each in latest if type(each.result).__name__ in types):
        if origin := _of_two_kinds(last, answers, failure, versions):
            return origin
    types = (types - {"int", "float"}) or types  # a number is seldom the odd one of two
    fitting = [each for each in latest if type(each.result).__name__ in types]
    if len(fitting) != 1:
        return Origin()
    [(name, file, line, result)] = fitting
    giver = versions.function_at(file, line)
    if giver and not any(isinstance(each, ast.Return) and each.value for each in own_nodes(giver)):
        cause = f"`{name}` never returns a result, but line {failure.line} of {Path(failure.file).name} uses one."
        return Origin(cause=cause, place=(file, giver.lineno))
    if giver and not any(isinstance(each, ast.Return) and _holds(each, line) for each in ast.walk(giver)):
        return Origin(f"Before that, `{name}` had reached its end with no `return`, and so given None.")
    is_short = type(result) in _SHOWN_AS_THEY_ARE and len(repr(result)) <= _LONGEST_VALUE
    value = repr(result) if is_short else f"a {type(result).__name__}"
    return Origin(f"Before that, `{name}` had returned {value} at its line {line}.")


def _of_two_kinds(last: _Answer, answers: list[_Answer], failure: Failure, versions: Versions) -> Origin | None:
    """The function gives a number at one time, and a sequence at another."""
    kinds = {_KINDS.get(type(each.result)): each for each in answers if each.name == last.name}
    number, sequence = kinds.get("number"), kinds.get("sequence")
    if not number or not sequence or type(last.result) not in _KINDS:
        return None
    other = f"a {type(sequence.result).__name__}"
    both = f"a number at line {number.line} and {other} at line {sequence.line}"
    if number.line == sequence.line:
        both = f"sometimes a number and sometimes {other}"
    if versions.function_at(last.file, last.line) in versions.graph.searches:
        return Origin(cause=f"`{last.name}` returns {both}. This line can use only one of the two.")
    cause = f"`{last.name}` returns {both}. Its caller can use only one of the two, at line {failure.line}."
    return Origin(cause=cause, place=(last.file, last.line))


def fails_on_any_input(failure: Failure, replay: Callable[[], object], versions: Versions) -> bool:
    """Its cause lies in their code, whatever the first call was given."""
    has_a_cause = not failure.cause and origin_of(failure, replay, versions).cause
    return bool(has_a_cause) and not _may_ask_a_wrong_object(failure, versions)


def _may_ask_a_wrong_object(failure: Failure, versions: Versions) -> bool:
    """In `board.moves()`, which function is called depends on what it was given."""
    call, line = _WRONG_ARGUMENTS.match(failure.text), versions.sources[failure.file].split("\n")[failure.line - 1]
    return bool(call and re.search(rf"(?<!\bself)\.{call[1].rpartition('.')[2]}\(", line))


def _holds(node: ast.stmt, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or 0)


def _calls_that_feed(function: ast.FunctionDef, line: int) -> set[str]:
    """Those on the line, and those whose result is given to a variable that it reads."""
    flow = Flow(function, ())
    on_it = [each for each in flow.nodes if getattr(each, "lineno", 0) == line]
    read = {each.id for each in on_it if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)}
    given = [value for target, value in flow.assignments if ast.unparse(target) in read]
    return _called([*on_it, *(each.elt if isinstance(each, ast.ListComp) else each for each in given)])


def _called(nodes: Iterable[ast.AST]) -> set[str]:
    return {last_name(each.func) for each in nodes if isinstance(each, ast.Call)}


def _caller(frame: FrameType, versions: Versions) -> str:
    """The recorder's own frames stand between theirs, and so may a comprehension's."""
    above = frame.f_back
    while above and (above.f_code.co_filename not in versions.sources or above.f_code.co_name.startswith("<")):
        above = above.f_back
    return above.f_code.co_name if above else ""


def _has_returned(frame: FrameType) -> bool:
    """A frame that an exception leaves is reported as returning None."""
    return dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN_")

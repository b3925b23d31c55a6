"""Play a program's own game from its start, again and again, in this process."""

import ast
import builtins
import contextlib
import getpass
import importlib.abc
import importlib.machinery
import importlib.util
import io
import math
import multiprocessing
import os
import random
import re
import subprocess
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from functools import cache
from pathlib import Path
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from minimax_viz.students.loading import Program
from minimax_viz.students.loading.outline import names_in, walk
from minimax_viz.students.loading.stand_ins import StandIn, builtins_for, open_without_writing
from minimax_viz.students.own_game import command_lines
from minimax_viz.students.own_game.console import Console
from minimax_viz.students.own_game.desktop import Desktop
from minimax_viz.students.own_game.habits import ANSWERS, Habits, Stuck
from minimax_viz.students.own_game.screen import Screen
from minimax_viz.students.own_game.scripts import Scripts
from minimax_viz.students.own_game.shapes import nothing
from minimax_viz.students.own_game.workers import Executor, Pool

NO_GAME = "has no game"
_MISREAD = re.compile(r"raised ValueError: (invalid literal|could not convert|.* to unpack)")
_NAMES_A_GAME = re.compile(r"main(_.*)?|(play|start|run)_?game", re.I)
_TRIES_OF_A_LENGTH = 10  # command lines, before one more argument is added

ConsoleMaker = Callable[[Habits], Console]


class Enough(BaseException):
    """Raised from inside their search, to end a game."""


def scripts_of(program: Program) -> dict[str, str]:
    """The source of each file that its game may run, by its file name."""
    return Scripts(program).sources


class Person:
    def __init__(
        self,
        program: Program,
        code_of: Callable[[str], CodeType],
        searches: Callable[[], int],
        console: ConsoleMaker = Console,
    ) -> None:
        """`code_of` compiles a file, with each bare `except:` narrowed. `searches` counts the searches started."""
        scripts = Scripts(program)
        self._sources, self._code_of = scripts.sources, code_of
        self._console, self._searches = console, searches
        self._setbacks = dict.fromkeys(scripts.starts, 0)
        self._habits = Habits(scripts.sources, searches)
        self._games: dict[str, int] = {}  # the scripts that have shown a game, with their number of arguments
        self._failure = NO_GAME
        self.crash: tuple[FrameType, int] | None = None  # the frame and the line of the last one
        self._packages = _packages_of(program, scripts.sources)
        trees = list(map(scripts.tree_of, scripts.sources))
        self._names = names_in(trees) | {each.name for each in walk(trees) if isinstance(each, ast.alias)}
        self._unbound = _unbound_in(trees)
        self._choices_for = cache(lambda script: command_lines.choices_by_place(scripts.tree_of(script), trees))
        self._options_for = cache(lambda script: command_lines.options_for(scripts.tree_of(script)))
        self._uses_numpy = "numpy" in "".join(scripts.sources.values()) and bool(importlib.util.find_spec("numpy"))

    def play(self) -> str:
        """Plays one game. Returns how it ended, in words that follow "it", or "" if `Enough` ended it."""
        habits = self._habits
        while self._setbacks:
            script = min(self._setbacks, key=self._setbacks.__getitem__)
            reads_arguments = command_lines.reads_arguments(self._sources[script])
            places = len(self._choices_for(script)) if reads_arguments else 0
            for attempt in range(1 + places * _TRIES_OF_A_LENGTH):
                # As few arguments as it takes: it may not check those that are optional.
                count = self._games.get(script, math.ceil(attempt / _TRIES_OF_A_LENGTH))
                ending, was_asked = self._run(script, count)
                if was_asked or habits.moves or not ending or (script in self._games and not reads_arguments):
                    self._setbacks[script] += not (was_asked and habits.moves)
                    # An optional argument, such as a depth, may be what makes it search.
                    wants_more = not self._searches() and count < places and self._setbacks[script] % 3 == 2
                    self._games[script] = count + wants_more
                    return ending
                if ending != "ended" and self._failure == NO_GAME:
                    self._failure = ending
            del self._setbacks[script]
        return self._failure

    def leave(self) -> None:
        """Its functions may still be called. Their pauses do nothing, and a question ends the call."""
        self._habits.has_left = True

    def _run(self, script: str, argument_count: int) -> tuple[str, bool]:
        habits = self._habits
        habits.begin()
        console = self._console(habits)
        arguments = self._options_for(script) + (self._arguments(script, argument_count) if argument_count else [])
        acts_before = habits.acts
        modules = _Modules(self._sources, self._packages, self._code_of, self._builtins(console))
        with self._seeded(habits.seed), _surroundings(script, arguments, console, habits), modules.afresh() as main:
            try:
                main.__file__ = script
                modules.exec_module(main)
                if not habits.moves and habits.acts == acts_before:
                    _start_by_name(main)
                ending = "ended"
            except SystemExit:
                ending = "ended"
            except Enough:
                ending = ""
            except Stuck as stuck:
                ending = str(stuck)
            except Exception as error:
                ending = self._described(error)
        habits.end(was_misread=bool(_MISREAD.match(ending)))
        return ending, habits.acts > acts_before

    def _arguments(self, script: str, count: int) -> list[str]:
        habits, choices = self._habits, self._choices_for(script)[:count]
        habits.act(script, ANSWERS, "")
        return [habits.choose((script, place), dict.fromkeys(words, 1)) for place, words in enumerate(choices)]

    def _described(self, error: Exception) -> str:
        steps = [each for each in traceback.walk_tb(error.__traceback__) if each[0].f_code.co_filename in self._sources]
        where = f" ({Path(steps[-1][0].f_code.co_filename).name}, line {steps[-1][1]})" if steps else ""
        self.crash = steps[-1] if steps else None
        return f"raised {type(error).__name__}: {str(error)[:120]}".removesuffix(": ") + where

    def _builtins(self, console: Console) -> dict[str, Any]:
        names = builtins_for(self._unbound)
        usual = names["__import__"]
        windows: dict[str, ModuleType] = {}

        def import_module(
            name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
        ) -> Any:
            package = "" if level else name.partition(".")[0].replace("customtkinter", "tkinter")
            if package == "PIL":  # its pictures may not have been handed in
                return StandIn()
            if package not in ("pygame", "tkinter"):
                return time if package == "time" else usual(name, globals, locals, fromlist, level)
            if package == "pygame" and package not in windows:
                windows.update(Screen(self._habits, self._names).modules())
            elif package not in windows:
                windows[package] = Desktop(self._habits, console).module()
            module = windows.get(name if fromlist else package, windows[package])
            public = {*vars(module), *(each for each in self._unbound if each[0].isupper())}
            vars(module)["__all__"] = sorted(each for each in public - set(globals or ()) if each[0] != "_")
            return module

        return names | {"__import__": import_module, "input": console.input, "open": open_without_writing}

    @contextlib.contextmanager
    def _seeded(self, seed: int) -> Iterator[None]:
        with contextlib.ExitStack() as undo:
            undo.callback(random.setstate, random.getstate())
            random.seed(seed)
            if self._uses_numpy:
                draws = importlib.import_module("numpy.random")
                undo.callback(draws.set_state, draws.get_state())
                draws.seed(seed)
            yield


def _start_by_name(main: ModuleType) -> None:
    """Many a file defines its game, and leaves the call to a prompt or a comment."""
    for name, function in list(vars(main).items()):
        is_its_own = isinstance(function, FunctionType) and function.__globals__ is vars(main)
        if is_its_own and _NAMES_A_GAME.fullmatch(name) and not function.__code__.co_argcount:
            function()
            return


def _packages_of(program: Program, sources: dict[str, str]) -> set[str]:
    """The names under which its own files may be imported."""
    root = Path(os.path.commonpath([os.path.dirname(each) for each in sources]))
    parts = {part for each in sources for part in Path(each).relative_to(root).with_suffix("").parts}
    loaded = {module.__name__.partition(".")[0] for module in program.modules}
    return (parts - sys.stdlib_module_names - {"minimax_viz", "numpy"}) | loaded | {"__main__"}


def nobody_there(program: Program) -> contextlib.AbstractContextManager[None]:
    """The surroundings of a game, for calls that are made outside one."""
    habits = Habits((), int)
    habits.has_left = True
    return _surroundings(str(program.path), [], Console(habits), habits)


def _unbound_in(trees: list[ast.Module]) -> set[str]:
    """The names that only a `from ... import *` can have brought."""
    bound = names_in(trees, ast.Store) | set(vars(builtins))
    for node in walk(trees):
        bound |= {getattr(node, field, "") for field in ("name", "asname", "arg")}
    return {each.id for each in walk(trees) if isinstance(each, ast.Name)} - bound


@contextlib.contextmanager
def _surroundings(script: str, arguments: list[str], console: Console, habits: Habits) -> Iterator[None]:
    """Nothing waits, prints, starts a process or writes a file."""
    folder, limit, set_limit = os.path.dirname(script), sys.getrecursionlimit(), sys.setrecursionlimit
    changes: dict[object, dict[str, object]] = {
        sys: {
            **dict.fromkeys(("stdin", "stdout", "stderr"), console),
            "argv": [script, *arguments],
            "path": [folder, *sys.path],
            "dont_write_bytecode": True,
            "setrecursionlimit": lambda wanted: set_limit(max(limit, wanted)),  # our own calls are on the stack too
        },
        builtins: {"open": open_without_writing},
        io: {"open": open_without_writing},
        os: dict.fromkeys(("system", "remove", "unlink", "rename", "replace", "mkdir", "rmdir"), habits.wait)
        | {"_exit": sys.exit},
        subprocess: dict.fromkeys(("run", "call", "Popen"), StandIn),
        time: {"sleep": habits.wait},
        random: {"seed": nothing},
        getpass: {"getpass": console.input},
        multiprocessing: {"Pool": Pool},
        futures: dict.fromkeys(("ProcessPoolExecutor", "ThreadPoolExecutor"), Executor),
        threading.Thread: {"start": lambda thread: thread.run(), "join": nothing},
        threading.Timer: {"run": lambda timer: timer.function(*timer.args, **timer.kwargs)},
    }
    with contextlib.ExitStack() as undo, contextlib.chdir(folder), warnings.catch_warnings(action="ignore"):
        undo.callback(set_limit, limit)
        for owner, names in changes.items():
            for name, value in names.items():
                undo.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, value)
        yield


class _Modules(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Makes the program's own modules anew for one game."""

    def __init__(
        self, sources: dict[str, str], packages: set[str], code_of: Callable[[str], CodeType], names: dict[str, Any]
    ) -> None:
        self._sources, self._packages, self._code_of, self._builtins = sources, packages, code_of, names

    def _take_out(self) -> dict[str, ModuleType]:
        theirs = [name for name in sys.modules if name.partition(".")[0] in self._packages]
        return {name: sys.modules.pop(name) for name in theirs}

    @contextlib.contextmanager
    def afresh(self) -> Iterator[ModuleType]:
        """Gives the empty main module."""
        before = self._take_out()
        sys.modules["__main__"] = ModuleType("__main__")
        sys.meta_path.insert(0, self)
        try:
            yield sys.modules["__main__"]
        finally:
            sys.meta_path.remove(self)
            self._take_out()
            sys.modules.update(before)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        find = importlib.machinery.PathFinder.find_spec
        spec = find(name, path or sys.path[:1]) or find(name, path)  # beside the script, `Player` is a folder
        folders = tuple(os.path.realpath(each) + os.sep for each in (spec and spec.submodule_search_locations) or ())
        if spec and not spec.origin and any(each.startswith(folders) for each in self._sources):
            return spec
        if not spec or not spec.origin or os.path.realpath(spec.origin) not in self._sources:
            return None
        self._packages.add(name.partition(".")[0])
        spec.loader, spec.origin = self, os.path.realpath(spec.origin)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        exec(self._code_of(str(module.__file__)), vars(module))

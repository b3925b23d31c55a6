"""Harmless stand-ins for windows, sounds, pauses and modules that are not installed."""

import builtins
import os
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NoReturn

from minimax_viz.core.errors import InputError

# Stood in for even where they are installed: they would open a window or take over the terminal.
_WINDOWS = {
    *("pygame", "tkinter", "Tkinter", "customtkinter", "ttkbootstrap", "turtle", "pyglet", "arcade", "kivy", "wx"),
    *("PyQt5", "PyQt6", "PySide2", "PySide6", "PySimpleGUI", "guizero", "easygui", "curses", "matplotlib"),
    *("pygame_menu", "pygame_gui", "pygame_widgets", "pgzrun"),
    *("winsound", "playsound", "pyttsx3", "webbrowser", "ipywidgets", "streamlit", "pyautogui", "keyboard"),
}
# Stood in for only where they are missing.
_DECORATION = {
    *("colorama", "termcolor", "rich", "pyfiglet", "art", "tabulate", "prettytable", "IPython", "PIL", "emoji"),
    *("msvcrt", "termios", "tty", "graphics", "simplegui", "replit", "google", "seaborn", "flask", "cv2", "dotenv"),
}
IN_AN_ERROR = "StandIn|Missing"  # an error that names one of these is our doing
_open = open
LONGEST_PAUSE = 5  # seconds; a longer sleep is not there for show


class StandIn:
    """Accepts whatever is done with it, and does nothing."""

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return Button if name in ("Button", "CTkButton") else StandIn()

    def __call__(self, *_: object, **__: object) -> Any:
        return StandIn()

    __getitem__ = __setitem__ = __enter__ = __neg__ = __or__ = __call__
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __floordiv__ = __call__

    def __exit__(self, *_: object) -> None:
        pass

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __str__(self) -> str:
        return ""

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (type("Window", (StandIn,), {}),)  # for `class App(tk.Tk)`


class Button(StandIn):
    """Remembers its text, since that is some programs' only board."""

    def __init__(self, *_: object, text: object = "", **__: object) -> None:
        self.first_text = self.text = text

    def configure(self, *_: object, **options: object) -> None:
        self.text = options.get("text", self.text)

    def __getitem__(self, option: object) -> Any:  # type: ignore[override]
        return self.text if option == "text" else StandIn()

    def __setitem__(self, option: str, value: object) -> None:  # type: ignore[override]
        self.configure(**{option: value})

    config, cget = configure, __getitem__


class Missing:
    """A module that is not installed. Importing it is harmless, but nothing that uses it can be judged."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> "Missing":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __mro_entries__(self, _: object) -> tuple[type, ...]:
        return ()  # a class that is derived from one of its classes has only its own methods

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise InputError(f"The program needs the module {self._name}. Install it, or put its file beside the program.")


class _Compiler(StandIn):
    """Numba only makes a function quicker, so the function itself will do."""

    def njit(self, function: object = None, **_: object) -> object:
        return function if isinstance(function, FunctionType) else self.njit

    jit = njit
    prange = range


def has_a_stand_in(package: str) -> bool:
    return package in _WINDOWS or package in _DECORATION


def builtins_for(unbound_names: set[str]) -> dict[str, Any]:
    """The built-in names of one module. `from tkinter import *` is taken to bring the names that nothing else binds."""

    def import_module(
        name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> Any:
        package = name.partition(".")[0]
        if level and name and not (globals or {}).get("__package__"):
            level = 0  # one file of a package, run by itself
        stand_in: Any = StandIn()
        if package not in _WINDOWS or level:
            try:
                return _without_pauses(builtins.__import__(name, globals, locals, fromlist, level))
            except ModuleNotFoundError:
                stand_in = stand_in if package in _DECORATION else _Compiler() if package == "numba" else Missing(name)
        stand_in.__all__ = sorted(unbound_names)
        return stand_in

    # The usual exit() also closes standard input.
    return {**vars(builtins), "__import__": import_module, "exit": sys.exit, "quit": sys.exit}


def open_without_writing(file: str | Path, mode: str = "r", *given: Any, **named: Any) -> Any:
    """Hundreds of our games must not end up in its table of scores."""
    return _open(os.devnull if set(mode) & set("wax+") else file, mode.replace("x", "w"), *given, **named)


def _without_pauses(module: ModuleType) -> ModuleType:
    if module is not time and module is not os:
        return module
    copy = ModuleType(module.__name__)
    vars(copy).update(vars(module), **({"sleep": _sleep} if module is time else {"system": _system}))
    return copy


def _sleep(seconds: float) -> None:
    if seconds > LONGEST_PAUSE:
        time.sleep(seconds)


def _system(command: str) -> int:
    return 0  # scripts use it to clear the screen

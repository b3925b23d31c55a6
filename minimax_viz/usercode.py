"""Load a function from a user's Python file, and point at their line when it fails."""

import linecache
import sys
import traceback
from pathlib import Path
from types import ModuleType

from minimax_viz.errors import InputError
from minimax_viz.files import read_text


def split_reference(reference: str) -> tuple[Path, str]:
    """`bot.py:choose` as a path and a name; the name may be empty."""
    path, colon, name = reference.rpartition(":")
    if colon and all(part.isidentifier() for part in name.split(".")) and not name.endswith(".py"):
        return Path(path), name
    return Path(reference), ""


def run_file(path: Path) -> ModuleType:
    """Run the file as `import` would, so that its `if __name__ == "__main__"` part stays idle."""
    source = read_text(path)
    filename = str(path.resolve())
    module = ModuleType(f"user_{path.stem}")
    module.__file__ = filename
    sys.modules[module.__name__] = module
    sys.path.insert(0, str(path.resolve().parent))  # it may import its neighbours
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    exec(compile(source, filename, "exec", dont_inherit=True), module.__dict__)
    return module


def look_up(module: ModuleType, name: str, path: Path) -> object:
    if not hasattr(module, name):
        offered = ", ".join(defined_in(module)) or "no function"
        raise InputError(f"{path} has no {name}. It defines {offered}; name one as {path}:NAME.")
    return getattr(module, name)


def defined_in(module: ModuleType) -> list[str]:
    """The functions and classes that the file itself defines."""
    return [
        name
        for name, item in vars(module).items()
        if callable(item) and getattr(item, "__module__", None) == module.__name__
    ]


def failing_line(error: BaseException, path: Path) -> str:
    """`bot.py, line 7: return board[9]`: the last line of the user's own code that ran."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f"{Path(error.filename).name}, line {error.lineno}: {(error.text or '').strip()}"
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).parent == path.resolve().parent
    ]
    if not frames:
        return path.name
    return f"{Path(frames[-1].filename).name}, line {frames[-1].lineno}: {frames[-1].line}"

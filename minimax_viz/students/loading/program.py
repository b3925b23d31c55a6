"""A script, a folder or a notebook, loaded."""

import ast
import contextlib
import importlib.abc
import importlib.machinery
import linecache
import re
import sys
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType, ModuleType

from minimax_viz.core.errors import InputError
from minimax_viz.core.sources import read_text
from minimax_viz.students.loading.languages import refuse_other_languages
from minimax_viz.students.loading.notebooks import script_of
from minimax_viz.students.loading.outline import Outline, every, names_called, walk
from minimax_viz.students.loading.top_level import TopLevel, parsed

MAX_FILES = 40
_NOT_THE_PROGRAM = re.compile(
    r"\..*|__(?!main__).*|tests?([_.].*)?|.*_test\.py|setup\.py|conftest\.py|v?env|site-packages"
)

# Entered around each run of their code. It captures the output, and turns any failure into a PlayerFailed.
Guard = Callable[[], contextlib.AbstractContextManager[object]]


@dataclass
class Program:
    path: Path  # resolved; a file in the program's folder, even if the folder itself was named
    is_folder: bool = False
    modules: list[ModuleType] = field(default_factory=list)  # the file that was named comes first
    sources: dict[str, str] = field(default_factory=dict)  # by the file name that the code objects carry
    outline: Outline = field(default_factory=Outline)
    left_out: list[str] = field(default_factory=list)  # what the statements that were not run would have called
    notes: list[str] = field(default_factory=list)
    top_levels: dict[str, TopLevel] = field(default_factory=dict)
    _finished: list[ModuleType] = field(default_factory=list)

    @property
    def has_its_own_game(self) -> bool:
        """Does it ask a person for moves, or open a window?"""
        return bool(names_called(self.outline.trees.values()) & {"input", "mainloop", "set_mode", "button"})

    @property
    def can_be_played(self) -> bool:
        """Does it wait for the person at input() or in a tkinter window? A pygame window cannot be clicked."""
        called = names_called(self.outline.trees.values())
        return bool(called & {"input", "mainloop"}) and "set_mode" not in called

    def code_of(self, filename: str) -> CodeType:
        """A whole file, with its game. It may be one that was not loaded, such as a script that imports the program."""
        tree = self.outline.trees.get(filename) or parsed(read_text(Path(filename)), filename)
        return compile(tree, filename, "exec", dont_inherit=True)

    def script_for(self, filename: str | None = None) -> str:
        """The file to run for a game that uses this file, or else a search; "" if there is none."""
        files = list(self.top_levels) if self.is_folder else list(self.sources)[:1]
        uses = {file: self._imported_by(file, {file}) for file in files}
        scripts = [file for file in files if self.top_levels[file].game and filename in (None, *uses[file])]

        def merit(script: str) -> tuple[bool, ...]:
            trees = [self.outline.trees[file] for file in uses[script]]
            return (
                self.outline.has_a_search(walk(trees)),
                not any(script in uses[other] for other in scripts if other != script),
                bool(names_called(trees) & {"input", "mainloop"}),
                "__main__" in self.sources[script],
            )

        return max(scripts, key=merit, default="")

    def _imported_by(self, filename: str, found: set[str]) -> set[str]:
        code = [self.outline.trees[filename]]
        names = [each.name for each in every(ast.alias, code)]
        names += [each.module or "" for each in every(ast.ImportFrom, code)]
        for other in self.top_levels:
            if other not in found and any(Path(other).stem in name.split(".") for name in names):
                found.add(other)
                self._imported_by(other, found)
        return found

    def module_of(self, filename: str) -> ModuleType | None:
        """None until the whole file has run."""
        return next((each for each in self.modules if each.__file__ == filename and each in self._finished), None)

    def add_script(self, file: Path) -> None:
        """One that imports the program, and may lie in a folder above it."""
        for finder in (each for each in sys.meta_path if isinstance(each, _Neighbours)):
            finder.look_in(file.parent)
        with warnings.catch_warnings(action="ignore"):
            _load(self, file)

    def run_file(self, path: Path, module: ModuleType) -> None:
        source, filename = read_text(path), str(path.resolve())
        if path.suffix.lower() == ".ipynb":
            source = script_of(source, path)
        module.__file__ = filename
        self.sources[filename] = source
        linecache.cache[filename] = (len(source), None, [f"{line}\n" for line in source.split("\n")], filename)
        try:
            top_level = TopLevel(module, source, filename, self.outline)
        except SyntaxError as error:
            if "Missing parentheses in call to" in error.msg or re.search(r"\b\d+L\b", error.text or ""):
                raise InputError(f"{path.name} is Python 2 (line {error.lineno}). Convert it to Python 3.") from None
            raise
        self.modules.append(module)
        self.top_levels[filename] = top_level
        top_level.run()
        self._finished.append(module)
        self.left_out += names_called(top_level.game)


def load_program(path: Path, guard: Guard = contextlib.nullcontext) -> Program:
    """Only one program is loaded at a time: this forgets the modules of the one before."""
    files = files_in(path) if path.is_dir() else [path]
    program = Program(files[0].resolve(), is_folder=path.is_dir())
    _Neighbours(program).install()
    with guard(), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        errors = []
        for file in files:
            try:
                _load(program, file)
            except (SyntaxError, InputError) as error:
                errors.append(error)
        if errors and (not program.is_folder or not program.outline.functions):
            raise errors[0]
    program.notes += [f"One file was left out: {error}" for error in errors]
    if "input" in program.left_out:
        program.notes.append("Only its definitions were run: not the game, from its first input() on.")
    return program


def _load(program: Program, file: Path) -> None:
    if str(file.resolve()) in program.sources:
        return  # another file has imported it
    is_importable = program.is_folder and file.suffix == ".py" and file.stem not in sys.stdlib_module_names
    module = ModuleType(file.stem if is_importable and file.stem not in sys.modules else f"user_{file.stem}")
    sys.modules[module.__name__] = module
    if root := _root_above(file):  # the rest of its package may import it
        sys.modules.setdefault(".".join(file.resolve().relative_to(root).with_suffix("").parts), module)
    program.run_file(file, module)


def _root_above(file: Path) -> Path | None:
    """The folder above its own from which it imports, as in `from src.board import Board` or `from ..board`."""
    try:
        source = read_text(file)
    except InputError:  # loading it will say why
        return None
    paths = [Path(*names) for names in re.findall(r"(?m)^(?:from|import) (?!minimax_viz)(\w+)\.(\w+)", source)]
    paths += [Path(name) for name in re.findall(r"(?m)^from \.\.(\w+)", source)]
    own, *above = file.resolve().parents[:3]
    elsewhere = [each for each in paths if not _is_a_module(own / each)]
    return next((folder for folder in above if any(_is_a_module(folder / each) for each in elsewhere)), None)


def _is_a_module(path: Path) -> bool:
    return path.is_dir() or path.with_suffix(".py").is_file()


def files_in(folder: Path) -> list[Path]:
    """The programs at the shallowest level that has any. They import what they need from deeper down."""
    for pattern in ("*", "*/*", "*/*/*"):
        files = [
            path
            for path in sorted(folder.glob(pattern))
            if path.suffix.lower() in (".py", ".ipynb")
            and not any(_NOT_THE_PROGRAM.fullmatch(part) for part in path.relative_to(folder).parts)
        ]
        if len(files) > MAX_FILES:
            raise InputError(f"{folder} has more than {MAX_FILES} Python files. Name the one with the player.")
        if files:
            return files
    refuse_other_languages(sorted(folder.rglob("*")))
    raise InputError(f"{folder} has no .py or .ipynb file. Name the file with the player.")


class _Neighbours(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Loads the files that a program imports from its own folder as the program itself is loaded."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.folders = [each for each in (program.path.parent, _root_above(program.path)) if each]

    def install(self) -> None:
        for earlier in [each for each in sys.meta_path if isinstance(each, _Neighbours)]:
            sys.meta_path.remove(earlier)
            for name in [name for name, each in sys.modules.items() if each in earlier.program.modules]:
                del sys.modules[name]
            sys.path[:] = [each for each in sys.path if Path(each) not in earlier.folders]
        sys.path[:0] = map(str, self.folders)
        sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), self)

    def look_in(self, folder: Path) -> None:
        if folder not in self.folders:
            self.folders.append(folder)
            sys.path.append(str(folder))

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        files = (folder.joinpath(*name.split(".")).with_suffix(".py") for folder in self.folders)
        file = next(filter(Path.is_file, files), None)
        if name.startswith("minimax_viz") or not file:
            return None
        return importlib.machinery.ModuleSpec(name, self, origin=str(file))

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        file = Path(module.__spec__.origin)
        if loaded := self.program.module_of(str(file.resolve())):  # under another name. Its classes must stay the same
            sys.modules[module.__name__] = loaded
        else:
            self.program.run_file(file, module)

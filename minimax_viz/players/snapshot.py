"""A fingerprint of the running player, to notice when a retry loop is back where it was."""

import dis
import linecache
import re
from collections.abc import Hashable
from functools import cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

_PLAIN = (int, float, str, bytes, bool, type(None), range)
_DEEPEST = 4


def frames_above(frame: FrameType | None, outermost: CodeType) -> list[FrameType]:
    """The call stack from `frame` out to the call into the player."""
    frames = []
    while frame is not None and frame.f_code is not outermost:
        frames.append(frame)
        frame = frame.f_back
    return frames


class Snapshot(NamedTuple):
    place: tuple[int, ...]  # how far each frame has got, the outermost first
    variables: Hashable
    is_stored: bool  # the draw goes straight into a variable, where the next snapshot will see it


def take(frames: list[FrameType]) -> Snapshot:
    """A frame that will only pass a result on is left out, so retrying by recursion is a loop too."""
    kept = frames[:1] + [frame for frame in frames[1:] if _next(frame.f_code, frame.f_lasti) != "RETURN_VALUE"]
    variables: Hashable = tuple((frame.f_code, _frozen(dict(frame.f_locals))) for frame in kept)
    if any(_in_comprehension(frame.f_code, frame.f_lineno) for frame in kept):
        variables = object()  # its half-built list is out of sight, so this state equals no other
    is_stored = bool(frames) and _next(frames[0].f_code, frames[0].f_lasti).startswith("STORE_FAST")
    return Snapshot(tuple(frame.f_lasti for frame in reversed(kept)), variables, is_stored)


def global_counters(frames: list[FrameType]) -> dict[tuple[int, str], Hashable]:
    """Numbers and sizes at the top level of the player's modules: a loop may count its tries there."""
    modules = {id(frame.f_globals): frame.f_globals for frame in frames}
    return {
        (module, name): len(item) if isinstance(item, list | set | dict) else item
        for module, names in modules.items()
        for name, item in names.items()
        if type(item) in (int, float, bool, list, set, dict)
    }


@cache
def _next(code: CodeType, offset: int) -> str:
    """The instruction that follows the call which a frame is waiting on."""
    following = (each.opname for each in dis.get_instructions(code) if each.offset > offset)
    return next(following, "")


@cache
def _in_comprehension(code: CodeType, line: int) -> bool:
    is_inline = re.search(r"[\[({].*\bfor\b", linecache.getline(code.co_filename, line))
    return bool(is_inline) or code.co_name.endswith(("comp>", "genexpr>"))


def _frozen(item: object, depth: int = 0) -> Any:
    kind: Any = type(item)
    if kind in _PLAIN:
        return item
    if depth == _DEEPEST or callable(item):
        return kind
    if issubclass(kind, dict):
        assert isinstance(item, dict)
        pairs = item.items() if len(item) < 100 else [("size", len(item))]
        return tuple((_frozen(key, depth + 1), _frozen(each, depth + 1)) for key, each in pairs)
    if issubclass(kind, list | tuple | set | frozenset):
        assert isinstance(item, list | tuple | set | frozenset)
        return tuple([_frozen(each, depth + 1) for each in item]) if len(item) < 100 else len(item)
    if kind.__module__ == "builtins" or kind.__module__.startswith("minimax_viz"):
        return kind, getattr(kind, "__length_hint__", lambda _: None)(item)  # how far an iterator has got
    return kind, _frozen(vars(item), depth + 1) if hasattr(item, "__dict__") else repr(item)

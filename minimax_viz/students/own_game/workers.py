"""Pools that do their work here and now, since a search in another process or thread is not recorded."""

import itertools
from collections.abc import Callable, Iterable
from concurrent import futures
from types import SimpleNamespace
from typing import Any, Self

from minimax_viz.students.loading.stand_ins import StandIn


class Pool(StandIn):
    def __enter__(self) -> Self:  # type: ignore[override]
        return self

    def map(self, work: Callable[..., object], items: Iterable[object], *_: object, **__: object) -> list[object]:
        return list(map(work, items))

    imap = imap_unordered = map

    def starmap(self, work: Callable[..., object], items: Iterable[Any], *_: object, **__: object) -> list[object]:
        return list(itertools.starmap(work, items))

    def apply_async(self, work: Callable[..., object], args: Iterable[object] = ()) -> SimpleNamespace:
        result = work(*args)
        return SimpleNamespace(get=lambda timeout=None: result)


class Executor(futures.Executor):
    def __init__(self, *_: object, **__: object) -> None:
        pass

    def submit(self, work: Callable[..., Any], /, *given: Any, **named: Any) -> futures.Future[Any]:
        future = futures.Future[Any]()
        future.set_result(work(*given, **named))
        return future

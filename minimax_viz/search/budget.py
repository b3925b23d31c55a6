"""Limits on a search: seconds, nodes and memory."""

import time
from typing import Protocol

MAX_RECORDED_NODES = 500_000  # keeps a record of any game within a few hundred megabytes


class Report(Protocol):
    def __call__(self, text: str, share: float | None = None) -> None:
        """Say what is being done, and how much of it is done if that is known."""


def silent(text: str, share: float | None = None) -> None:
    """The Report for when nobody is watching."""


class OutOfBudget(Exception):
    """Its argument says what ran out: "time", "nodes" or "memory"."""


class Budget:
    def __init__(self, seconds: float | None = None, nodes: int | None = None, report: Report | None = None) -> None:
        self.deadline = None if seconds is None else time.monotonic() + seconds
        self.max_nodes = nodes
        self.report: Report = report or silent
        self.spent = 0

    def spend(self, nodes: int = 1) -> None:
        self.spent += nodes
        if self.max_nodes is not None and self.spent > self.max_nodes:
            raise OutOfBudget("nodes")
        if self.deadline is not None and time.monotonic() > self.deadline:
            raise OutOfBudget("time")

    def spend_on_record(self) -> None:
        self.spend()
        if self.spent > MAX_RECORDED_NODES:
            raise OutOfBudget("memory")

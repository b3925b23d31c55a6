import io
import json
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from minimax_viz.cli import main

settings.register_profile("quick", derandomize=True, max_examples=120, deadline=None, database=None)
settings.load_profile("quick")


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.err == ""
        return json.loads(self.out)


@pytest.fixture
def mmviz(capfd, monkeypatch, tmp_path):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8"))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Result(stop.value.code, *capfd.readouterr())

    return run


@pytest.fixture
def refused(mmviz):
    """Run a command that must be refused, and return its message."""

    def run(*arguments, **options):
        result = mmviz(*arguments, **options)
        assert (result.code, result.out) == (2, "")
        assert result.err.count("Error") == 1 or "raised" in result.err
        return result.err

    return run

"""Timing in turns with the baseline, so that a busy machine slows both alike."""

import subprocess
import sys
import tempfile
import time

from baselines import textbook_minimax

# The peak is read inside the process: a child's own count starts from its parent's size.
_RUNNER = """
import atexit, sys
from minimax_viz.cli import main
if sys.platform == "linux":
    atexit.register(lambda: print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], file=sys.stderr))
main()
"""


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def baseline_seconds():
    return seconds(lambda: textbook_minimax([" "] * 9, "X"))


def against_baseline(work, rounds=5):
    """The best time of `work`, and its ratio to the best time of one textbook search of the empty board."""
    pairs = [(seconds(work), baseline_seconds()) for _ in range(rounds)]
    best, baseline = map(min, zip(*pairs, strict=True))
    return best, best / baseline


def run_command(*arguments):
    """Seconds until its first output, and its peak memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        command = [sys.executable, "-c", _RUNNER, *map(str, arguments)]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            process.stdout.peek(1)
            first_output = time.perf_counter() - start
            _, errors = process.communicate()
    assert process.returncode == 0, errors
    return first_output, int(errors or 0) / 1024


def report(what, figure, target="", is_met=None):
    verdict = {True: "met", False: "MISSED", None: ""}[is_met]
    print(f"  {what:<44} {figure:<40} {target:<22} {verdict}".rstrip(), flush=True)

"""Timing a process, and finding its peak memory, for scripts/benchmark."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str = ""


def run(*command, cache=None):
    variables = os.environ | ({"RTE_WEKA_CACHE": str(cache)} if cache else {})
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        child = subprocess.Popen(list(map(str, command)), stdout=out, stderr=errors, env=variables)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        out.seek(0)
        errors.seek(0)
        if status:
            sys.exit(f"{command} failed:\n{errors.read()[-2000:]}")
        return Run(
            seconds, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024), out.read()
        )


def together(commands, at_once=1):
    started = time.perf_counter()
    with ThreadPoolExecutor(at_once) as pool:
        runs = list(pool.map(lambda command: run(*command), commands))
    return Run(time.perf_counter() - started, max(each.megabytes for each in runs))


def typical(runs):
    """The median time, and the most memory, of several runs of the same work."""
    return Run(median(r.seconds for r in runs), max(r.megabytes for r in runs))

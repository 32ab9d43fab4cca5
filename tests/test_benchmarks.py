"""Every benchmark still runs, at its smallest size. Its figures are not looked at."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.servers import environment

ROOT = Path(__file__).parents[1]
BENCH = ROOT / "bench"

SMALLEST = {
    "backup": "--days 1 --dailies 4 --racers 2 --seconds 1",
    "big_room": "--racers 2 --spectators 1 --seconds 10",
    "footprint": "--racers 2",
    "grades": "--deals 2 --variant standard --grade random",
    "head_starts": "--rounds 1 --crowd untuned",
    "long_evening": "--rounds 2 --rooms 1 --seconds 1",
    "long_room": "--runs 2 --moves 10",
    "page": "--inputs 3 --slowdown 1",
    "reasons": "--runs 1 --variant standard",
    "retention": "--rooms 1 --time-limit 5",
    "reviews": "--games 1 --seconds 0.1",
    "rivals": "--deals 2 --careers 1 --races 2 --grade random",
    "solver": "--deals 2 --seconds 0.1",
    "spectators": "--spectators 1 --racers 2 --seconds 2",
    "sweep": "--scale 0.001 --times 1",
    "year": "--days 1 --dailies 4 --races 1 --seats 2",
    # These two need packages that only scripts/bench downloads, so they are just imported.
    "compare": "--help",
    "evening": "--help",
}

PARTS = {
    *("calls", "casual", "chart", "echo", "generator", "pairs", "racers"),
    *("rig", "slow_link", "stores", "thumb", "timed_loop", "timing"),
}
"""The files that are used by benchmarks, and measure nothing themselves."""


def test_every_file_is_listed_here():
    assert {file.stem for file in BENCH.glob("*.py")} == SMALLEST.keys() | PARTS


@pytest.mark.parametrize("name", SMALLEST)
def test_it_runs(name):
    words = [sys.executable, BENCH / f"{name}.py", *SMALLEST[name].split()]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, env=environment(), start_new_session=True, **pipes) as bench:
        try:
            figures, errors = bench.communicate()
        finally:  # After a timeout, its server must end too.
            with suppress(ProcessLookupError):
                os.killpg(bench.pid, signal.SIGKILL)
    assert bench.returncode == 0, errors
    assert figures
    assert "Traceback" not in errors


def test_the_load_generators_build(tmp_path):
    """They import the web client's engine and its rules for reconnecting."""
    esbuild = ROOT / "client" / "web" / "node_modules" / ".bin" / "esbuild"
    options = ["--bundle", "--platform=node", "--format=esm", "--packages=external"]
    sources = (BENCH / "node").glob("*.ts")
    subprocess.run([esbuild, *sources, *options, f"--outdir={tmp_path}"], check=True)

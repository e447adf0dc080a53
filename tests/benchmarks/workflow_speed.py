"""What the workflow costs beside the reading: `python -m tests.benchmarks.workflow_speed reruns|growth|cores`.

Each figure is a ratio between two runs of the same call, and the exit code says whether it met its bound.
"""

import argparse
import contextlib
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from figaudit.cache import Cache, Stage, digest_of, key_of
from figaudit.extraction.engines import engine_versions
from figaudit.pipeline.readings import Readings
from figaudit.pipeline.versions import reader_version
from figaudit.settings import Limits, Reader
from tests.project import CHECKOUT, FIGAUDIT, SNAKEMAKE, Project, heatmap

EXAMPLES = [CHECKOUT / "resources/examples" / name for name in ("transfer", "coverage", "generalization")]
REPEATS = 3


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    largest_process_mb: float


def measure(project, *command):
    start, cpu_before, sizes = time.perf_counter(), sum(os.times()[2:4]), [0]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=project.folder, env=project.environment, **quiet) as process:
        threading.Thread(target=watch, args=(process, sizes), daemon=True).start()
    assert process.returncode == 0, command
    return Cost(time.perf_counter() - start, sum(os.times()[2:4]) - cpu_before, max(sizes) / 1e6)


def watch(process, sizes):
    while process.returncode is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            first = psutil.Process(process.pid)
            sizes += (member.memory_info().rss for member in (first, *first.children(recursive=True)))
        time.sleep(0.5)


def collection(folder, count):
    """Copies of the example heatmaps and their texts, each made distinct. Only the originals are really read."""
    project = Project(folder)
    version = reader_version(engine_versions(Reader()), Limits())
    readings = Readings(cache := Cache(project / ".figaudit-cache"), version, Reader(), Limits())
    for turn, example in enumerate(EXAMPLES):
        picture, text = example.with_suffix(".png").read_bytes(), example.with_suffix(".md").read_text()
        entry = readings.read(picture, None)
        for number in range(turn, count, len(EXAMPLES)):
            copy, name = picture + str(number).encode(), f"in/{number // 100}/{number}"
            project.write({f"{name}.png": copy, f"{name}.md": text + "\n" * number.bit_length() + f"<!-- {number} -->"})
            entry["reading"]["figures"][0]["panels"][0]["notes"][0][0] = name  # or copies would share their statistics
            cache.put(Stage.EXTRACT, key_of(version, digest_of(copy)), json.dumps(entry).encode())
    return project


def reruns(folder, count, pages):
    project, empty = (
        collection(folder / "full", count),
        Project(folder / "empty").write({"Snakefile": "rule all:\n input: []"}),
    )
    run = FIGAUDIT, "run", "in", "--pages", pages
    print(f"first run: {measure(project, *run).seconds:.1f} s")
    rounds = []
    for turn in range(REPEATS):
        bare, idle = measure(empty, SNAKEMAKE, "--cores", "2"), measure(project, *run)
        project.write({"in/0/0.md": f"The highest value is 6{turn}.5."})
        rounds.append((bare.seconds, idle.seconds, measure(project, *run).seconds))
    bare, idle, edited = map(statistics.median, zip(*rounds, strict=True))
    print(f"empty Snakemake {bare:.2f} s; nothing to do {idle:.2f} s; one description edited {edited:.2f} s")
    return within("nothing to do / empty", idle / bare, 3) & within("one edit / empty", edited / bare, 8)


def growth(folder, count, pages):
    small, large = (
        measure(collection(folder / str(size), size), FIGAUDIT, "run", "in", "--pages", pages)
        for size in (count, 10 * count)
    )
    print(f"{count} figures: {small}; {10 * count} figures: {large}")
    linear = within("CPU, large / small", large.cpu_seconds / small.cpu_seconds, 10)
    return linear & within("largest process, MB", large.largest_process_mb, 1000)


def cores(folder, count, pages):
    draw = random.Random(0)
    scores = (tuple(tuple(round(draw.uniform(1, 99), 1) for _ in range(3)) for _ in range(3)) for _ in range(count))
    project = Project(folder).write({f"in/{number}.png": heatmap(values) for number, values in enumerate(scores)})
    one, two = (
        measure(project, FIGAUDIT, "run", "in", "--pages", pages, "--cores", n, "--cache", f".cache-{n}") for n in "12"
    )
    print(f"one core {one.seconds:.1f} s; two cores {two.seconds:.1f} s; speed-up {one.seconds / two.seconds:.2f}")
    return within("two cores / one", two.seconds / one.seconds, 1 / 1.7)


def within(name, value, bound):
    print(f"{name}: {value:.2f}, at most {bound:.2f}: {'met' if value <= bound else 'MISSED'}")
    return value <= bound


if __name__ == "__main__":
    benchmarks = {benchmark.__name__: benchmark for benchmark in (reruns, growth, cores)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("--figures", type=int, default=1000)
    parser.add_argument("--pages", default="all")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not benchmarks[options.benchmark](Path(scratch), options.figures, options.pages))

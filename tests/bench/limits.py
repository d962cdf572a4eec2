"""How soon an input past a limit is refused, and how time grows below the limits."""

import json
import os
import pathlib
import time
from collections.abc import Iterator

from figures import Figure, duration, time_ratio
from large_inputs import GROWING, MODEL, TOO_LARGE
from timing import median_seconds


def refusals(build: pathlib.Path, folder: pathlib.Path) -> Iterator[Figure]:
    seconds = {}
    for case in TOO_LARGE:
        case.write(folder / "large")
        start = time.perf_counter()
        result = case.run(folder / "large", str(build / "bin"))
        seconds[case.limit] = time.perf_counter() - start
        if case.message not in result.stderr:
            raise SystemExit(f"{case.limit}: {result.stderr}")
    (folder / "large").unlink()
    limit, slowest = max(seconds.items(), key=lambda entry: entry[1])
    work = f"The slowest of {len(seconds)} refusals under a 1 GB cap ({limit})"
    yield Figure(work, duration(slowest), "under 1 s", slowest < 1)


def scaling(build: pathlib.Path, folder: pathlib.Path) -> Iterator[Figure]:
    for work, (command, count, make) in GROWING.items():
        name, *arguments = command.split()
        runs = []
        for size in (count * 10, count):
            (folder / str(size)).write_bytes(make(size))
            runs.append(([str(build / "bin" / name), *arguments, str(folder / str(size))], 1))
        large, small = median_seconds(*runs, statuses=(1,) if "check" in arguments else (0,))
        yield time_ratio(f"{work}: {count * 10:,} against {count:,}", large, small, 15)
    yield policy_scaling(build, folder)


def policy_scaling(build: pathlib.Path, folder: pathlib.Path) -> Figure:
    """An audit in which each model has an override and a waiver of its own."""
    runs = []
    for count in (20_000, 2000):
        store = folder / f"store{count}"
        store.mkdir()
        (store / "m0.tflite").write_bytes(MODEL)
        for index in range(1, count):
            os.link(store / "m0.tflite", store / f"m{index}.tflite")
        names = [f"{store.name}/m{index}." for index in range(count)]
        policy = {
            "no_select_ops": True,
            "overrides": [{"paths": [name + "tflite"], "max_ops": 9} for name in names],
            "waivers": [
                {"paths": [name + "*"], "rule": "no-select-ops", "reason": "Flex"} for name in names
            ],
        }
        store.with_suffix(".json").write_text(json.dumps(policy))
        audit = [str(build / "bin/toco-audit"), str(store), "--jobs", "1", "--format", "jsonl"]
        runs.append(([*audit, "--policy", str(store.with_suffix(".json"))], 1))
    work = "Overrides, waivers and models: 20,000 of each against 2,000"
    large, small = median_seconds(*runs)
    return time_ratio(work, large, small, 15)

"""The figures of toco-log stats."""

import json
import os
import pathlib
import random
import shutil
import subprocess
from collections.abc import Iterator

from figures import Figure, memory
from timing import SelfTimed, median_seconds

LOGS = 100_000
OPS = "Erf MatrixInverse RandomUniform RaggedRange StringSplit TensorListReserve".split()
# Python's parsers of text and JSON would take minutes for all of the logs.
FORMS = (
    ("binary", "binary logs in a folder", LOGS),
    ("text", "text logs in a folder", 1000),
    ("json", "logs as JSON Lines", 4000),
)


def make_logs(tool: str, models: list[pathlib.Path], encoding: str) -> list[bytes]:
    """The log of each model, and a quarter as many logs of failures."""

    def log(*arguments: str, errors: str = "") -> bytes:
        command = [tool, *arguments, "--label", "branch=main", "--format", encoding]
        return subprocess.check_output(command, input=errors.encode(), stderr=subprocess.DEVNULL)

    generator = random.Random(1)
    lists = (", ".join(generator.sample(OPS, generator.randint(1, 3))) for _ in models[::4])
    failures = [log("--errors", "-", errors=f"TF Select ops: {ops}\n") for ops in lists]
    return [log(str(model)) for model in models] + failures


def write_logs(logs: list[bytes], encoding: str, folder: pathlib.Path) -> pathlib.Path:
    """One file of JSON Lines, or else a thousand files a folder."""
    folder.mkdir()
    chosen = random.Random(2).choices(logs, k=LOGS)
    if encoding == "json":
        with open(folder / "logs.jsonl", "wb") as file:
            file.writelines(chosen)
        return folder / "logs.jsonl"
    for index, log in enumerate(chosen):
        (folder / str(index // 1000)).mkdir(exist_ok=True)
        (folder / str(index // 1000) / f"{index}.log").write_bytes(log)
    return folder


def many_logs(
    tool: str, models: list[pathlib.Path], python: str, folder: pathlib.Path
) -> Iterator[Figure]:
    peer_script = str(pathlib.Path(__file__).with_name("python_stats.py"))
    for encoding, what, peer_logs in FORMS:
        logs = make_logs(tool, models, encoding)
        path = str(write_logs(logs, encoding, folder / "logs"))
        os.sync()
        stats = [tool, "stats", path, "--format", "json"]
        if json.loads(subprocess.check_output(stats))["logs"] != LOGS:
            raise SystemExit(f"stats miscounted the {what}")
        loop = SelfTimed([python, peer_script, encoding, path, str(peer_logs)])
        seconds, peer = median_seconds((stats, 3), loop)
        ratio = peer * LOGS / seconds
        size = sum(map(len, logs)) / len(logs) / 1000
        work = f"`stats` of {LOGS:,} {what} ({size:.1f} kB each), against Python"
        measured = f"{ratio:.1f}x as many ({LOGS / seconds:,.0f} / {1 / peer:,.0f} a second)"
        target = 3 if encoding == "binary" else 5
        yield Figure(work, measured, f"at least {target}x", ratio >= target)
        yield memory("Its resident memory", stats, 100)
        shutil.rmtree(folder / "logs")

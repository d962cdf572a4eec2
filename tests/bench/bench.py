"""Measures toco-log beside its peers. scripts/bench.sh sets it up and runs it."""

import argparse
import itertools
import os
import pathlib
import shutil
import sys
import tempfile
from collections.abc import Iterator

from builds import builds
from figures import Figure, absent, duration, memory, speedup, time_ratio
from histograms import histograms
from limits import refusals, scaling
from log_lines import log_lines
from many_logs import many_logs
from policies import policies
from text_inputs import numbers, scalars, steps
from timing import SelfTimed, median_seconds, on_one_core, peak_megabytes, run

ANALYZE = (
    "import sys, tensorflow as tf; tf.lite.experimental.Analyzer.analyze(model_path=sys.argv[1])"
)
SAVE_MOBILENET = """
import sys, keras
keras.applications.MobileNetV2(weights=None).export(sys.argv[1])
"""
# Prints models a second. One that the Analyzer refuses counts as done.
ANALYZE_WARM = """
import contextlib, statistics, sys, time
from tensorflow.lite.python.analyzer_wrapper._pywrap_analyzer_wrapper import ModelAnalyzer
rates = []
for _ in range(40):
    start = time.perf_counter()
    for path in sys.argv[1:]:
        with contextlib.suppress(Exception):
            ModelAnalyzer(path, True, False)
    rates.append(len(sys.argv[1:]) / (time.perf_counter() - start))
print(statistics.median(rates), file=sys.stderr)
"""
FREEZE = """
import sys, numpy, tensorflow as tf
with tf.Graph().as_default() as graph, open(sys.argv[1], "wb") as file:
    x = tf.compat.v1.placeholder(tf.float32, [1, 256])
    for _ in range(4096):
        x @= tf.constant(numpy.random.rand(256, 256), tf.float32)
    file.write(graph.as_graph_def().SerializeToString())
"""


def real_model(tool: str, corpus: pathlib.Path, python: str) -> Iterator[Figure]:
    path = corpus / "tflite/movenet_lightning_int8.tflite"
    if not path.exists():
        yield absent(path)
        return
    model = str(path)
    ours, unhashed, true, analyzer = median_seconds(
        ([tool, model], 100),
        ([tool, model, "--hash", "none"], 200),
        (["/bin/true"], 200),
        ([python, "-c", ANALYZE, model], 1),
    )
    yield speedup(f"Log of `{path.name}`, against TensorFlow's Analyzer", ours, analyzer, 300)
    yield time_ratio("The same with `--hash none`, against `/bin/true`", unhashed, true, 4)
    targets = ("litert", "xnnpack", "gpu", "compiled-gpu", "micro")
    checks = [([tool, "check", model, "--target", target], 100) for target in targets]
    show, *times = median_seconds(([tool, "show", model], 100), *checks, statuses=(0, 1))
    slowest, target = max(zip(times, targets))
    work = f"`check` of that model against `show`, the slowest target ({target})"
    yield time_ratio(work, slowest, show, 1.5)


def generate(generator: str, path: pathlib.Path, ops: int, constant_bytes: int) -> str:
    run([generator, str(ops), str(constant_bytes), str(path)])
    os.sync()  # Or the write-back would compete with what is measured.
    return str(path)


def large_model(tool: str, generator: str, folder: pathlib.Path) -> Iterator[Figure]:
    large = generate(generator, folder / "large.tflite", 640, 4 << 20)
    tiny = generate(generator, folder / "tiny.tflite", 640, 16)
    graph_hash = [tool, large, "--hash", "graph"]
    ours, tiny_time = median_seconds((graph_hash, 100), ([tool, tiny, "--hash", "graph"], 100))
    yield time_ratio("2.5 GiB model with `--hash graph`, against tiny weights", ours, tiny_time, 2)
    yield memory("Its resident memory", graph_hash, 32)

    ours, openssl = median_seconds(([tool, large], 1), (["openssl", "dgst", "-sha256", large], 1))
    yield time_ratio("The same with SHA-256, against `openssl dgst`", ours, openssl, 1.2)
    yield memory("Its resident memory", [tool, large], 64)
    lint = on_one_core([tool, "lint", large])
    rate = os.path.getsize(large) / median_seconds((lint, 1))[0] / 1e9
    yield Figure("`lint` of that model, on one core", f"{rate:.1f} GB/s", "at least 2", rate >= 2)
    yield memory("Its resident memory", lint, 64)
    os.remove(large)


def many_ops(tool: str, generator: str, folder: pathlib.Path) -> Iterator[Figure]:
    few = [tool, generate(generator, folder / "few.tflite", 100_000, 16)]
    many = [tool, generate(generator, folder / "many.tflite", 1_000_000, 16)]
    many_time, few_time = median_seconds((many, 2), (few, 10))
    yield time_ratio("1,000,000 ops against 100,000: time", many_time, few_time, 12)
    many_peak, few_peak = peak_megabytes(many), peak_megabytes(few)
    measured = f"{many_peak / few_peak:.2f}x ({many_peak:.0f} MB / {few_peak:.0f} MB)"
    yield Figure("The same: resident memory", measured, "at most 12x", many_peak / few_peak <= 12)


def saved_models(
    tool: str, corpus: pathlib.Path, python: str, folder: pathlib.Path
) -> Iterator[Figure]:
    programs = pathlib.Path(python).parent
    model = str(folder / "mobilenet")
    run([python, "-c", SAVE_MOBILENET, model])
    convert = [f"{programs}/tflite_convert", "--saved_model_dir", model, "--output_file"]
    ours, converter = median_seconds(
        ([tool, "preflight", model], 20), ([*convert, f"{model}.tflite"], 1)
    )
    yield speedup("Preflight of Keras MobileNetV2, against `tflite_convert`", ours, converter, 200)

    path = corpus / "saved_model/tf2_keras_kws"
    if not path.exists():
        yield absent(path)
        return
    list_ops = [f"{programs}/saved_model_cli", "show", "--dir", str(path), "--list_ops"]
    ours, peer = median_seconds(([tool, str(path)], 40), ([*list_ops, "--tag_set", "serve"], 1))
    yield speedup(f"Log of `{path.name}`, against `saved_model_cli`", ours, peer, 100)


def frozen_graph(tool: str, python: str, folder: pathlib.Path) -> Iterator[Figure]:
    graph = str(folder / "frozen.pb")
    run([python, "-c", FREEZE, graph])
    yield memory("Resident memory for a GraphDef with 1 GiB of constants", [tool, graph], 100)
    os.remove(graph)


def copies(models: list[pathlib.Path], count: int, folder: pathlib.Path) -> str:
    """A store of hard links, a thousand a folder."""
    for index, model in zip(range(count), itertools.cycle(models)):
        (folder / str(index // 1000)).mkdir(parents=True, exist_ok=True)
        os.link(model, folder / str(index // 1000) / f"{index}-{model.name}")
    return str(folder)


def readable_models(corpus: pathlib.Path) -> list[pathlib.Path]:
    """The .tflite files that have an expected log."""
    return sorted(path.with_suffix("").with_suffix("") for path in corpus.glob("tflite/*.json"))


def stats(tool: str, corpus: pathlib.Path, python: str, folder: pathlib.Path) -> Iterator[Figure]:
    models = readable_models(corpus)
    yield from many_logs(tool, models, python, folder) if models else [absent(corpus / "tflite")]


def store(tool: str, corpus: pathlib.Path, python: str, folder: pathlib.Path) -> Iterator[Figure]:
    sources = readable_models(corpus)
    if not sources:
        yield absent(corpus / "tflite")
        return
    models = [pathlib.Path(shutil.copy(source, folder)) for source in sources]
    audit = f"{pathlib.Path(tool).parent}/toco-audit"
    few = [audit, copies(models, 10_000, folder / "few")]
    many = [audit, copies(models, 100_000, folder / "many")]
    analyze = SelfTimed([python, "-c", ANALYZE_WARM, *map(str, models)])
    one, two, all_of_many, per_model = median_seconds(
        (on_one_core(few), 2), (few, 4), (many, 1), analyze
    )
    work = "Audit of 10,000 models with no flags, on one core, against a warm `ModelAnalyzer`"
    yield speedup(work, one, 10_000 * per_model, 4, is_aim=True)
    yield time_ratio("100,000 models against 10,000", all_of_many, two, 12)
    streamed = [*many, "--format", "jsonl", "--hash", "none"]
    yield memory("Its resident memory as JSON Lines", streamed, 100)


def source_tree(build: pathlib.Path, folder: pathlib.Path) -> Iterator[Figure]:
    """Copies of this project's own source, a hundred a folder."""
    root = pathlib.Path(__file__).parents[2]
    sources = sorted(root.glob("libtoco_log/**/*.cc")) + sorted(root.glob("libtoco_log/**/*.h"))
    tree = folder / "tree"
    for index, source in zip(range(50_000), itertools.cycle(sources)):
        (tree / str(index // 100)).mkdir(parents=True, exist_ok=True)
        shutil.copy(source, tree / str(index // 100) / f"{index}-{source.name}")
    os.sync()
    audit, grep = [f"{build}/bin/toco-audit", str(tree)], ["grep", "-rl", "TFL3x", str(tree)]
    one, both, peer = median_seconds(([*audit, "-j1"], 2), (audit, 2), (grep, 2), statuses=(1, 2))
    yield time_ratio("50,000 source files and no model, against `grep -rl`", both, peer, 3)
    yield time_ratio("The same on one core", one, peer, 3)
    shutil.rmtree(tree)


def training(tool: str, generator: str, python: str, folder: pathlib.Path) -> Iterator[Figure]:
    train, here = f"{pathlib.Path(tool).parent}/toco-train", pathlib.Path(__file__).parent
    source = ["-xc++", f"{here}/../data/count_words.cc.txt", "-o", f"{folder}/a.o"]
    run([train, "host", "-o", f"{folder}/a.log", "--", "clang++-22", "-Oz", "-c", *source])
    header, _, steps = (folder / "a.log").read_bytes().split(b"\n", 2)
    count = steps.count(b'{"observation":')

    def repeated(name: str, observations: int) -> list[str]:
        with open(folder / name, "wb") as log:
            log.write(header + b"\n")
            for context in range(observations // count):
                log.write(b'{"context":"%d"}\n' % context + steps)
        os.sync()
        return [train, "convert", str(folder / name), "--to", "tfrecord"]

    convert, short = repeated("long.log", 2_000_000), repeated("short.log", 20_000)
    reader = SelfTimed([python, f"{here}/python_reader.py", short[2]])
    seconds, peer_seconds = median_seconds((convert, 2), reader)
    rate, peer = 2_000_000 // count * count / seconds, 1 / peer_seconds
    work = "Inliner observations from stream to TFRecord"
    yield Figure(work, f"{rate:,.0f} a second", "at least 750,000", rate >= 750_000)
    measured = f"{rate / peer:.0f}x as many (Python: {peer:,.0f} a second)"
    yield Figure("The same, against a Python reader", measured, "at least 400x", rate >= 400 * peer)
    yield memory(f"Its resident memory, for {os.path.getsize(convert[2]) >> 20} MiB", convert, 100)
    ours, objects = map(float, run([f"{pathlib.Path(generator).parent}/time_logger"]).split())
    measured = f"{objects / ours:.1f}x as fast ({duration(ours)} / {duration(objects)})"
    yield Figure("`Logger`, against protobuf objects", measured, "at least 5x", objects >= 5 * ours)


def json_rows(build: pathlib.Path) -> Iterator[Figure]:
    model = pathlib.Path(__file__).parents[1] / "data/sample.tflite"
    lines = run([f"{build}/tests/time_json", str(model)]).splitlines()
    rows = ("An audit row", "A log record", "A tensor of a step")
    for row, line in zip(rows, lines, strict=True):
        ours, tree = map(float, line.split())
        measured = f"{tree / ours:.1f}x as fast ({ours * 1e9:,.0f} ns / {tree * 1e9:,.0f} ns)"
        work = f"{row} as JSON, against nlohmann-json"
        yield Figure(work, measured, "at least 2x", tree >= 2 * ours)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--toco-log", "--generator", "--tensorflow-python"):
        parser.add_argument(name, required=True)
    parser.add_argument("--corpus", type=pathlib.Path, required=True, help="the public models")
    parser.add_argument("--only", help="run just the groups with this in their name")
    flags = parser.parse_args()
    tool, python = flags.toco_log, flags.tensorflow_python
    build = pathlib.Path(tool).parents[1]

    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    all_met = True
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        groups = {
            "tflite": real_model(tool, flags.corpus, python),
            "tflite-large": large_model(tool, flags.generator, folder),
            "tflite-ops": many_ops(tool, flags.generator, folder),
            "graph": saved_models(tool, flags.corpus, python, folder),
            "graph-frozen": frozen_graph(tool, python, folder),
            "stats": stats(tool, flags.corpus, python, folder),
            "audit": store(tool, flags.corpus, python, folder),
            "audit-source": source_tree(build, folder),
            "train": training(tool, flags.generator, python, folder),
            "train-text": steps(build, flags.corpus.parent, python, folder),
            "policy": policies(build, flags.corpus.parent, python, folder),
            "launch": builds(build, folder),
            "summary": histograms(build, python, folder),
            "summary-text": numbers(build, python, folder),
            "summary-events": scalars(build, python, folder),
            "capture": log_lines(build, python, folder),
            "json": json_rows(build),
            "limits": refusals(build, folder),
            "scaling": scaling(build, folder),
        }
        chosen = [figures for name, figures in groups.items() if (flags.only or "") in name]
        for figure in itertools.chain(*chosen):
            met = "yes" if figure.met else "no (an aim)" if figure.is_aim else "NO"
            print(f"| {figure.work} | {figure.measured} | {figure.target} | {met} |", flush=True)
            all_met &= figure.met or figure.is_aim
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())

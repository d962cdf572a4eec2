"""Runs the real converter over usual_ops.py, and rewrites the table of its verdicts.

Give it the names of ops to redo just those. VERBOSE=1 shows why a probe fails.
"""

import collections
import dataclasses
import pathlib
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

import tensorflow as tf

from converter import Verdict, convert, in_own_process, verdict_of
from probe import Probe
from usual_ops import PROBES

ROOT = pathlib.Path(__file__).parents[2]
TABLE = ROOT / "libtoco_log/src/conversion/preflight/tables/op_verdicts.tsv"

Types = tuple[tuple[str, str], ...]


def convert_together(probes: list[Probe]) -> dict[int, Verdict]:
    """Converts one model with a signature for each probe that makes a valid graph."""
    signatures = {}
    for index, probe in enumerate(probes):
        try:
            signatures[str(index)] = probe.trace()
        except (TypeError, ValueError) as error:
            print(probe.op, probe.types, probe.when, error)
    if not signatures:
        return {}
    with tempfile.TemporaryDirectory() as folder:
        tf.saved_model.save(tf.Module(), folder, signatures=signatures)
        model = convert(folder)
    if len(signatures) == 1:
        return {int(*signatures): verdict_of(model, range(model.SubgraphsLength()))}
    if model.SubgraphsLength() != len(signatures):
        raise ValueError("a subgraph belongs to no signature")
    return {
        int(signature.SignatureKey()): verdict_of(model, [signature.SubgraphIndex()])
        for signature in map(model.SignatureDefs, range(model.SignatureDefsLength()))
    }


def judge(probes: list[Probe]) -> Iterator[tuple[Probe, Verdict]]:
    """Leaves out the probes that the converter fails on whatever is allowed."""
    verdicts = in_own_process(lambda: convert_together(probes))
    if verdicts is not None:
        yield from ((probes[index], verdicts[index]) for index in sorted(verdicts))
    elif len(probes) > 1:
        yield from judge(probes[: len(probes) // 2])
        yield from judge(probes[len(probes) // 2:])


def spell_types(group: list[Types]) -> list[str]:
    """Conditions that hold for just these types, with the last attribute's merged."""
    merged = collections.defaultdict(list)
    for types in group:
        if not types:
            return ["-"]
        *others, (attribute, name) = types
        merged[" ".join([*map("=".join, others), attribute])].append(name)
    return [f"{prefix}={'|'.join(names)}" for prefix, names in merged.items()]


def rows_for(op: str) -> tuple[list[str], int]:
    """The op's rows, and the number of verdicts behind them."""
    usual, *special = (probe for probe in PROBES if probe.op == op)
    probes = list(usual.in_each_type())
    main_types = probes[0].types
    probes += [*probes[0].in_other_forms(), *probes[0].in_other_ranks()]
    for probe in special:
        probes.append(dataclasses.replace(probe, types=main_types))
        probes += probes[-1].in_other_ranks()
    judged = list(judge(probes))

    types_by_verdict = collections.defaultdict(list)
    for probe, verdict in judged:
        if not probe.when:
            types_by_verdict[verdict].append(probe.types)
    cases = [(group, "-", verdict) for verdict, group in types_by_verdict.items()]
    # A special form is tried in the main type, and stands for the types that behave like it.
    for main_verdict, group in types_by_verdict.items():
        if main_types in group:
            cases += [
                (group, " ".join(probe.when), verdict)
                for probe, verdict in judged
                if probe.when and verdict != main_verdict
            ]
    rows = [
        "\t".join([op, types, when, *(",".join(sorted(names)) or "-" for names in verdict)])
        for group, when, verdict in cases
        for types in spell_types(group)
    ]
    print(f"{op}: {len(judged)} of {len(probes)} probes converted", file=sys.stderr)
    return rows, len(judged)


def main() -> None:
    ops = sys.argv[1:] or sorted({probe.op for probe in PROBES})
    kept = TABLE.read_text().splitlines()[1:] if sys.argv[1:] else []
    rows = [row for row in kept if row.split("\t")[0] not in ops]
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(rows_for, ops))
    rows += [row for new_rows, _ in results for row in new_rows]
    rows.sort(key=lambda row: row.split("\t")[0])
    TABLE.write_text("\n".join(["op\ttypes\twhen\tselect\tcustom", *rows, ""]))
    counts = [count for _, count in results if count]
    print(f"{sum(counts)} verdicts on {len(counts)} ops")


if __name__ == "__main__":
    main()

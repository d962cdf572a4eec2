"""Refreshes what tensorflow_ops.tsv says of each op from TensorFlow's registry.

The columns `op` and `select` are kept: they come from LiteRT's list of select ops too.
"""

import pathlib
import re
from typing import Any

import tensorflow as tf
from tensorflow.python.framework import op_def_registry

TABLE = pathlib.Path(__file__).parents[2] / "libtoco_log/src/model/ops/tables/tensorflow_ops.tsv"


def spell_argument(argument: Any) -> str:
    attribute = argument.type_attr or argument.type_list_attr
    kind = f"${attribute}" if attribute else tf.as_dtype(argument.type).name
    count = f"*{argument.number_attr}" if argument.number_attr else ""
    return f"{argument.name}:{kind}{count}"


def spell_default(attribute: Any) -> str:
    """As the graph reader spells attributes; empty for the kinds that decide nothing."""
    value = attribute.default_value
    match value.WhichOneof("value"):
        case "type" if value.type:
            return str(tf.as_dtype(value.type).name)
        case "b":
            return str(value.b).lower()
        case "i":
            return str(value.i)
        case "s" if re.fullmatch(rb"\w+", value.s):
            return str(value.s.decode())
        case "list":
            return ",".join(map(str, value.list.i))
    return ""


def describe(op: str) -> list[str]:
    definition = op_def_registry.get(op)
    if definition is None:
        return ["1", "?", "?", "-"]
    defaults = {attribute.name: spell_default(attribute) for attribute in definition.attr}
    return [
        str(int(definition.is_stateful)),
        " ".join(map(spell_argument, definition.input_arg)) or "-",
        " ".join(map(spell_argument, definition.output_arg)) or "-",
        " ".join(f"{name}={value}" for name, value in defaults.items() if value) or "-",
    ]


def main() -> None:
    rows = [["op", "select", "stateful", "inputs", "outputs", "defaults"]]
    for line in TABLE.read_text().splitlines()[1:]:
        op, select = line.split("\t")[:2]
        rows.append([op, select, *describe(op)])
    TABLE.write_text("".join("\t".join(row) + "\n" for row in rows))


if __name__ == "__main__":
    main()

"""One use of one op, and the other uses that can be derived from it."""

import dataclasses
import inspect
import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
import tensorflow as tf
from tensorflow.python.framework import op_def_registry

# The first that an op allows is the one that its other forms are tried in.
USUAL_TYPES = (
    "float32 int32 complex64 string bool int64 uint8 int8 int16 uint32 float16 float64"
).split()
USUAL_RANK = 4
OTHER_RANKS = (1, 2, 3, 5, 6, 7)


class Input:
    """An operand that is an input of the model."""

    def __init__(self, *shape: int | None) -> None:
        self.shape = shape


class Weights:
    """An operand that is a constant of unremarkable values."""

    def __init__(self, *shape: int) -> None:
        self.shape = shape


@dataclasses.dataclass(frozen=True)
class Probe:
    """An operand is an Input, Weights, a constant's value, or a tuple of those for a list.

    An operand or attribute may also be a function of `rank`. `when` is a condition, as in
    libtoco_log/src/conversion/preflight/tables/README.md, that tells this use from the op's
    usual one.
    """

    op: str
    operands: tuple[Any, ...]
    attributes: dict[str, Any]
    when: tuple[str, ...] = ()
    types: tuple[tuple[str, str], ...] = ()
    rank: int = USUAL_RANK
    used_outputs: int | None = None

    @property
    def definition(self) -> Any:
        return op_def_registry.get(self.op)

    def allowed_types(self) -> dict[str, list[str]]:
        """The usual types that each type attribute takes. The main attribute comes first."""
        allowed = {}
        for attribute in self.definition.attr:
            if attribute.type == "type" and attribute.name not in self.attributes:
                names = [tf.as_dtype(code).name for code in attribute.allowed_values.list.type]
                usual = [name for name in USUAL_TYPES if not names or name in names]
                if attribute.HasField("default_value"):
                    default = tf.as_dtype(attribute.default_value.type).name
                    usual.sort(key=lambda name: bool(name != default))
                allowed[attribute.name] = usual or names
        main = ("T", "Tparams", "dtype", "SrcT")
        return dict(sorted(allowed.items(), key=lambda item: item[0] not in main))

    def in_each_type(self) -> Iterator["Probe"]:
        allowed = self.allowed_types()
        swept = list(allowed)[: 2 if self.op in ("Cast", "Bitcast") else 1]
        for names in itertools.product(*(allowed[attribute] for attribute in swept)):
            yield dataclasses.replace(self, types=tuple(zip(swept, names)))

    def in_other_ranks(self) -> Iterator["Probe"]:
        if any(map(callable, self.operands)):
            for rank in OTHER_RANKS:
                yield self.varied(f"@rank={rank}", rank=rank)

    def in_other_forms(self) -> Iterator["Probe"]:
        """With another index type, a dynamic size, or a variable for a constant."""
        for attribute, names in list(self.allowed_types().items())[len(self.types):]:
            for name in names[1:]:
                yield self.varied(f"{attribute}={name}", types=(*self.types, (attribute, name)))
        operands = tuple(map(self.resolved, self.operands))
        for place in ("first", "middle", "last"):
            dynamic = with_dynamic_sizes(operands, place)
            if any(None in leaf.shape for leaf in leaves(dynamic) if isinstance(leaf, Input)):
                yield self.varied(f"@dynamic={place}", operands=dynamic)
        for index, (argument, operand) in enumerate(zip(self.definition.input_arg, operands)):
            if not isinstance(operand, (Input, tuple)):
                shape = operand.shape if isinstance(operand, Weights) else np.shape(operand)
                changed = (*operands[:index], Input(*shape), *operands[index + 1:])
                yield self.varied(f"@variable={argument.name}", operands=changed)

    def varied(self, condition: str, **changes: Any) -> "Probe":
        return dataclasses.replace(self, when=(*self.when, condition), **changes)

    def resolved(self, value: Any) -> Any:
        return value(self.rank) if callable(value) else value

    def trace(self) -> Any:
        """A concrete function that holds just this op."""
        types = {name: names[0] for name, names in self.allowed_types().items()}
        types |= dict(self.types) | self.attributes
        call = getattr(tf.raw_ops, self.op)
        accepted = inspect.signature(call).parameters  # Python renames some operands.
        arguments = [
            (name, self.resolved(operand), argument.type or types[argument.type_attr])
            for name, argument, operand in zip(accepted, self.definition.input_arg, self.operands)
        ]
        attributes = {key: self.resolved(value) for key, value in types.items() if key in accepted}

        def function(*inputs: Any) -> Any:
            remaining = iter(inputs)
            operands = {name: tensor(value, dtype, remaining) for name, value, dtype in arguments}
            outputs = tf.nest.flatten(call(**operands, **attributes))[: self.used_outputs]
            return [output for output in outputs if tf.is_tensor(output)] or tf.constant(0)

        specs = [
            tf.TensorSpec(leaf.shape, dtype)
            for _, operand, dtype in arguments
            for leaf in leaves(operand)
            if isinstance(leaf, Input)
        ]
        return tf.function(function, autograph=False).get_concrete_function(*specs)


def leaves(operand: Any) -> list[Any]:
    if not isinstance(operand, tuple):
        return [operand]
    return [leaf for part in operand for leaf in leaves(part)]


def with_dynamic_sizes(operand: Any, place: str) -> Any:
    if isinstance(operand, tuple):
        return tuple(with_dynamic_sizes(part, place) for part in operand)
    if not isinstance(operand, Input):
        return operand
    places = ["first", *["middle"] * (len(operand.shape) - 2), "last"]
    return Input(*(None if at == place else size for at, size in zip(places, operand.shape)))


def tensor(operand: Any, dtype: Any, inputs: Iterator[Any]) -> Any:
    if isinstance(operand, tuple):
        return [tensor(part, dtype, inputs) for part in operand]
    if isinstance(operand, Input):
        return next(inputs)
    if isinstance(operand, Weights):
        operand = np.resize(np.arange(2, 9), operand.shape)
    dtype = tf.as_dtype(dtype)
    return tf.constant(np.asarray(operand).astype(str if dtype == tf.string else dtype.name), dtype)

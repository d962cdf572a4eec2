"""Compares each op of the evaluator with TensorFlow's interpreter."""

import re
import unittest

import flatbuffers
import numpy as np
from harness import ROOT
from policy_harness import PolicyTest, interpret
from policy_op_cases import Feature, all_cases, tensor_type
from tensorflow.lite.python import schema_py_generated as schema

STEPS = 6


class ModelBuilder:
    def __init__(self):
        self.graph = schema.SubGraphT()
        self.graph.tensors, self.graph.operators = [], []
        self.graph.inputs, self.graph.outputs = [], []
        self.model = schema.ModelT()
        self.model.version, self.model.subgraphs = 3, [self.graph]
        self.model.operatorCodes, self.model.buffers = [], [schema.BufferT()]

    def tensor(self, dtype, shape=(), name=None):
        tensor = schema.TensorT()
        tensor.name = name or f"tensor{len(self.graph.tensors)}:0"
        tensor.type, tensor.shape = tensor_type(dtype), list(shape)
        self.graph.tensors.append(tensor)
        return len(self.graph.tensors) - 1

    def constant(self, array):
        index = self.tensor(array.dtype, array.shape)
        self.graph.tensors[index].buffer = len(self.model.buffers)
        self.model.buffers.append(schema.BufferT())
        self.model.buffers[-1].data = np.frombuffer(array.tobytes(), np.uint8)
        return index

    def feature(self, name, feature):
        """A log has no bool, so one is cast from uint8."""
        sent_type = np.uint8 if feature.dtype == bool else feature.dtype
        index = self.tensor(sent_type, feature.shape, f"action_{name}:0")
        self.graph.inputs.append(index)
        return self.op("CAST", [index], [bool])[0] if feature.dtype == bool else index

    def op(self, name, inputs, output_types, table=None, **options):
        code, op = schema.OperatorCodeT(), schema.OperatorT()
        code.builtinCode = getattr(schema.BuiltinOperator, name)
        code.deprecatedBuiltinCode = min(code.builtinCode, 127)
        code.version = 2 if name == "BROADCAST_TO" else 1  # It has no version 1.
        op.opcodeIndex, op.inputs = len(self.model.operatorCodes), inputs
        op.outputs = [self.tensor(dtype) for dtype in output_types]
        if table:
            op.builtinOptionsType = getattr(schema.BuiltinOptions, f"{table}Options")
            op.builtinOptions = getattr(schema, f"{table}OptionsT")()
            for option, value in options.items():
                assert hasattr(op.builtinOptions, option), option
                setattr(op.builtinOptions, option, value)
        self.model.operatorCodes.append(code)
        self.graph.operators.append(op)
        return op.outputs

    def output(self, index, dtype):
        """Gives the tensor's elements, in a type that an output may have, and its shape."""
        shape = self.op("SHAPE", [index], [np.int32], "Shape", outType=tensor_type(np.int32))
        if dtype not in (np.float32, np.int32, np.int64):
            [index] = self.op("CAST", [index], [np.float32 if dtype == np.float64 else np.int64])
        self.graph.outputs += [index, *shape]

    def build(self):
        builder = flatbuffers.Builder()
        builder.Finish(self.model.Pack(builder), b"TFL3")
        return bytes(builder.Output())


def make_model(case, random, folds):
    """A model of the case and steps for it. If it `folds`, its features are constants."""
    builder, inputs = ModelBuilder(), []
    steps = [{"unused": np.zeros(1, np.int64)} for _ in range(2 if folds else STEPS)]
    for number, value in enumerate(case.inputs):
        if value is None:
            inputs.append(-1)
        elif not isinstance(value, Feature):
            inputs.append(builder.constant(value))
        elif folds:
            inputs.append(builder.constant(value.draw(random)))
        else:
            inputs.append(builder.feature(f"x{number}", value))
            for step in steps:
                array = value.draw(random)
                step[f"x{number}"] = array.astype(np.uint8) if array.dtype == bool else array
    outputs = builder.op(case.op, inputs, case.out, case.table, **case.options)
    for index, dtype in zip(outputs, case.out):
        builder.output(index, dtype)
    builder.graph.outputs += builder.op("RANK", outputs[:1], [np.int32])
    builder.graph.tensors[-1].name = "rank:0"
    return builder.build(), steps


class PolicyOpsTest(PolicyTest):
    def compare(self, model, steps):
        expected = interpret(model, steps)
        self.save(model, steps, expected[0])
        self.assert_rows(self.evaluate().stdout, expected)

    def test_each_case_gives_what_the_interpreter_gives(self):
        random, folded = np.random.default_rng(16), set()
        for case in all_cases():
            if case.error:
                continue
            for folds in (False,) if case.op in folded else (False, True):
                with self.subTest(case=str(case), folds=folds):
                    self.compare(*make_model(case, random, folds))
            folded.add(case.op)

    def test_a_step_fails_where_the_interpreter_fails(self):
        for case in all_cases():
            if not case.error:
                continue
            with self.subTest(case=str(case)):
                model, steps = make_model(case, np.random.default_rng(16), folds=False)
                self.assertRaises(RuntimeError, interpret, model, steps)
                self.save(model, steps, {"rank:0": np.zeros(1, np.int32)})
                message = self.evaluate(status=2).stderr.decode()
                self.assertRegex(message, rf"observation 0: .*\({case.op}\): .*{case.error}")

    def test_every_op_has_a_case_and_is_in_the_manual(self):
        sources = (ROOT / "libtoco_log/src/training/policy/evaluator").glob("*.cc")
        ops = re.findall(r'\{"([A-Z0-9_]+)", ', "".join(path.read_text() for path in sources))
        self.assertEqual(set(ops), {case.op for case in all_cases() if not case.error})
        manual = (ROOT / "docs/policies.md").read_text()
        table = re.search(r"^## Ops\n.*?\n\n(\|.*?)\n\n", manual, re.DOTALL | re.MULTILINE)[1]
        self.assertEqual(sorted(re.findall(r"`([A-Z0-9_]+)`", table)), sorted(ops))


if __name__ == "__main__":
    unittest.main()

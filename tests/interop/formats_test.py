"""Our declarations of TensorFlow's formats, against TensorFlow's own."""

import csv
import inspect
import re
import unittest

from google.protobuf import json_format, text_format
from tensorflow.lite.python import schema_py_generated as schema
from tensorflow.lite.toco.logging.toco_conversion_log_pb2 import TocoConversionLog

from harness import ROOT, SAMPLE, ToolTest


class ConversionLogTest(ToolTest):
    def our_log(self, encoding):
        arguments = [SAMPLE, "--errors", "-", "--format", encoding]
        return self.run_tool(*arguments, stdin=b"TF Select ops: Erf").stdout

    def test_tensorflow_parses_each_encoding(self):
        logs = [
            TocoConversionLog.FromString(self.our_log("binary")),
            text_format.Parse(self.our_log("text"), TocoConversionLog()),
            json_format.Parse(self.our_log("json"), TocoConversionLog()),
        ]
        for log in logs:
            self.assertEqual(len(log.ListFields()), 13)
            log.log_generation_ts = 0
            self.assertEqual(log, logs[0])
        self.assertEqual(dict(logs[0].select_ops), {"Erf": 1})
        self.assertEqual(logs[0].model_size, 6)

    def test_we_parse_each_encoding_of_tensorflows(self):
        log = TocoConversionLog.FromString(self.our_log("binary"))
        log.custom_ops['卷"\n'] = 2
        for encoded in (
            log.SerializeToString(),
            text_format.MessageToString(log).encode(),
            json_format.MessageToJson(log).encode(),
        ):
            printed = self.run_tool("print", "-", "--format", "binary", stdin=encoded).stdout
            self.assertEqual(TocoConversionLog.FromString(printed), log)


class SchemaTest(unittest.TestCase):
    def setUp(self):
        text = "".join(path.read_text() for path in sorted(ROOT.glob("schemas/tflite*.fbs")))
        self.ours = re.sub(r"//.*", "", text)
        self.unions = dict(re.findall(r"union (\w+) \{(.*?)\}", self.ours, re.S))

    def test_builtins_have_tensorflows_numbers(self):
        with open(ROOT / "libtoco_log/src/model/ops/tables/builtin_ops.tsv") as table:
            ours = {row["op"]: int(row["code"]) for row in csv.DictReader(table, delimiter="\t")}
        theirs = {op: code for op, code in vars(schema.BuiltinOperator).items() if op[0] != "_"}
        self.assertEqual({op: ours.get(op) for op in theirs}, theirs)

    def test_fields_have_tensorflows_slots(self):
        compared = 0
        for table, body in re.findall(r"table (\w+) \{(.*?)\}", self.ours, re.S):
            slot = 0
            for field, kind in re.findall(r"(\w+): (\S+?)[ ;]", body):
                slot += kind in self.unions  # A union's type takes a slot of its own.
                adder = getattr(schema, table + "Add" + field.title().replace("_", ""), None)
                if adder:  # Our schema is newer than this TensorFlow.
                    self.assertIn(f"Slot({slot},", inspect.getsource(adder))
                    compared += 1
                slot += 1
        self.assertGreater(compared, 140)

    def test_union_members_have_tensorflows_numbers(self):
        compared = 0
        for union, body in self.unions.items():
            for member, number in re.findall(r"(\w+) = (\d+)", body):
                if hasattr(getattr(schema, union), member):
                    self.assertEqual(getattr(getattr(schema, union), member), int(number))
                    compared += 1
        self.assertGreater(compared, 25)


if __name__ == "__main__":
    unittest.main()

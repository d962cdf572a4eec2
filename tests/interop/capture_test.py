"""toco-capture around the real TensorFlow, and its C API inside it."""

import datetime
import json
import os
import subprocess
import sys
import unittest

import jsonschema
from harness import BUILD, ROOT, ToolTest

# With this, an import logs a line on any processor.
os.environ["TF_ENABLE_ONEDNN_OPTS"] = "1"
ONEDNN_SOURCE = "tensorflow/core/util/port.cc"

IMPORT_AND_FAIL = """
import tensorflow as tf
tf.get_logger().warning("two\\nlines")
raise ValueError("mine")
"""
IN_PROCESS = """
import ctypes, sys
library = ctypes.CDLL(sys.argv[1])
library.toco_capture_start.restype = ctypes.c_void_p
capture = ctypes.c_void_p(library.toco_capture_start())
import tensorflow as tf
library.toco_capture_stop(capture)
record = (ctypes.c_char_p * 8)()
while library.toco_capture_next(capture, -1, record) == 1:
    print(record[4].decode())
"""


class CaptureTest(ToolTest):
    def capture(self, *flags, program="import tensorflow", status=0):
        command = [*flags, "--", sys.executable, "-c", program]
        return self.run_tool(*command, tool="toco-capture", status=status).stderr.decode()

    def test_an_import_and_a_failure_become_records(self):
        output = self.capture("--format", "json", program=IMPORT_AND_FAIL, status=1)
        *native, warning, traceback = map(json.loads, output.splitlines())
        first = native[0]
        self.assertEqual((first["severity"], first["file"]), ("INFO", ONEDNN_SOURCE))
        self.assertRegex(first["message"], "^oneDNN custom operations are on")
        age = datetime.datetime.now(datetime.UTC) - datetime.datetime.fromisoformat(first["time"])
        self.assertLess(abs(age), datetime.timedelta(minutes=10))
        self.assertEqual((warning["severity"], warning["message"]), ("WARNING", "two\nlines"))
        self.assertEqual(traceback["severity"], "UNKNOWN")
        self.assertRegex(traceback["message"], "(?s)^Traceback.*ValueError: mine$")

    def test_quiet_startup_silences_an_import(self):
        self.assertIn(ONEDNN_SOURCE, self.capture())
        self.assertEqual(self.capture("--quiet-startup", "--fail-on", "warning"), "")

    def test_the_c_api_takes_the_lines_of_an_import(self):
        command = [sys.executable, "-c", IN_PROCESS, BUILD / "lib/libtoco_capture.so"]
        result = subprocess.run(command, capture_output=True, text=True, check=True)
        self.assertIn(ONEDNN_SOURCE, result.stdout)
        self.assertEqual(result.stderr, "")

    def test_the_schema_and_the_command_agree_on_a_config(self):
        schema = json.loads((ROOT / "schemas/capture.schema.json").read_text())
        file = {"type": "file", "path": "a", "rotate": "daily", "keep": 1, "gzip": True}
        console = {"type": "console", "level": "error", "format": "github"}
        syslog = {"type": "syslog", "path": "none", "tag": "t", "facility": "daemon"}
        switches = {"dedupe": True, "quiet_startup": True, "summary": True}
        rules = {"level": ["info", "a=off"], "drop": ["a"], "format": "json", "fail_on": "fatal"}
        for config, is_valid in (
            ({**switches, **rules, "sinks": [file, console, syslog]}, True),
            ({"level": "warning"}, True),
            ({"level": "loud"}, False),
            ({"sink": []}, False),
            ({"sinks": [{"type": "file"}]}, False),
            ({"sinks": [{"type": "file", "path": "a", "keep": 1}]}, False),
        ):
            with self.subTest(config):
                self.assertEqual(jsonschema.Draft202012Validator(schema).is_valid(config), is_valid)
                (self.folder / "c.json").write_text(json.dumps(config))
                flags = ["--config", self.folder / "c.json", "--", "true"]
                self.run_tool(*flags, tool="toco-capture", status=0 if is_valid else 2)


if __name__ == "__main__":
    unittest.main()

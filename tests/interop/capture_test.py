"""toco-capture around the real TensorFlow, and its C API inside it."""

import datetime
import json
import os
import socket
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
LOG_IN_LAYOUTS = """
import json, logging, sys
logger = logging.getLogger("my.app")
logger.setLevel(logging.DEBUG)
logger.addHandler(handler := logging.StreamHandler())
for layout, date_format in json.loads(sys.argv[1]):
    handler.setFormatter(logging.Formatter(layout, date_format))
    for level in range(logging.DEBUG, logging.CRITICAL + 1, 10):
        logger.log(level, "loss is NaN")
"""
LAYOUTS = [
    "%(asctime)s %(levelname)s %(name)s: %(message)s",
    "%(asctime)s %(levelname)-8s [%(name)s] %(message)s",
    "%(asctime)s %(name)-12s %(levelname)-8s %(message)s",
    "%(asctime)s - %(name)s - %(levelname)s - %(message)s",
    "%(asctime)s - %(levelname)s - %(name)s - %(message)s",
    "%(asctime)s - %(levelname)s - %(message)s",
    "%(asctime)s %(levelname)s %(message)s",
    "%(asctime)s [%(levelname)s] %(name)s: %(message)s",
    "%(asctime)s:%(levelname)s:%(name)s:%(message)s",
    "%(asctime)s | %(levelname)8s | %(name)s | %(message)s",
    "%(asctime)s %(process)d %(threadName)s %(name)s %(levelname)s %(message)s",
    "%(asctime)s\t%(levelname)s\t%(message)s",
    "[%(asctime)s] %(levelname)s in %(name)s: %(message)s",
    "[%(asctime)s][%(name)s][%(levelname)s] - %(message)s",
    "%(levelname)s %(asctime)s %(name)s: %(message)s",
    "[%(levelname)s] %(message)s",
]
CHAINED = """\
def load():
    return {}["key"]
try:
    load()
except KeyError as error:
    raise ValueError('see\\n  File "other.py", line 9, in f') from error
"""
GROUP = """\
try:
    1 / 0
except ZeroDivisionError as error:
    raise ExceptionGroup("many", [error]) from None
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
        self.assertEqual(traceback["severity"], "ERROR")
        self.assertRegex(traceback["message"], "(?s)^Traceback.*ValueError: mine$")

    def test_pythons_logging_is_read_in_its_usual_layouts(self):
        date_formats = [None, "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S%z", "%m/%d/%Y %I:%M:%S %p"]
        cases = [(layout, date_format) for layout in LAYOUTS for date_format in date_formats]
        command = ["--format", "json", "--", sys.executable, "-c", LOG_IN_LAYOUTS]
        output = self.run_tool(*command, json.dumps(cases), tool="toco-capture").stderr
        records = map(json.loads, output.splitlines())
        for layout, date_format in cases:
            logger = "my.app" if "(name)" in layout else None
            for severity in ("INFO", "INFO", "WARNING", "ERROR", "FATAL"):
                record = next(records)
                fields = record["severity"], record.get("logger"), record["message"]
                self.assertEqual(fields, (severity, logger, "loss is NaN"), (layout, date_format))

    def test_each_traceback_is_an_annotation_on_its_last_frame(self):
        script = self.folder / "train.py"
        for source, lines in ((CHAINED, [2, 6]), (GROUP, [2]), ("a = 1\nb = (\n", [2])):
            script.write_text(source)
            command = ["--format", "github", "--", sys.executable, script]
            output = self.run_tool(*command, tool="toco-capture", status=1).stderr.decode()
            places = [annotation.split("::")[1] for annotation in output.splitlines()]
            self.assertEqual(places, [f"error file={script},line={line}" for line in lines])

    def test_a_level_hides_all_of_a_deprecation_and_nothing_after_it(self):
        program = "import sys, tensorflow as tf; tf.test.is_gpu_available(); sys.exit('No data.')"
        self.assertIn("Instructions for updating:", self.capture(program=program, status=1))
        self.assertEqual(self.capture("--level", "fatal", program=program, status=1), "No data.\n")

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
        syslog = {"type": "syslog", "path": "log", "tag": "t", "facility": "daemon"}
        daemon = self.enterContext(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        daemon.bind(str(self.folder / "log"))
        switches = {"dedupe": True, "quiet_startup": True, "summary": True}
        rules = {"level": ["info", "a=off"], "drop": ["a"], "format": "json", "fail_on": "fatal"}
        for config, is_valid in (
            ({**switches, **rules, "sinks": [file, console, syslog]}, True),
            ({"level": "warning"}, True),
            ({"pattern": "(?P<level>.)>", "fail_on_match": ["a", "b"]}, True),
            ({"fail_on_match": [1]}, False),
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

"""What the tests against the real tools share."""

import json
import pathlib
import shutil
import subprocess
import tempfile
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(shutil.which("toco-log")).parents[1]
SAMPLE = ROOT / "tests/data/sample.tflite"


class ToolTest(unittest.TestCase):
    """Runs the executables, and gives each test an empty folder."""

    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_tool(self, *arguments, stdin=b"", status=0, tool="toco-log"):
        result = subprocess.run([tool, *arguments], input=stdin, capture_output=True)
        self.assertEqual(result.returncode, status, result.stderr.decode())
        return result

    def json_of(self, *arguments, **options):
        return json.loads(self.run_tool(*arguments, "--format", "json", **options).stdout)

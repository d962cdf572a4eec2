"""Checks that this build reads the files that each release wrote, and prints the same values.

The commands.jsonl in each release's folder lists commands, with the exit status and the JSON lines
that the release gave for each. A later build may add fields, reword its own sentences, and list
more rules under `policy`.
"""

import json
import os
import subprocess
import unittest

from harness import ROOT, ToolTest

RELEASES = [ROOT.parent / "shared" / name for name in ("release", "release-2")]
SENTENCE_FIELDS = {"message", "reason", "remedy", "not_checked"}
# The keys of these objects are names from the input, so a new key is a changed value.
MAP_FIELDS = {"built_in_ops", "custom_ops", "select_ops", "values_per_tag", "decisions", "events"}


def differences(old, new, sentence_fields=SENTENCE_FIELDS, path="", field=""):
    """Yields a description of each change from `old` to `new` that is not allowed."""
    if isinstance(old, dict) and isinstance(new, dict):
        if field in MAP_FIELDS:
            yield from (f"{path}.{key} is new" for key in new.keys() - old.keys())
        for key in old:
            if key in new:
                yield from differences(old[key], new[key], sentence_fields, f"{path}.{key}", key)
            else:
                yield f"{path}.{key} is missing"
    elif field == "policy" and isinstance(old, list) and isinstance(new, list):
        yield from (f"{path} lacks {rule!r}" for rule in old if rule not in new)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, items in enumerate(zip(old, new)):
            yield from differences(*items, sentence_fields, f"{path}[{index}]", field)
    else:
        is_reworded = field in sentence_fields and all(
            isinstance(text, str) and text for text in (old, new)
        )
        # In Python, True == 1.
        is_equal = old == new and isinstance(old, bool) == isinstance(new, bool)
        if not is_equal and not is_reworded:
            yield f"{path} was {old!r} and is now {new!r}"


class ComparisonTest(unittest.TestCase):
    OLD = {"size": 1, "ops": ["A", "B"], "select_ops": {}, "message": "a", "not_checked": ["b"]}

    def test_added_fields_and_reworded_sentences_are_allowed(self):
        new = self.OLD | {"size": 1.0, "added": 2, "message": "c", "not_checked": ["d"]}
        self.assertEqual(list(differences([self.OLD], [new])), [])

    def test_every_other_change_is_reported(self):
        for field, values in {
            "size": [2, "1", True, None, [1]],
            "ops": [["B", "A"], ["A"], ["A", "B", "C"]],
            "select_ops": [{"Erf": 1}, []],
            "message": ["", 1],
            "not_checked": [[], ["b", "c"], "b"],
        }.items():
            without_field = {key: value for key, value in self.OLD.items() if key != field}
            for new in [without_field, *(self.OLD | {field: value} for value in values)]:
                with self.subTest(new):
                    self.assertNotEqual(list(differences([self.OLD], [new])), [])
        self.assertNotEqual(list(differences([self.OLD], [])), [])


class ReleaseTest(ToolTest):
    def test_each_command_gives_the_same_status_and_values(self):
        cases = [
            (release, json.loads(line))
            for release in RELEASES
            for line in (release / "commands.jsonl").read_text().splitlines()
        ]
        self.assertGreaterEqual(len(cases), 43)
        for release, case in cases:
            with self.subTest(case["command"], release=release.name):
                result = subprocess.run(
                    ["bash", "-c", case["command"]],
                    cwd=release,
                    env=os.environ | {"TZ": "UTC"},
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                )
                self.assertEqual(result.returncode, case["status"], result.stderr)
                printed = [json.loads(line) for line in result.stdout.splitlines()]
                # The `message` of a captured record is text from the input, and must not change.
                sentence_fields = () if "toco-capture" in case["command"] else SENTENCE_FIELDS
                self.assertEqual(list(differences(case["printed"], printed, sentence_fields)), [])


if __name__ == "__main__":
    unittest.main()

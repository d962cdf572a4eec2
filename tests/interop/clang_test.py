"""toco-train with the real clang, the real libtensorflow, and TensorFlow's parsers."""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
import unittest

import numpy as np
import tensorflow as tf
from google.protobuf import struct_pb2, text_format

from harness import ROOT, ToolTest

sys.path.append(str(ROOT / "scripts"))

import make_eviction_policy  # noqa: E402

REFERENCE = ROOT.parent / "shared/reference/mlgo"
COUNTS = b"0=143 1=285 2=286 4=286 "
# What ml-compiler-opt's inlining configuration asks for.
TRAINER_FEATURES = """
    call_argument_setup call_penalty callee_basic_block_count callee_conditionally_executed_blocks
    callee_users caller_basic_block_count caller_conditionally_executed_blocks caller_users
    callsite_cost callsite_height case_cluster_penalty cold_cc_penalty constant_args
    constant_offset_ptr_args cost_estimate dead_blocks edge_count indirect_call_penalty
    is_multiple_blocks jump_table_penalty last_call_to_static_bonus load_elimination
    load_relative_intrinsic lowered_call_arg_setup nested_inline_cost_estimate nested_inlines
    node_count nr_ctant_params num_loops simplified_instructions sroa_losses sroa_savings
    switch_penalty threshold unsimplified_common_instructions
""".split()
needs_shared = unittest.skipUnless(REFERENCE.exists(), "../shared is absent")


def examples_in(path):
    records = tf.data.TFRecordDataset(str(path))
    return [tf.train.SequenceExample.FromString(record.numpy()) for record in records]


def values(example, key):
    steps = example.feature_lists.feature_list[key].feature
    return [value for step in steps for value in step.int64_list.value or step.float_list.value]


class ClangTest(ToolTest):
    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "tests/data/count_words.cc.txt", self.folder / "main.cc")
        (self.folder / "tmp").mkdir()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)

    def tearDown(self):
        self.assertEqual(os.listdir("tmp"), [])
        commands = subprocess.run("cat /proc/[0-9]*/cmdline", shell=True, capture_output=True)
        self.assertNotIn(str(self.folder / "tmp").encode(), commands.stdout)

    def train(self, *arguments, status=0):
        command = [f"TMPDIR={self.folder / 'tmp'}", "toco-train", *arguments]
        return self.run_tool(*command, tool="env", status=status)

    def host(self, *flags, source="main.cc", compiler="clang++-22", level="-Oz", status=0):
        command = [compiler, level, "-c", source, "-o", "hosted.o"]
        return self.train("host", *flags, "-o", "a.log", "--", *command, status=status)

    def examples(self, log="a.log"):
        self.train("convert", log, "-o", "a.tfrecord")
        return examples_in("a.tfrecord")

    def run_program(self, *sources):
        subprocess.run(["clang++-22", "hosted.o", *sources, "-o", "program"], check=True)
        return subprocess.run(["./program"], check=True, capture_output=True).stdout

    def check_usual_object(self, source):
        for level in ("-O1", "-O2", "-O3", "-Os", "-Oz"):
            with self.subTest(level):
                self.check_usual_object_at(source, level)

    def check_usual_object_at(self, source, level):
        command = ["clang++-22", level, "-Rpass=^inline$", "-c", source, "-o", "usual.o"]
        remarks = subprocess.run(command, check=True, capture_output=True, text=True).stderr
        inlined = len(re.findall(r" inlined into .*\(cost=-?\d", remarks))
        self.host("--reward-command", 'wc -c <"$TOCO_OBJECT"', source=source, level=level)
        usual = (self.folder / "usual.o").read_bytes()
        self.assertEqual((self.folder / "hosted.o").read_bytes(), usual)
        (example,) = self.examples()
        decisions = values(example, "inlining_decision")
        self.assertEqual(decisions, values(example, "inlining_default"))
        self.assertEqual(set(decisions), {0, 1})
        # The log is whole, but for the few calls that the advisor never asks about.
        self.assertAlmostEqual(sum(decisions), inlined, delta=inlined // 50)
        self.assertEqual(values(example, "reward"), [0] * (len(decisions) - 1) + [len(usual)])

    def test_without_a_policy_the_object_is_the_usual_one(self):
        self.check_usual_object("main.cc")

    def test_a_recursive_call_is_inlined_as_usual_and_warnings_come_once(self):
        source = "int g(int); int f(int x) { return x < 0 ? f(-x) * 3 : g(x); }\n#warning once"
        (self.folder / "self.cc").write_text(source)
        usual = subprocess.run(["clang++-22", "-Oz", "-c", "self.cc"], capture_output=True)
        self.assertEqual(self.host(source="self.cc").stderr, usual.stderr)
        objects = [(self.folder / name).read_bytes() for name in ("hosted.o", "self.o")]
        self.assertEqual(*objects)

    def test_a_first_decision_of_zero_is_told_from_a_clang_that_sends_none(self):
        body = "".join(f"g({n});" for n in range(99))
        source = f"void g(int); void big() {{ {body} }} void f() {{ big(); big(); }}"
        (self.folder / "big.cc").write_text(source)
        self.host(source="big.cc")
        self.assertEqual(values(self.examples()[0], "inlining_decision")[0], 0)
        refusal = self.host(compiler="clang++-19", status=2).stderr
        self.assertIn(b"does not send its own inlining decisions", refusal)
        self.assertFalse(os.path.exists("hosted.o"))

    def test_a_compilation_that_optimizes_nothing_is_an_error(self):
        self.assertIn(b"nothing to log", self.host(level="-O0", status=2).stderr)
        self.assertFalse(os.path.exists("a.log"))

    def test_a_cxx20_project_needs_no_build_first(self):
        command = "clang++-22 -Oz -std=gnu++20 @main.cc.o.modmap -o main.cc.o -c main.cc"
        entry = {"directory": str(self.folder), "file": "main.cc", "command": command}
        (self.folder / "commands.json").write_text(json.dumps([entry]))
        self.train("host", "--compile-commands", "commands.json", "-o", "a.log")
        self.assertEqual(set(values(self.examples()[0], "inlining_decision")), {0, 1})

    def test_a_compile_error_or_a_bad_reward_leaves_no_log(self):
        (self.folder / "bad.cc").write_text("int f() { return oops; }")
        self.assertIn(b"undeclared identifier", self.host(source="bad.cc", status=1).stderr)
        self.assertIn(b"'many'", self.host("--reward-command", "echo many", status=2).stderr)
        self.assertFalse(os.path.exists("a.log"))

    def test_our_eviction_policy_gives_a_program_that_runs(self):
        make_eviction_policy.save(self.folder / "policy")
        self.train("specs", "policy", "--decision", "index_to_evict")
        self.host("--advisor", "regalloc", "--policy", "policy")
        self.assertEqual(self.run_program(), COUNTS)
        self.assertGreater(len(self.examples()), 1)
        self.assertRegex(self.train("eval", "--policy", "policy", "a.log").stderr, rb"\(100.0%\)")
        self.assertIn(b"inlining_decision", self.host("--policy", "policy", status=2).stderr)

    def test_a_policy_that_picks_a_masked_register_is_stopped(self):
        make_eviction_policy.save(self.folder / "policy", lambda mask, _: tf.argmin(mask, axis=1))
        result = self.host("--advisor", "regalloc", "--policy", "policy", status=2)
        self.assertIn(b"which the mask rules out", result.stderr)
        self.assertFalse(os.path.exists("a.log") or os.path.exists("hosted.o"))

    def test_the_manuals_walk_from_a_project_to_a_tfrecord_file(self):
        source = "static int f(int x) { return x + 1; } int g(int x) { return f(x); }"
        (self.folder / "second.cc").write_text(source)
        (self.folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.25)\nproject(p CXX)\n"
            "add_executable(p main.cc second.cc)\n"
        )
        manual = (ROOT / "docs/toco-train.md").read_text()
        walk = re.search(r"^    cmake -B build.*\n(    .*\n)+", manual, re.M).group()
        warnings = subprocess.run(["bash", "-ec", walk], check=True, capture_output=True).stderr
        self.assertIn(b"drops a sequence of under 3 steps: here 1 of 2", warnings)
        self.assertNotIn(b"no reward", warnings)
        self.assertEqual(list(self.folder.glob("build/**/*.cc.o*")), [])
        first, second = examples_in("project.tfrecord")
        self.assertEqual(values(second, "inlining_decision"), [1])

        # ml-compiler-opt reads the file uncompressed, and parses each list as scalars.
        types = dict.fromkeys([*TRAINER_FEATURES, "inlining_decision"], tf.int64)
        types["reward"] = tf.float32
        lists = {name: tf.io.FixedLenSequenceFeature((), kind) for name, kind in types.items()}
        parsed = tf.io.parse_single_sequence_example(first.SerializeToString(), None, lists)[1]
        steps = len(values(first, "inlining_decision"))
        self.assertGreater(steps, 2)
        self.assertEqual({tuple(tensor.shape) for tensor in parsed.values()}, {(steps,)})
        self.assertEqual(values(first, "reward"), [0] * steps)

        # One file that fails costs only its own record.
        (self.folder / "main.cc").write_text("oops")
        project = ["--compile-commands", "build/compile_commands.json"]
        self.assertIn(b"left out", self.train("host", *project, "-o", "rest", status=1).stderr)
        self.assertEqual(len(examples_in("rest")), 1)

    def test_tensorflow_parses_each_output(self):
        self.host()
        (expected,) = self.examples()
        text, binary, struct = (
            self.train("convert", "a.log", "--to", form).stdout
            for form in ("text", "binary", "struct")
        )
        self.assertEqual(text_format.Parse(text, tf.train.SequenceExample()), expected)
        self.assertEqual(tf.train.SequenceExample.FromString(binary), expected)
        packed = base64.b64decode(struct_pb2.Struct.FromString(struct)[""])
        self.assertEqual(tf.train.SequenceExample.FromString(packed), expected)
        features = {"callee_users": tf.io.FixedLenSequenceFeature([1], tf.int64)}
        parsed = tf.io.parse_single_sequence_example(binary, sequence_features=features)[1]
        self.assertEqual(list(parsed["callee_users"][:, 0]), values(expected, "callee_users"))

        with tf.io.TFRecordWriter("theirs", "GZIP") as writer:
            writer.write(expected.SerializeToString())
        self.assertEqual(self.examples("theirs"), [expected])

    @needs_shared
    def test_the_reference_logs_and_the_usual_object_of_their_source(self):
        for name in ("inliner_clang22", "regalloc_clang19", "with_rewards"):
            expected = examples_in(REFERENCE / f"{name}.expected.tfrecord")
            self.assertEqual(self.examples(REFERENCE / f"{name}.log"), expected)
        self.check_usual_object(REFERENCE / "sample.cc")

    @needs_shared
    def test_the_reference_policies(self):
        caller = "#include <vector>\nint f(std::vector<int>&);\n"
        caller += "int main() { std::vector<int> v = {9, 4, 9}; return f(v) != 6; }"
        (self.folder / "caller.cc").write_text(caller)
        make_eviction_policy.save(self.folder / "evict")
        self.host("--advisor", "regalloc", "--policy", "evict", source=REFERENCE / "sample.cc")
        self.run_program("caller.cc")
        for name in ("mlp", "small_callee"):
            policy = REFERENCE / "policies" / name
            result = self.train("eval", "--policy", policy, REFERENCE / "inliner_clang22.log")
            self.assertIn(b"not checked", result.stderr)
            lines = policy.with_suffix(".expected.jsonl").read_text().splitlines()
            for ours, theirs in zip(result.stdout.splitlines(), lines, strict=True):
                ours, theirs = json.loads(ours), json.loads(theirs)
                self.assertEqual(list(ours), ["context", "observation", *theirs])
                for key in theirs:
                    np.testing.assert_allclose(ours[key], theirs[key], rtol=0, atol=1e-5)
            self.host("--policy", policy, source=REFERENCE / "sample.cc")
            self.run_program("caller.cc")


if __name__ == "__main__":
    unittest.main()

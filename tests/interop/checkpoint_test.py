"""toco-summary weights on the checkpoints and SavedModels that TensorFlow writes."""

import json
import shutil
import unittest

import keras
import ml_dtypes
import numpy as np
import tensorflow as tf
from harness import ROOT
from summary_harness import TYPES, SummaryToolTest, sample, summarize

v1 = tf.compat.v1
SHARED = ROOT.parent / "shared"


def save(prefix, tensors):
    tf.raw_ops.SaveV2(
        prefix=str(prefix),
        tensor_names=list(tensors),
        shape_and_slices=[""] * len(tensors),
        tensors=list(tensors.values()),
    )


class CheckpointTest(SummaryToolTest):
    def weights(self, path, status=0):
        """The report, and each histogram by its tag."""
        logdir = self.folder / "logs"
        shutil.rmtree(logdir, ignore_errors=True)
        flags = ["--logdir", logdir, "--format", "json"]
        report = self.summary("weights", path, *flags, status=status).stdout
        events = [e for file in logdir.iterdir() for e in v1.train.summary_iterator(str(file))]
        summaries = [event.summary for event in events if event.HasField("summary")]
        return json.loads(report), {s.value[0].tag: s.SerializeToString() for s in summaries}

    def assert_like_tensorflow(self, path, prefix):
        """Compares each variable of numbers, and returns the report and their tags."""
        report, summaries = self.weights(path)
        rows = report["histograms"]
        tags = {row["checkpoint_key"]: row["tag"] for row in rows if "checkpoint_key" in row}
        reader = tf.train.load_checkpoint(str(prefix))
        expected = {
            key
            for key, dtype in reader.get_variable_to_dtype_map().items()
            if dtype.name in TYPES.split() and not key.startswith("_all_variables/")
        }
        self.assertEqual(set(tags), expected)
        for key, tag in tags.items():
            values = reader.get_tensor(key)
            self.assert_same_summary(summaries[tag], summarize(values, tag), values)
        return report, sorted(tags.values())

    def test_every_element_type(self):
        values = {name: sample(name, 3000) for name in TYPES.split()}
        tensors = {name: tf.constant(array) for name, array in values.items()}
        for name in ("qint8", "quint8", "qint16", "quint16", "qint32"):
            values[name] = sample(name[1:], 50)
            tensors[name] = tf.constant(values[name].view(tf.as_dtype(name).as_numpy_dtype), name)
        narrow = {"bool": np.array([True, False, True])}
        narrow["int4"] = np.arange(-8, 7).astype(ml_dtypes.int4)
        narrow["uint4"] = np.arange(1, 16).astype(ml_dtypes.uint4)
        for kind in ("e4m3fn", "e5m2", "e4m3fnuz", "e4m3b11fnuz", "e5m2fnuz"):
            name = f"float8_{kind}"
            narrow[name] = np.arange(256, dtype="uint8").view(getattr(ml_dtypes, name))
        for name, array in narrow.items():
            tensors[name] = tf.constant(array)
            wide = array.astype("float32")
            values[name] = wide[np.isfinite(wide)]
        tensors |= {"complex": tf.constant([1j]), "text": tf.constant(["a", "", "b" * 300])}
        save(self.folder / "c", tensors)

        # Some of the values are NaN.
        report, summaries = self.weights(self.folder / "c", status=1)
        self.assertEqual(set(summaries), set(values))
        for name, array in values.items():
            with self.subTest(name):
                self.assert_same_summary(summaries[name], summarize(array, name), array)
        reasons = [entry["reason"] for entry in report["skipped"]]
        self.assertEqual(reasons, ["its type is complex128", "its type is string"])

    def test_a_keras_export_has_each_weight_once_by_its_name(self):
        layers = [keras.layers.Dense(9, name="a"), keras.layers.Dense(2, name="b")]
        keras.Sequential([keras.Input([30]), *layers], name="m").export(self.folder / "m")
        archive = shutil.make_archive(self.folder / "m", "gztar", self.folder, "m")
        for path in (self.folder / "m", self.folder / "m/saved_model.pb", archive):
            report, tags = self.assert_like_tensorflow(path, self.folder / "m/variables/variables")
            self.assertEqual(tags, ["m/a/bias", "m/a/kernel", "m/b/bias", "m/b/kernel"])
            self.assertIn("it is a copy of m/a/kernel", [e["reason"] for e in report["skipped"]])

    def test_a_tensorflow_2_checkpoint_in_many_shards(self):
        module = tf.Module()
        module.large = tf.Variable(sample("float32", 1_500_000).reshape(-1, 3), name="embedding")
        module.layers = [
            {"w": tf.Variable([1.0 + n]), "b": tf.Variable(n, name="b")} for n in (0, 1)
        ]
        iterator = iter(tf.data.Dataset.range(9))
        policy = tf.train.experimental.MaxShardSizePolicy(5_000_000)
        options = tf.train.CheckpointOptions(experimental_sharding_callback=policy)
        checkpoint = tf.train.Checkpoint(net=module)
        checkpoint.save(self.folder / "run/c")
        module.large.assign_add(module.large)
        prefix = checkpoint.save(self.folder / "run/c", options)
        shards = sorted(self.folder.glob("run/c-2.data-*"))
        self.assertGreater(len(shards), 1)
        for path in (prefix, f"{prefix}.index", shards[-1], self.folder / "run"):
            tags = self.assert_like_tensorflow(path, prefix)[1]
        layers = [f"net/layers/{n}/{name}" for n in (0, 1) for name in "bw"]
        self.assertEqual(tags, ["embedding", *layers, "save_counter"])

        prefix = tf.train.Checkpoint(data=iterator).save(self.folder / "iterator")
        [skipped] = self.assert_like_tensorflow(prefix, prefix)[0]["skipped"]
        self.assertEqual(skipped["reason"], "its type is variant")

    def test_a_tensorflow_1_model_with_partitioned_variables(self):
        (self.folder / "run").mkdir()
        (self.folder / "old").mkdir()
        config = v1.ConfigProto(device_count={"CPU": 2})
        with tf.Graph().as_default(), v1.Session(config=config) as session:
            for axis in (0, 1):
                with tf.device(f"/cpu:{axis}"):
                    parts = v1.fixed_size_partitioner(3, axis)
                    v1.get_variable("table" + "s" * axis, [700, 90], partitioner=parts)
            v1.get_variable("local", [], collections=[v1.GraphKeys.LOCAL_VARIABLES])
            session.run(v1.global_variables_initializer())
            prefix = v1.train.Saver(sharded=True).save(session, str(self.folder / "run/c"), 7)
            v1.train.Saver(write_version=1).save(session, str(self.folder / "old/c"))
            builder = v1.saved_model.Builder(str(self.folder / "m"))
            builder.add_meta_graph_and_variables(session, ["serve"])
            builder.save()
        self.assertEqual(len(list(self.folder.glob("run/c-7.data-*"))), 2)
        for path, unread in ((self.folder / "m", "(graph)"), (f"{prefix}.meta", "local")):
            report, tags = self.assert_like_tensorflow(path, prefix)
            self.assertEqual(tags, ["table", "tables"])
            skipped = [e["tag"] for e in report["skipped"] if "is string" not in e["reason"]]
            self.assertEqual(skipped, [unread])
        moved = (self.folder / "run").rename(self.folder / "moved")
        self.assert_like_tensorflow(moved, moved / "c-7")
        for path in (self.folder / "old", self.folder / "old/c"):
            refusal = self.summary("weights", path, "--logdir", self.folder / "no", status=2)
            self.assertIn(b"in the V1 format", refusal.stderr)

    @unittest.skipUnless(SHARED.is_dir(), "../shared is absent")
    def test_public_saved_models(self):
        indexes = sorted(SHARED.glob("corpus/saved_model/*/variables/variables.index"))
        self.assertGreater(len(indexes), 5)
        for index in indexes:
            with self.subTest(index):
                folder, prefix = index.parents[1], index.with_suffix("")
                if len(tf.train.list_variables(str(prefix))) > 1:
                    self.assert_like_tensorflow(folder, prefix)
                else:  # Only its object graph is saved.
                    self.summary("weights", folder, "--logdir", self.folder / "no", status=2)


if __name__ == "__main__":
    unittest.main()

"""Writes 50 million normally distributed values of a type, then times HistogramSummary on them
once for each line of input.

    time_tensorflow_histogram.py TYPE FILE
"""

import sys
import time

import numpy as np
import tensorflow as tf


def main(type_name: str, path: str) -> None:
    dtype = tf.as_dtype(type_name)
    normal = np.random.default_rng(1).standard_normal(50_000_000)
    if dtype.is_integer:
        # Four deviations to either side fill the type's range.
        middle, size = (dtype.min + dtype.max + 1) / 2, dtype.max - dtype.min + 1
        normal = np.clip(np.floor(middle + normal * size / 8), dtype.min, dtype.max)
    values = normal.astype(dtype.as_numpy_dtype)
    values.tofile(path)
    if type_name == "float32":
        np.save(f"{path}.npy", values)
    tensor = tf.constant(values)
    for _ in sys.stdin:
        start = time.perf_counter()
        tf.raw_ops.HistogramSummary(tag="t", values=tensor)
        print(time.perf_counter() - start, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Has our protoc write the classes of some of TensorFlow's own messages into this folder."""

import subprocess

from google.protobuf import descriptor_pb2
from tensorflow.core.example import example_pb2, feature_pb2
from tensorflow.lite.toco.logging import toco_conversion_log_pb2

files = descriptor_pb2.FileDescriptorSet()
for module in (feature_pb2, example_pb2, toco_conversion_log_pb2):
    module.DESCRIPTOR.CopyToProto(files.file.add())
subprocess.run(
    ["protoc", "--descriptor_set_in=/dev/stdin", "--cpp_out=.", *(one.name for one in files.file)],
    input=files.SerializeToString(),
    check=True,
)

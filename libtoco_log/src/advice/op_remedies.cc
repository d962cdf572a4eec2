#include "libtoco_log/src/advice/op_remedies.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "libtoco_log/src/base/strings.h"

namespace toco_log {
namespace {

constexpr std::string_view kExportWithFixedBatch =
    "model.export(folder, input_signature=[tf.TensorSpec([1, "
    "*model.input_shape[1:]], model.inputs[0].dtype)])";

constexpr auto kOpRemedies = std::to_array<OpRemedy>({
    {.ops = "TensorList*",
     .reason = "dynamic",
     .cause = "tensor_list",
     .advice = "A Keras LSTM or GRU needs these for a dynamic batch size. Give "
               "the layer `unroll=True` if the sequence has a fixed length, or "
               "export with a fixed batch size:",
     .python = kExportWithFixedBatch},
    {.ops = "FULLY_CONNECTED",
     .version = 12,
     .advice = "Version 12 has a scale for each channel of its weights, and "
               "needs runtime 2.17. To get version 9, convert with:",
     .python =
         "converter._experimental_disable_per_channel_quantization_for_dense_"
         "layers = True"},
    {.ops = "AddV2 BatchMatMulV2 BiasAdd ConcatV2 Conv2D DepthwiseConv2dNative "
            "MatMul MaxPool Mul RealDiv Relu Sigmoid Softmax StridedSlice Sub "
            "Transpose",
     .reason = "float",
     .advice = "If the model computes in float16, bfloat16 or float64, as with "
               "mixed precision, build it in float32 and load the weights into "
               "that. Before you build it:",
     .python = "keras.config.set_dtype_policy('float32')"},
    {.ops = "Conv2D DepthwiseConv2dNative",
     .reason = "dynamic",
     .advice = "If the converter cannot infer the number of input channels, as "
               "after a MelSpectrogram or a reshape to computed sizes, give "
               "every input a fixed size, the batch too:",
     .python = kExportWithFixedBatch},
    {.ops = "CombinedNonMaxSuppression",
     .advice = "Only the suppression for one image and one class is built in. "
               "Run that for each class:",
     .python = "kept = [tf.image.non_max_suppression(boxes, of_class, "
               "max_boxes, iou) for of_class in tf.unstack(scores, axis=1)]"},
    {.ops = "NonMaxSuppressionV*",
     .advice = "The built-in takes float32 boxes whose last size is known to "
               "be 4. Convert with `TFLITE_BUILTINS` among the supported ops, "
               "and write:",
     .python = "kept = tf.image.non_max_suppression(tf.reshape(tf.cast(boxes, "
               "tf.float32), [-1, 4]), tf.cast(scores, tf.float32), max_boxes, "
               "iou)"},
    {.ops = "Erf Erfc",
     .advice = "If this is part of a GELU that is written out, use "
               "TensorFlow's own, which becomes a built-in:",
     .python = "y = tf.nn.gelu(x)"},
    {.ops = "StringLower StaticRegexReplace StringSplitV2",
     .advice = "Text processing has no built-ins. Tokenize in the app, and "
               "convert the layers after the TextVectorization:",
     .python = "model = keras.Sequential([keras.Input([length], "
               "dtype='int32'), *model.layers[1:]])"},
    {.ops = "HashTableV2 LookupTableFindV2 LookupTableImportV2",
     .advice = "The built-in tables are static, and map strings to int64 or "
               "int64 to strings. Give every table such types:",
     .python = "table = tf.lookup.StaticHashTable(tf.lookup."
               "KeyValueTensorInitializer(words, tf.cast(ids, tf.int64)), -1)"},
    {.ops = "ResourceScatterNdUpdate",
     .advice = "This write turns all of the model's variables into select ops. "
               "Assign the whole value instead:",
     .python = "v.assign(tf.tensor_scatter_nd_update(v, indices, updates))"},
    {.ops = "ExtractImagePatches",
     .advice = "A convolution with an identity kernel gives the same patches, "
               "of k by k pixels and c channels:",
     .python = "y = tf.nn.conv2d(x, tf.reshape(tf.eye(k * k * c), [k, k, c, "
               "-1]), stride, padding)"},
    {.ops = "CropAndResize",
     .advice = "Round each box to whole pixels, then slice and resize:",
     .python = "y = tf.compat.v1.image.resize_bilinear(x[:, top:bottom + 1, "
               "left:right + 1], size, align_corners=True)"},
    {.ops = "MaxPool3D",
     .advice = "Pool each plane, and then the depth. For a window and a stride "
               "of k, and an input of [batch, d, h, w, c] where k divides d:",
     .python = "y = tf.reduce_max(tf.reshape(tf.nn.max_pool2d(tf.reshape(x, "
               "[-1, h, w, c]), k, k, 'VALID'), [-1, d // k, k, h // k, w // "
               "k, c]), 2)"},
    {.ops = "AvgPool3D",
     .advice = "A convolution gives the same averages. For a window and a "
               "stride of k, and c channels:",
     .python = "y = tf.nn.conv3d(x, tf.ones([k, k, k, 1, 1]) * tf.eye(c) / "
               "k**3, [1, k, k, k, 1], 'VALID')"},
    {.ops = "StridedSlice",
     .reason = "new axis",
     .advice = "If this adds an axis to a tensor with two dynamic sizes, as "
               "`x[..., tf.newaxis]` does to a spectrogram, write:",
     .python = "y = tf.expand_dims(x, -1)"},
    {.ops = "StridedSlice Transpose",
     .reason = "rank",
     .advice = "If a slice has more than five dimensions, or a transpose more "
               "than six, merge neighbouring dimensions with `tf.reshape` "
               "before it, and split them after it."},
    {.ops = "Roll",
     .advice = "The converter needs fixed sizes and a constant shift. Join two "
               "slices instead, here along axis 1:",
     .python = "y = tf.concat([x[:, -shift:], x[:, :-shift]], 1)"},
    {.ops = "IRFFT",
     .advice = "Only the forward transform is built in. For n frequency bins, "
               "multiply by the matrices of the inverse:",
     .python = "y = tf.math.real(x) @ np.fft.irfft(np.eye(n)) + "
               "tf.math.imag(x) @ np.fft.irfft(1j * np.eye(n))"},
    {.ops = "Einsum",
     .advice = "Only matrix products are built in. Where a label is in one "
               "operand and not in the result, sum over that axis with "
               "`tf.reduce_sum` first."},
    {.ops = "MatrixInverse",
     .advice = "Invert the matrix in the app, and make the inverse an input of "
               "the model."},
    {.ops = "Atan",
     .advice = "The form with two arguments is built in:",
     .python = "y = tf.atan2(x, tf.ones_like(x))"},
    {.ops = "Softsign",
     .advice = "Write it out:",
     .python = "y = x / (1 + tf.abs(x))"},
});

}  // namespace

bool OpRemedy::Helps(const RefusedOp& op) const {
  const auto names_op = [&](std::string_view pattern) {
    return pattern.ends_with('*')
               ? op.name.starts_with(pattern.substr(0, pattern.size() - 1))
               : op.name == pattern;
  };
  return op.version == version &&
         (op.reason.empty() || Contains(op.reason, reason)) &&
         std::ranges::any_of(Split(ops, ' '), names_op);
}

std::span<const OpRemedy> AllOpRemedies() { return kOpRemedies; }

std::string WithOpRemedies(const RefusedOp& op, std::string_view general) {
  std::vector<std::string> parts = {std::string(general)};
  for (const OpRemedy& remedy : kOpRemedies) {
    if (!remedy.Helps(op)) continue;
    parts.emplace_back(remedy.advice);
    if (!remedy.python.empty())
      parts.push_back(fmt::format("`{}`.", remedy.python));
  }
  return Join(parts, " ");
}

}  // namespace toco_log

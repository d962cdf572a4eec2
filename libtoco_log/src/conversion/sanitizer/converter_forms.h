// What converters, quantizers and compilers print.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_CONVERTER_FORMS_H_
#define LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_CONVERTER_FORMS_H_

#include <array>

#include "libtoco_log/src/conversion/sanitizer/message_forms.h"

namespace toco_log::forms {

inline constexpr auto kConverters = [] {
  using enum FormEffect;
  using enum FormKind;
  using enum OpClass;
  return std::to_array<MessageForm>({
      // The MLIR converter, 2.0 to 2.4.
      {kSelectOpsSentence, kFailure, "", kListOrLines, kSelect},
      {kCustomOpsSentence, kFailure, "", kListOrLines, kCustom},
      // 2.5 on.
      {"TF Select ops:", kFailure, "", kClosingList, kSelect},
      {"Flex ops:", kNeutral, "", kClosingList, kSelect},
      {"Some ops in the model are custom ops", kFailure, "", kCustomHeading},
      {"lite/guide/ops_custom", kNeutral, "", kCustomHeading},
      {"ConverterError", kFailure, "", kCustomHeading},
      {"failed while converting", kFailure, "", kCustomHeading},
      {"need TFLite custom op implementation(s):", kNeutral, "",
       kCustomWarning},
      {"Custom ops:", kNeutral, "", kCustomList, kCustom},
      {"Some ops are not supported by the native TFLite runtime", kFailure},
      // Single diagnostics.
      {"' op is neither a custom op nor a flex op", kFailure, "", kNameBefore},
      {"Error code: ERROR_NEEDS_FLEX_OPS", kFailure, "", kErrorCode, kSelect},
      {"Error code: ERROR_NEEDS_CUSTOM_OPS", kFailure, "", kErrorCode, kCustom},
      {"' op is not part of the vhlo support yet", kFailure, "", kNameBefore},
      {"' op requires element_shape to be", kFailure, "tensor_list",
       kNameBefore},
      {"Lowering tensor list ops is failed", kFailure, "tensor_list"},
      {"' op ", kNeutral, "", kRejectedOp},
      {"failed to legalize operation '", kFailure, "", kQuotedName},
      {"Op type not registered '", kGeneralFailure, "op_not_registered",
       kRegistryName},
      {"No OpKernel was registered to support Op '", kGeneralFailure,
       "op_not_registered", kRegistryName},
      {"Failed to functionalize Control Flow V1 ops", kFailure,
       "control_flow_v1"},
      {"Variable constant folding is failed", kFailure, "variable_folding"},
      {"Model size is bigger than 2gb", kFailure, "model_too_large"},
      {"exceeds maximum protobuf size of 2GB", kCauseOnly, "model_too_large"},
      {"missing attribute 'value'", kCauseOnly, "keras_version"},
      {"has no attribute '_get_save_spec'", kFailure, "keras_version"},
      {"descriptor does not support '_DictWrapper'", kCauseOnly,
       "keras_version"},
      {"Keras 3 only supports V3", kCauseOnly, "keras_version"},
      {"None is only supported in the 1st dimension", kFailure,
       "dynamic_shapes"},
      {"SavedModel file does not exist at", kFailure, "file_not_found"},
      {"Only support at least one signature key", kFailure, "signature"},
      {"Only support a single signature key", kFailure, "signature"},
      {"can only convert a single ConcreteFunction", kFailure, "signature"},
      {"Invalid signature key", kFailure, "signature"},
      {"Dimensions must be equal", kErrorLine, "shape_mismatch"},
      {"}} = ", kNeutral, "", kGraphNode},
      {"Could not translate MLIR to FlatBuffer", kFailure},
      {"): error: ", kErrorAtAnyLevel},
      {":0: error: ", kErrorAtAnyLevel},
      {"error: 'tf", kErrorAtAnyLevel},
      // Grappler logs a pass that it has to skip as an error.
      {"optimizers/meta_optimizer.cc:", kHarmless},
      {"optimizers/dependency_optimizer.cc:", kHarmless},
      {"grappler/grappler_item_builder.cc:", kHarmless},
      // Other errors after which TensorFlow goes on.
      {"Skipping the delay kernel", kHarmless},
      {"Delay kernel timed out", kHarmless},
      {"slow_operation_alarm.cc:", kHarmless},
      {"NodeDef mentions attribute use_unbounded_threadpool", kHarmless},
      {"hub.KerasLayer is trainable but has zero trainable", kHarmless},

      // TOCO.
      {"Here is a list of operators for which you will need custom "
       "implementations:",
       kFailure, "", kList},
      {"doesn't support control flow ops:", kFailure, "", kList},
      {"not supported by TensorFlow Flex runtime:", kFailure, "", kList},
      {"is lacking min/max data", kFailure, "calibration_empty"},

      // Quantization and calibration.
      {"Quantization not yet supported for op: '", kFailure,
       "op_not_quantizable", kQuotedName},
      {"Quantization not yet supported for op:", kFailure, "op_not_quantizable",
       kName},
      {"-bit not yet supported for op: '", kFailure, "op_not_quantizable",
       kQuotedName},
      {"-bit not yet supported for op:", kFailure, "op_not_quantizable", kName},
      {"Unable to quantize buffer or min/max value", kFailure,
       "op_not_quantizable", kBuiltinAfter},
      {"Invalid quantization params for op", kFailure, "op_not_quantizable",
       kBuiltinAfter},
      {"Failed to quantize: ", kGeneralFailure, "op_not_quantizable"},
      {"`representative_dataset` must be specified", kFailure,
       "calibration_missing"},
      {"representative_dataset is required when", kFailure,
       "calibration_missing"},
      {"Provide an input generator for representative", kFailure,
       "calibration_missing"},
      {"`quantized_input_stats` flag must be defined", kFailure,
       "calibration_missing"},
      {"should be recorded during calibration", kFailure, "calibration_empty"},
      {"resulted in Nan value during calibration", kFailure, "calibration_nan"},
      {"Empty min/max for tensor", kFailure, "calibration_empty"},
      {"Unable to find min/max value", kFailure, "calibration_empty",
       kBuiltinAfter},
      {"Unable to find buffer or min/max value", kFailure, "calibration_empty",
       kBuiltinAfter},
      {"You need to provide either a dictionary with input", kFailure,
       "calibration_format"},
      {"Invalid input shapes: expected", kFailure, "calibration_format"},
      {"Invalid input size: expected", kFailure, "calibration_format"},
      {"Invalid input type: expected input to be a list", kFailure,
       "calibration_format"},
      {"'generator' object is not callable", kCauseOnly, "calibration_format"},
      {"and inference_output_type must be", kFailure, "io_type"},
      {"Unsupported input type ", kCauseOnly, "io_type"},
      {"Unsupported output type ", kCauseOnly, "io_type"},

      // The Edge TPU compiler.
      {"Internal compiler error. Aborting", kFailure, "edge_tpu_compiler"},
      {"Compilation failed!", kGeneralFailure, "edge_tpu_compiler"},
      {"Compilation failed: Model failed in", kGeneralFailure,
       "edge_tpu_compiler"},
      {"Compilation failed: Internal error", kGeneralFailure,
       "edge_tpu_compiler"},
      {"Compilation timeout. This is usually", kFailure, "edge_tpu_too_large"},
      {"due to large activation tensors", kFailure, "edge_tpu_too_large"},
      {"Model not quantized", kFailure, "not_quantized"},
      {"Invalid model: ", kGeneralFailure, "invalid_model"},
      {"Searching for valid delegate", kNeutral, "", kSearchStart},
      {"Model compiled successfully", kNeutral, "", kSearchSuccess},
      {"Count      Status", kNeutral, "", kFallbackStart},
      {"Count Status", kNeutral, "", kFallbackStart},
      {"Count\tStatus", kNeutral, "", kFallbackStart},

      // litert-torch, and the exporters of PyTorch.
      {"Lowering not found:", kFailure, "torch_lowering", kName},
      {"torch._dynamo.exc.", kErrorLine, "torch_export"},
      {"GuardOnDataDependentSymNode", kCauseOnly, "torch_export"},
      {"GuardOnDataDependentSymNode: ", kErrorLine, "torch_export"},
      {"ConstraintViolationError", kFailureUnlessWarning, "torch_export"},
      {"Could not guard on data-dependent expression", kCauseOnly,
       "torch_export"},
      {"is not exportable by torch.export", kFailure, "torch_export"},
      {"sample_args must be a tuple", kFailure, "torch_export"},
      {"tinynn.converter.base) Unsupported ops:", kFailure, "", kList},
      {"Exporting the operator '", kFailure, "onnx_op_unsupported",
       kQuotedName},
      {"Exporting the operator ", kNeutral, "onnx_op_unsupported", kExportedOp},

      // onnx2tf.
      {" OP is not yet implemented", kFailure, "onnx_op_unsupported",
       kWordBefore},
      {"ONNX op is not supported by flatbuffer_direct:", kFailure,
       "onnx_op_unsupported", kName},
      {"flatbuffer_direct validation failed: op=", kFailure,
       "onnx_op_unsupported", kWordAfter},
      {"onnx_op_type: ", kNeutral, "", kOnnxNode},
      {"The trace log is below", kFailure, "onnx_node_failed", kFailedOnnxNode},
      {"onnx2tf/ops/", kNeutral, "", kOnnxHandler},
      {"onnx2tf\\ops\\", kNeutral, "", kOnnxHandler},
      {"Read this and deal with it", kFailure, "onnx_node_failed"},
  });
}();

}  // namespace toco_log::forms

#endif  // LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_CONVERTER_FORMS_H_

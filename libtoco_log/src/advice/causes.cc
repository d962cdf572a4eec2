#include "libtoco_log/src/advice/causes.h"

#include <algorithm>
#include <array>

namespace toco_log {
namespace {

constexpr auto kCauses = std::to_array<Cause>({
    {"allocation_failed", "The interpreter could not allocate its tensors.",
     "The reason is in the lines before it. `toco-log check` finds missing "
     "kernels and, for Micro, the arena that the model needs."},
    {"arena_too_small", "The tensor arena is too small for the model.",
     "Enlarge the arena that the MicroInterpreter gets. `toco-log check "
     "--target micro` gives the size to declare."},
    {"backend_mismatch", "The LLM bundle has no model for the chosen backend.",
     "Choose the backend that the .litertlm file was built for, and turn on "
     "vision or audio only if the bundle has those models."},
    {"calibration_empty", "Calibration recorded no range for a tensor.",
     "Make `representative_dataset` yield samples, enough to run every branch "
     "of the model. Pass a function that makes a new generator at each call."},
    {"calibration_format", "A calibration sample does not fit the inputs.",
     "Make `representative_dataset` yield a list with one array for each "
     "input, as in `yield [x]`, or a dict by input name."},
    {"calibration_missing",
     "Full-integer quantization has no calibration data.",
     "Set `converter.representative_dataset` to a generator function that "
     "yields 100 or more typical inputs, each as `[x.astype(np.float32)]`."},
    {"calibration_nan", "The model gave NaN on the calibration data.",
     "Preprocess the samples as in training, and run the float model on them "
     "to find the one that gives NaN."},
    {"command_not_run", "The command could not be started.",
     "Check its spelling, the PATH, and that the file is executable."},
    {"compile_failed",
     "LiteRT could not compile the model for its accelerator.",
     "Add the CPU to the accelerators, so that refused ops have a fallback. "
     "If the CPU alone fails too, run `toco-log check` on the model."},
    {"context_too_long", "The prompt and reply do not fit the LLM's cache.",
     "Shorten the prompt or the history, or raise the maximum number of "
     "tokens, up to the cache length that the model was exported with."},
    {"control_flow_v1", "The graph has TensorFlow 1 control flow.",
     "Export it again after `tf.compat.v1.enable_control_flow_v2()`."},
    {"crashed", "The process crashed.",
     "Try the newest release in a clean environment, as mismatched packages "
     "are a common reason. `python -X faulthandler` shows where it happens."},
    {"delegate_failed", "A delegate could not be applied to the model.",
     "Run without the delegate. If that works, keep the CPU as the app's "
     "fallback; if not, the fault is in the model."},
    {"delegate_missing", "A delegate's library or device was not found.",
     "Install the delegate's runtime, in the version that matches the "
     "interpreter, and check that the device is attached and accessible."},
    {"dynamic_shapes", "A tensor's shape is not known before the model runs.",
     "Export with every input dimension fixed, the batch size included, and "
     "move ops whose output size depends on the data out of the model."},
    {"edge_tpu_compiler", "The Edge TPU compiler gave up.",
     "Give it a full-integer model with fixed shapes. `edgetpu_compiler -d` "
     "searches for the largest part that compiles."},
    {"edge_tpu_too_large", "An activation is too large for the Edge TPU.",
     "Lower the input resolution, or let `edgetpu_compiler -d` leave the large "
     "layers to the CPU."},
    {"engine_failed", "The LLM engine could not start or run.",
     "Try the CPU backend and the newest LiteRT-LM, and compare the file's "
     "size with its source, since a cut download fails in this way too."},
    {"file_not_found", "A model file could not be opened.",
     "Check the path from the working directory. For a SavedModel, give the "
     "folder. In an Android app, store the asset with `noCompress`."},
    {"flex_failed", "A select op failed in the Flex delegate.",
     "TensorFlow's reason is in the line before it. Use one release for the "
     "converter, the runtime and its select ops, and give the inputs real "
     "data."},
    {"flex_not_linked", "The model has select ops, and no Flex delegate.",
     "Link tensorflow-lite-select-tf-ops into the app, or rewrite the select "
     "ops that `toco-log show` lists."},
    {"gpu_delegate_failed", "The GPU delegate could not run the model.",
     "Export with fixed shapes, a batch of 1 and at most 4 dimensions, and "
     "fall back to the CPU where creating the interpreter fails."},
    {"gpu_unavailable", "The device's OpenCL or OpenGL cannot be used.",
     "On Android 12 and later, declare libOpenCL.so with "
     "`<uses-native-library>`. Use the CPU where `CompatibilityList` says no."},
    {"gpu_wrong_thread", "The GPU delegate was called from another thread.",
     "Create the delegate and the interpreter on the thread that runs them."},
    {"hybrid_model", "Micro cannot run integer weights with float activations.",
     "Quantize fully, with a `representative_dataset` and "
     "`TFLITE_BUILTINS_INT8`, or remove `converter.optimizations`."},
    {"index_out_of_range", "A lookup got an index outside its table.",
     "Keep ids below the size of the embedding, in calibration data too, and "
     "feed them with the integer type that the input has."},
    {"input_missing", "A tensor had no data when the model ran.",
     "Feed every input that `toco-log show` lists, none of them empty. Export "
     "stateful layers and variables for inference."},
    {"input_shape", "The data's shape or size is not the tensor's.",
     "Match the shape and type that `toco-log show` gives, batch dimension "
     "included, or resize the input and allocate the tensors again."},
    {"input_type", "The data's type is not the tensor's.",
     "Cast it to the type that `toco-log show` gives. NumPy makes float64 by "
     "default, so calibration data usually needs `x.astype(np.float32)`."},
    {"interpreter_failed", "The interpreter could not be created.",
     "Run `toco-log check` on the model with the app's runtime, to find ops "
     "that are too new or have no kernel."},
    {"interrupted", "The converter was stopped by a signal.",
     "Run it again. If nobody stopped it, raise the job's time limit."},
    {"invalid_model", "The file is not a model that this runtime reads.",
     "`toco-log show` says what the file is. Look for a cut download, a Git "
     "LFS pointer, or a bundle in place of a .tflite file."},
    {"io_type", "The input or output type does not fit the quantization.",
     "An integer `inference_input_type` or `inference_output_type` needs "
     "`optimizations` and a `representative_dataset`. Use tf.int16 with 16x8."},
    {"keras_version", "Keras 3 and this TensorFlow do not work together.",
     "Save with `model.export(folder)` and convert with `from_saved_model`, "
     "or install tf-keras and set TF_USE_LEGACY_KERAS=1."},
    {"kernel_check_failed", "A condition in the runtime did not hold.",
     "The raw output has the condition and the kernel's file. Check the types "
     "and shapes that reach that op, and try the newest runtime."},
    {"kernel_invoke_failed", "A kernel failed while the model ran.",
     "Look at the values that reach the op, such as an index out of range or "
     "an integer division by zero. The line before it has the failed check."},
    {"kernel_prepare_failed", "A kernel refused the types or shapes of its op.",
     "If an input was resized, export the model with that shape. Otherwise "
     "cast the op's inputs to float32, or leave the op unquantized."},
    {"killed", "The converter was killed, most likely for lack of memory.",
     "Give the machine or the container more memory or swap, or calibrate "
     "with smaller samples. `dmesg` shows whether the kernel killed it."},
    {"library_missing", "A native library could not be loaded.",
     "Package the runtime's library for the device's ABI, and use one release "
     "for the runtime and its delegates."},
    {"mediapipe_graph", "A MediaPipe graph or task failed.",
     "The reason follows the calculator's name in the raw output. Try the "
     "task's own model, to tell a fault of your model from one of the set-up."},
    {"metadata_missing", "The task needs metadata that the model lacks.",
     "Add normalization and labels with the task's metadata writer. `toco-log "
     "show` lists what the model has."},
    {"model_too_large", "The model is over the 2 GB limit of its format.",
     "Quantize the weights, or set "
     "`converter._experimental_use_buffer_offset = True`."},
    {"nnapi_failed", "The device's NNAPI driver refused the model.",
     "Use XNNPACK or the GPU delegate. NNAPI is deprecated since Android 15, "
     "and its drivers differ from device to device."},
    {"no_model", "The command exited with 0, but wrote no readable model.",
     "Give `wrap --after` the path that the command writes to."},
    {"not_allocated", "The interpreter was used before it was ready.",
     "Allocate the tensors after loading and after each resize, and check "
     "that this succeeds."},
    {"not_quantized", "The compiler takes only full-integer models.",
     "Convert with a `representative_dataset` and `TFLITE_BUILTINS_INT8`. "
     "Dynamic range and float16 quantization are not enough."},
    {"npu_unavailable", "LiteRT could not load the NPU's libraries.",
     "Ship the vendor's dispatch library and runtime for this chip, and give "
     "their folder in the environment's options."},
    {"onnx_node_failed", "onnx2tf could not convert a node.",
     "Fix dynamic dimensions with `-b` or `-ois`, keep inputs that are not "
     "NCHW with `-kat`, or correct the node's transposes with `-prf`."},
    {"onnx_op_unsupported", "The converter has no rule for an ONNX op.",
     "Update it, or export the model without that op. onnx2tf's `-onimc` cuts "
     "the graph before post-processing."},
    {"op_not_in_resolver", "Micro's op resolver lacks an op of the model.",
     "Add the op to the MicroMutableOpResolver. `toco-audit resolver` writes "
     "the whole list."},
    {"op_not_quantizable", "An op has no kernel for this quantization.",
     "Add `tf.lite.OpsSet.TFLITE_BUILTINS` to `supported_ops`, so that the op "
     "stays float. For an integer-only device, replace the op."},
    {"op_not_registered",
     "The graph uses an op or function that is not loaded.",
     "Import the package that defines it, such as tensorflow_text, before "
     "loading, and use a TensorFlow as new as the one that saved the model."},
    {"op_rejected",
     "The converter refused an op's types, shapes or attributes.",
     "Give the op float32 or int32 inputs with fixed shapes. `toco-log "
     "preflight` on the source model names the nodes."},
    {"out_of_memory", "The process ran out of memory.",
     "Use a smaller batch or input, quantize the weights, and map the model "
     "file in place of reading it into the heap."},
    {"python_package", "A Python package is missing or of the wrong version.",
     "Install the converter into a new virtual environment, with the versions "
     "that it pins."},
    {"resolver_full", "Micro's op resolver has no room for another op.",
     "Raise the N of `MicroMutableOpResolver<N>` to the number of ops added."},
    {"schema_version", "The file's format version is not the runtime's.",
     "Update the runtime. If the version is 0 or huge, the model's bytes are "
     "damaged or misaligned."},
    {"shape_mismatch", "The shapes of an op's inputs do not agree.",
     "Feed the shape that the model was exported with, and check the order of "
     "its axes: channels come last in TensorFlow and first in PyTorch."},
    {"signature", "The signature or input name is missing or ambiguous.",
     "Use the names that `toco-log show` lists. To have a signature, save with "
     "`signatures=` or `model.export(folder)`."},
    {"task_model_mismatch", "The model's tensors are not those of the task.",
     "Export the model with the inputs and outputs that the task documents, or "
     "run it with the interpreter and decode its outputs yourself."},
    {"tensor_list", "A loop's tensor list has no fixed element shape.",
     "Export with a fixed batch size, or set `unroll=True` on the LSTM or "
     "GRU."},
    {"timestamp_order", "MediaPipe got a frame out of order.",
     "Give each frame a larger timestamp than the last, and make a new task "
     "for each video."},
    {"torch_export", "torch.export could not trace the model.",
     "Make `torch.export.export(model.eval(), inputs)` work first. Replace "
     "branches and shapes that depend on data, as with `torch.where`."},
    {"torch_lowering", "litert-torch has no lowering for a PyTorch op.",
     "Call `model.eval()` before converting, update litert-torch, or write the "
     "op with Core ATen ops."},
    {"unrecognized", "It failed for a reason that toco-log does not know.",
     "Read the first error in the raw output, which is left out here because "
     "it may be private. `wrap --keep-output` saves it."},
    {"unsupported_type", "A kernel or runtime does not have a tensor's type.",
     "Cast int64 and float64 to int32 and float32 in the source model. For "
     "Micro, use int8 in place of uint8 or float16."},
    {"variable_folding", "The converter could not freeze the variables.",
     "Set `converter.experimental_enable_resource_variables = True`, or export "
     "the model for inference, without ops that assign to variables."},
    {"xnnpack_failed", "The XNNPACK delegate refused the model or its shapes.",
     "Export with the shapes that you feed, and check that calibration left no "
     "zero or NaN scale. `BUILTIN_WITHOUT_DEFAULT_DELEGATES` turns it off."},
});
static_assert(std::ranges::is_sorted(kCauses, {}, &Cause::word));

constexpr auto kCausesOfOps = std::to_array<std::string_view>({
    "allocation_failed",
    "flex_not_linked",
    "hybrid_model",
    "interpreter_failed",
    "kernel_prepare_failed",
    "onnx_node_failed",
    "onnx_op_unsupported",
    "op_not_in_resolver",
    "op_not_quantizable",
    "op_not_registered",
    "op_rejected",
    "tensor_list",
    "torch_lowering",
    "unsupported_type",
});

}  // namespace

std::span<const Cause> AllCauses() { return kCauses; }

const Cause* FindCause(std::string_view word) {
  const auto* cause = std::ranges::lower_bound(kCauses, word, {}, &Cause::word);
  return cause != kCauses.end() && cause->word == word ? cause : nullptr;
}

bool IsCauseOfOp(std::string_view cause) {
  return std::ranges::find(kCausesOfOps, cause) != kCausesOfOps.end();
}

}  // namespace toco_log

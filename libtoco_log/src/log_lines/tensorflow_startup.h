#ifndef LIBTOCO_LOG_SRC_LOG_LINES_TENSORFLOW_STARTUP_H_
#define LIBTOCO_LOG_SRC_LOG_LINES_TENSORFLOW_STARTUP_H_

#include <array>
#include <string_view>

namespace toco_log {

// The openings of the harmless messages that TensorFlow logs on import and on
// first using a GPU. Some are logged as errors.
inline constexpr auto kStartupMessages = std::to_array<std::string_view>({
    "All log messages before absl::InitializeLog() is called",
    "Could not find cuda drivers on your machine",
    "Could not load dynamic library 'cudart64",
    "Could not load dynamic library 'libcudart.",
    "Could not load dynamic library 'libnvinfer",
    "Delay kernel timed out: measured time has sub-optimal accuracy",
    "Ignore above cudart dlerror",
    "Successfully opened dynamic library",
    "TF-TRT Warning: Cannot dlopen some TensorRT libraries",
    "TF-TRT Warning: Could not find TensorRT",
    "The TensorFlow library wasn't compiled to use",
    "The operation took ",
    "This TensorFlow binary is optimized",
    "Trying algorithm eng",
    "Unable to register cuBLAS factory",
    "Unable to register cuDNN factory",
    "Unable to register cuFFT factory",
    "Your CPU supports instructions that this TensorFlow binary",
    "computation placer already registered",
    "failed call to cuInit: CUDA_ERROR_NO_DEVICE",
    "failed call to cuInit: INTERNAL: CUDA error: Failed call to cuInit: "
    "CUDA_ERROR_NO_DEVICE",
    "failed call to cuInit: INTERNAL: CUDA error: Failed call to cuInit: "
    "UNKNOWN ERROR (303)",
    "failed call to cuInit: UNKNOWN ERROR (303)",
    "layout failed: INVALID_ARGUMENT: Size of values 0 does not match size of "
    "permutation 4",
    "oneDNN custom operations are on",
    "successful NUMA node read from SysFS had negative value",
});

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_LOG_LINES_TENSORFLOW_STARTUP_H_

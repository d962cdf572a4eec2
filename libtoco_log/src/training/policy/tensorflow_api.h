#ifndef LIBTOCO_LOG_SRC_TRAINING_POLICY_TENSORFLOW_API_H_
#define LIBTOCO_LOG_SRC_TRAINING_POLICY_TENSORFLOW_API_H_

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/status/statusor.h"

namespace toco_log {

// The part of TensorFlow's C API that we call. Its handles are all `void*`
// here.
struct TensorFlowApi {
  struct Port {
    void* operation = nullptr;
    int index = 0;
  };

  void* (*new_status)();
  void (*delete_status)(void*);
  int (*get_code)(const void*);
  const char* (*message)(const void*);

  void* (*new_graph)();
  void (*delete_graph)(void*);
  void* (*graph_operation_by_name)(void*, const char*);
  int (*operation_num_outputs)(void*);
  int (*operation_output_type)(Port);
  int (*graph_get_tensor_num_dims)(void*, Port, void*);
  void (*graph_get_tensor_shape)(void*, Port, int64_t*, int, void*);

  void* (*new_session_options)();
  void (*delete_session_options)(void*);
  void (*set_config)(void*, const void*, size_t, void*);
  void* (*load_session_from_saved_model)(const void*, const void*, const char*,
                                         const char* const*, int, void*, void*,
                                         void*);
  void (*delete_session)(void*, void*);
  void (*session_run)(void*, const void*, const Port*, void* const*, int,
                      const Port*, void**, int, const void*, int, void*, void*);

  void* (*allocate_tensor)(int, const int64_t*, int, size_t);
  void (*delete_tensor)(void*);
  void* (*tensor_data)(const void*);
  size_t (*tensor_byte_size)(const void*);
};

// Loads libtensorflow from `path`. If that is empty, it tries
// TOCO_LIBTENSORFLOW, then the conda prefix and the loader's path. It is never
// unloaded.
absl::StatusOr<TensorFlowApi> LoadTensorFlow(std::string path);

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_TRAINING_POLICY_TENSORFLOW_API_H_

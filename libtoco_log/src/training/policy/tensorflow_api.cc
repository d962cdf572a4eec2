#include "libtoco_log/src/training/policy/tensorflow_api.h"

#include <dlfcn.h>
#include <unistd.h>

#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/environment.h"
#include "libtoco_log/src/io/input_file.h"

namespace toco_log {
namespace {

// The first is the C library, and the second comes with the Python package.
std::vector<std::string> LibrariesIn(const std::string& folder) {
  return {folder + "libtensorflow.so", folder + "libtensorflow.so.2",
          folder + "libtensorflow_cc.so.2"};
}

absl::StatusOr<void*> OpenLibrary(const std::string& path) {
  std::vector<std::string> tries = {path};
  if (IsFolder(path))
    tries = LibrariesIn(path + (IsFolder(path + "/lib") ? "/lib/" : "/"));
  if (path.empty()) {
    const std::string conda = GetEnv("CONDA_PREFIX");
    tries.clear();
    if (!conda.empty()) tries = LibrariesIn(conda + "/lib/");
    for (const std::string& name : LibrariesIn("")) tries.push_back(name);
  }
  std::string cause;
  for (const std::string& file : tries) {
    if (void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL))
      return library;
    // Prefers the error of a library that exists.
    const std::string error = dlerror();
    if (cause.empty() || access(file.c_str(), F_OK) == 0) cause = error;
  }
  return absl::NotFoundError(
      fmt::format("a SavedModel needs libtensorflow ({}); install it with "
                  "`micromamba create "
                  "-p DIR -c conda-forge libtensorflow`, and pass the option "
                  "'libtensorflow' DIR or set TOCO_LIBTENSORFLOW",
                  cause));
}

}  // namespace

absl::StatusOr<TensorFlowApi> LoadTensorFlow(std::string path) {
  if (path.empty()) path = GetEnv("TOCO_LIBTENSORFLOW");
  TOCO_ASSIGN_OR_RETURN(void* library, OpenLibrary(path));
  TensorFlowApi api = {};
  absl::Status status;
  const auto bind = [&]<typename Function>(Function& function,
                                           const char* name) {
    function = reinterpret_cast<Function>(dlsym(library, name));
    if (function == nullptr)
      status.Update(
          InvalidError("{}: not libtensorflow: it lacks {}", path, name));
  };
  bind(api.new_status, "TF_NewStatus");
  bind(api.delete_status, "TF_DeleteStatus");
  bind(api.get_code, "TF_GetCode");
  bind(api.message, "TF_Message");
  bind(api.new_graph, "TF_NewGraph");
  bind(api.delete_graph, "TF_DeleteGraph");
  bind(api.graph_operation_by_name, "TF_GraphOperationByName");
  bind(api.operation_num_outputs, "TF_OperationNumOutputs");
  bind(api.operation_output_type, "TF_OperationOutputType");
  bind(api.graph_get_tensor_num_dims, "TF_GraphGetTensorNumDims");
  bind(api.graph_get_tensor_shape, "TF_GraphGetTensorShape");
  bind(api.new_session_options, "TF_NewSessionOptions");
  bind(api.delete_session_options, "TF_DeleteSessionOptions");
  bind(api.set_config, "TF_SetConfig");
  bind(api.load_session_from_saved_model, "TF_LoadSessionFromSavedModel");
  bind(api.delete_session, "TF_DeleteSession");
  bind(api.session_run, "TF_SessionRun");
  bind(api.allocate_tensor, "TF_AllocateTensor");
  bind(api.delete_tensor, "TF_DeleteTensor");
  bind(api.tensor_data, "TF_TensorData");
  bind(api.tensor_byte_size, "TF_TensorByteSize");
  TOCO_RETURN_IF_ERROR(status);
  return api;
}

}  // namespace toco_log

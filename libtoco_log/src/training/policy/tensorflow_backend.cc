#include "libtoco_log/src/training/policy/tensorflow_backend.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/training/policy/tensorflow_api.h"
#include "libtoco_log/training/output_specs.h"

namespace toco_log {

using TfHandle = std::unique_ptr<void, void (*)(void*)>;

class TensorFlowSession {
 public:
  explicit TensorFlowSession(const TensorFlowApi& functions)
      : api(functions), graph(api.new_graph(), api.delete_graph) {}
  TensorFlowSession(const TensorFlowSession&) = delete;
  TensorFlowSession& operator=(const TensorFlowSession&) = delete;
  ~TensorFlowSession() {
    if (session != nullptr) Call(api.delete_session, session).IgnoreError();
  }

  // Calls `function` with `arguments` and then a TF_Status, and returns that
  // status with its message on one line.
  absl::Status Call(const auto& function, auto... arguments) const {
    const TfHandle status(api.new_status(), api.delete_status);
    function(arguments..., status.get());
    if (api.get_code(status.get()) == 0) return absl::OkStatus();
    std::string message = api.message(status.get());
    std::ranges::replace_if(
        message, [](char byte) { return byte == '\n' || byte == '\t'; }, ' ');
    return InvalidError("TensorFlow: {}", message);
  }

  void* FindOperation(const std::string& name) const {
    return api.graph_operation_by_name(graph.get(), name.c_str());
  }

  absl::StatusOr<TensorFlowApi::Port> FindPort(const TensorSpec& spec) const {
    const TensorFlowApi::Port port = {FindOperation(spec.name()), spec.port()};
    if (port.operation == nullptr ||
        port.index >= api.operation_num_outputs(port.operation)) {
      return InvalidError("the graph has no op '{}' with a port {}",
                          spec.name(), spec.port());
    }
    const ElementType type =
        ElementTypeFromTensorFlow(api.operation_output_type(port));
    if (type != spec.type()) {
      return InvalidError("{}: the graph has {}, not {}", spec.name(),
                          ElementTypeName(type), spec.type_name());
    }
    int rank = 0;
    TOCO_RETURN_IF_ERROR(Call([&](void* status) {
      rank = api.graph_get_tensor_num_dims(graph.get(), port, status);
    }));
    if (rank < 0) return port;
    std::vector<int64_t> shape(rank);
    TOCO_RETURN_IF_ERROR(Call(api.graph_get_tensor_shape, graph.get(), port,
                              shape.data(), rank));
    if (FitsShape(spec, shape)) return port;
    return InvalidError("{}: the graph has the shape [{}], not {}", spec.name(),
                        Join(shape, ","), spec.Describe());
  }

  TensorFlowApi api;
  TfHandle graph;
  void* session = nullptr;
};

absl::StatusOr<std::shared_ptr<const TensorFlowSession>> LoadTensorFlowSession(
    const std::string& folder, const std::vector<std::string>& tags,
    const std::string& libtensorflow) {
  // A ConfigProto with one thread inside an op, and ops on the caller's thread:
  // a policy is too small to gain from more.
  constexpr std::string_view kConfig =
      "\x10\x01\x28\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01";
  TOCO_ASSIGN_OR_RETURN(const TensorFlowApi api, LoadTensorFlow(libtensorflow));
  auto model = std::make_shared<TensorFlowSession>(api);
  const TfHandle options(api.new_session_options(), api.delete_session_options);
  TOCO_RETURN_IF_ERROR(model->Call(api.set_config, options.get(),
                                   kConfig.data(), kConfig.size()));
  std::vector<const char*> names(tags.size());
  std::ranges::transform(tags, names.begin(), &std::string::c_str);
  TOCO_RETURN_IF_ERROR(WithContext(folder, model->Call([&](void* status) {
    model->session = api.load_session_from_saved_model(
        options.get(), nullptr, folder.c_str(), names.data(),
        static_cast<int>(names.size()), model->graph.get(), nullptr, status);
  })));
  return model;
}

bool SessionHasOperation(const TensorFlowSession& session,
                         const std::string& name) {
  return session.FindOperation(name) != nullptr;
}

namespace {

class BoundSession : public BoundModel {
 public:
  explicit BoundSession(const TensorFlowSession& model)
      : model_(model), api_(model.api) {}

  absl::Status AddInput(const TensorSpec& spec) {
    TOCO_ASSIGN_OR_RETURN(input_ports_.emplace_back(), model_.FindPort(spec));
    void* tensor = api_.allocate_tensor(
        TensorFlowTypeCode(spec.type()), spec.shape().data(),
        static_cast<int>(spec.shape().size()), spec.byte_size());
    if (tensor == nullptr) return LimitError("out of memory");
    inputs_.emplace_back(tensor, api_.delete_tensor);
    std::memset(api_.tensor_data(tensor), 0, spec.byte_size());
    return absl::OkStatus();
  }

  absl::Status AddOutput(const TensorSpec& spec) {
    TOCO_ASSIGN_OR_RETURN(output_ports_.emplace_back(), model_.FindPort(spec));
    output_specs_.push_back(spec);
    outputs_.emplace_back(nullptr, api_.delete_tensor);
    return absl::OkStatus();
  }

  std::span<char> Input(size_t index) override {
    return DataOf(inputs_[index]);
  }

  std::string_view Output(size_t index) const override {
    const std::span<char> data = DataOf(outputs_[index]);
    return {data.data(), data.size()};
  }

  absl::Status Run() override {
    std::vector<void*> inputs(inputs_.size());
    std::ranges::transform(inputs_, inputs.begin(), &TfHandle::get);
    std::vector<void*> outputs(outputs_.size());
    absl::Status status = model_.Call(
        api_.session_run, model_.session, nullptr, input_ports_.data(),
        inputs.data(), static_cast<int>(inputs.size()), output_ports_.data(),
        outputs.data(), static_cast<int>(outputs.size()), nullptr, 0, nullptr);
    for (size_t index = 0; index < outputs.size(); ++index) {
      outputs_[index].reset(outputs[index]);
      const TensorSpec& spec = output_specs_[index];
      if (Output(index).size() != spec.byte_size()) {
        status.Update(InvalidError("{}: the model's output is not {}",
                                   spec.name(), spec.Describe()));
      }
    }
    return status;
  }

 private:
  std::span<char> DataOf(const TfHandle& tensor) const {
    if (!tensor) return {};
    return {static_cast<char*>(api_.tensor_data(tensor.get())),
            api_.tensor_byte_size(tensor.get())};
  }

  const TensorFlowSession& model_;
  const TensorFlowApi& api_;
  std::vector<TensorFlowApi::Port> input_ports_;
  std::vector<TensorFlowApi::Port> output_ports_;
  std::vector<TfHandle> inputs_;
  std::vector<TfHandle> outputs_;
  std::vector<TensorSpec> output_specs_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<BoundModel>> BindSession(
    const TensorFlowSession& session, const std::vector<TensorSpec>& inputs,
    const std::vector<TensorSpec>& outputs) {
  auto bound = std::make_unique<BoundSession>(session);
  for (const TensorSpec& spec : inputs)
    TOCO_RETURN_IF_ERROR(bound->AddInput(spec));
  for (const TensorSpec& spec : outputs)
    TOCO_RETURN_IF_ERROR(bound->AddOutput(spec));
  return bound;
}

}  // namespace toco_log

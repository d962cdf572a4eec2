#include "libtoco_log/src/training/policy/policy_model.h"

#include <utility>

#include "libtoco_log/base/status.h"
#include "libtoco_log/model/load_model.h"
#include "libtoco_log/src/io/protected_inputs.h"
#include "libtoco_log/src/model/model_path.h"
#include "libtoco_log/src/training/policy/tflite_backend.h"

namespace toco_log {
namespace {

// The only tag that the converter reads.
constexpr const char* kServeTag = "serve";

}  // namespace

bool HasSavedModel(const std::string& folder) {
  return ModelFilePath(folder) != folder;
}

absl::StatusOr<std::shared_ptr<const PolicyModel>> PolicyModel::Load(
    const std::string& folder, const std::vector<std::string>& tags,
    const std::string& libtensorflow,
    const std::vector<LoggedFeatureSpec>& outputs) {
  const std::optional<std::string> tflite = FindTflite(folder);
  const bool has_saved_model = HasSavedModel(folder);
  const bool asks_for_tensorflow =
      !libtensorflow.empty() || tags != std::vector<std::string>{kServeTag};
  if (!tflite && !has_saved_model && !asks_for_tensorflow) {
    return absl::NotFoundError(
        folder + ": not a folder with a model.tflite or a saved_model.pb");
  }
  ProtectSavedModel(ModelFilePath(folder));
  ProtectInput(folder + "/output_spec.json");
  if (tflite) ProtectInput(*tflite);

  auto model = std::make_shared<PolicyModel>();
  model->folder_ = folder;
  if (tflite && !(has_saved_model && asks_for_tensorflow)) {
    absl::StatusOr<evaluator::Plan> plan = LoadPlan(*tflite, outputs);
    if (plan.ok()) {
      model->plan_ = *std::move(plan);
      return model;
    }
    if (!has_saved_model) return plan.status();
    model->tflite_error_ = plan.status();
  }
  auto session = LoadTensorFlowSession(folder, tags, libtensorflow);
  if (!session.ok() && !model->tflite_error_.ok()) {
    return WithContext(fmt::format("{}; nor does the SavedModel load",
                                   MessageOf(model->tflite_error_)),
                       session.status());
  }
  TOCO_ASSIGN_OR_RETURN(model->tensorflow_, std::move(session));
  return model;
}

const TensorFlowSession* PolicyModel::tensorflow() const {
  std::call_once(tensorflow_loaded_, [this] {
    if (plan_ && HasSavedModel(folder_))
      tensorflow_ =
          LoadTensorFlowSession(folder_, {kServeTag}, "").value_or(nullptr);
  });
  return tensorflow_.get();
}

}  // namespace toco_log

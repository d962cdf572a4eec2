#ifndef LIBTOCO_LOG_TRAINING_MODEL_EVALUATOR_H_
#define LIBTOCO_LOG_TRAINING_MODEL_EVALUATOR_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "libtoco_log/tensor/tensor_spec.h"

namespace toco_log {

// A model.tflite in our own evaluator, or a SavedModel in TensorFlow.
// Evaluators on many threads may share one.
class PolicyModel;

// Loads the folder's model.tflite or its SavedModel. Of both, it takes the
// SavedModel only if the .tflite cannot run, or if `tags` or `libtensorflow` is
// not the default. An empty `libtensorflow` is looked for if it is needed; see
// docs/policies.md.
absl::StatusOr<std::shared_ptr<const PolicyModel>> LoadSavedModel(
    const std::string& folder, const std::vector<std::string>& tags = {"serve"},
    const std::string& libtensorflow = "");

bool IsTflite(const PolicyModel& model);

// Not OK if the SavedModel was loaded because the model.tflite cannot run.
absl::Status TfliteError(const PolicyModel& model);

// The ops of a model.tflite are its inputs and outputs.
bool HasOperation(const PolicyModel& model, const std::string& name);

// Runs a model on tensors of fixed specs. One object serves one thread.
class ModelEvaluator {
 public:
  // Fails unless the graph has each op and port, with that type and shape. For
  // a model.tflite, sizes of 1 do not count, and `inputs` must have every input
  // that it reads.
  static absl::StatusOr<ModelEvaluator> Create(
      std::shared_ptr<const PolicyModel> model,
      const std::vector<TensorSpec>& inputs,
      const std::vector<TensorSpec>& outputs);

  ModelEvaluator(ModelEvaluator&& other) noexcept;
  ModelEvaluator& operator=(ModelEvaluator&& other) noexcept;
  ~ModelEvaluator();

  // Sets an input, which stays so until it is set again. Each starts as zeros.
  absl::Status SetInput(size_t index, std::string_view bytes);

  // Computes the outputs. After a failure, every call fails with it.
  absl::Status Run();
  bool IsValid() const;

  // The raw bytes of an output, until the next SetInput or Run. Empty unless
  // the last Run succeeded. For a model.tflite, none of the three allocates.
  std::string_view Output(size_t index) const;

  // Restarts the sampling of a model.tflite. It has no effect on a SavedModel.
  void SetSeed(uint64_t seed);

 private:
  struct State;

  explicit ModelEvaluator(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_TRAINING_MODEL_EVALUATOR_H_

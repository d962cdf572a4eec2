// The general remedy for each list of ops. advice.h adds the particular ones.

#ifndef LIBTOCO_LOG_SRC_ADVICE_LIST_REMEDIES_H_
#define LIBTOCO_LOG_SRC_ADVICE_LIST_REMEDIES_H_

#include <string_view>

namespace toco_log {

struct Remedy {
  std::string_view advice;
  // A line of Python for the converter; may be empty.
  std::string_view setting;
};

inline constexpr Remedy kSelectOpsRemedy = {
    "Rewrite the select ops, or link the Flex delegate into the app and "
    "convert with:",
    "converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS, "
    "tf.lite.OpsSet.SELECT_TF_OPS]"};

inline constexpr Remedy kCustomOpsRemedy = {
    "Rewrite the custom ops, or register a kernel for each in the app and "
    "convert with:",
    "converter.allow_custom_ops = True"};

inline constexpr Remedy kUnsupportedOpsRemedy = {
    "The converter did not say which kind of kernel would help. `toco-log "
    "preflight` on the source model predicts it, and names the nodes.",
    ""};

inline constexpr Remedy kBuiltinOpsRemedy = {
    "The runtime is older than the model. Update it, or convert with the "
    "release that it comes from.",
    ""};

inline constexpr Remedy kRefusedBuiltinsRemedy = {
    "If the conversion gave a model, `toco-log check --target RUNTIME` names "
    "the layers, and the condition that each one fails.",
    ""};

inline constexpr Remedy kFallbackOpsRemedy = {
    "They still run, but each change of processor costs time. Replace them, or "
    "move them to the start or the end of the model. For the GPU, `toco-log "
    "check --target gpu` gives the reason for each layer.",
    ""};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_ADVICE_LIST_REMEDIES_H_

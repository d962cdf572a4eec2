#include "libtoco_log/src/conversion/sanitizer/error_collector.h"

#include <fmt/format.h>

#include <csignal>
#include <unordered_set>

#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/process/child_process.h"

namespace toco_log {
namespace {

// Stored logs have these causes as sentences, in this order.
constexpr auto kCauseSentences =
    std::to_array<std::pair<std::string_view, std::string_view>>({
        {"control_flow_v1", "Failed to functionalize Control Flow V1 ops."},
        {"model_too_large", "Model size is bigger than 2gb."},
        {"variable_folding", "Variable constant folding is failed."},
        {"unrecognized", kUnrecognisedFailure},
    });

void AppendCauses(const ConversionErrors& details,
                  std::vector<std::string>& sentences) {
  std::set<std::string_view> words(details.causes().begin(),
                                   details.causes().end());
  for (const auto& [word, sentence] : kCauseSentences) {
    if (words.erase(word) != 0) sentences.emplace_back(sentence);
  }
  if (words.empty()) return;
  sentences.push_back(fmt::format("{}{}.", kCausesSentence, Join(words, ",")));
}

}  // namespace

int32_t SignalOfStatus(int32_t exit_status) {
  const bool is_signal =
      exit_status > kSignalStatus && exit_status <= kSignalStatus + SIGSYS;
  return is_signal ? exit_status - kSignalStatus : 0;
}

ErrorCollector::OpList* ErrorCollector::InsertOp(const NamedOp& op,
                                                 OpClass op_class) {
  const bool is_select = op.had_flex_prefix && op_class != OpClass::kFallback;
  OpList& list = List(is_select ? OpClass::kSelect : op_class);
  if (!list.names.contains(op.name) && !ReadsBack(op.name)) return nullptr;
  list.names.insert(op.name);
  return &list;
}

bool ErrorCollector::AddOp(const NamedOp& op, OpClass op_class, bool in_order) {
  OpList* list = InsertOp(op, op_class);
  if (list == nullptr) return false;
  list->refused.insert(op.name);
  if (in_order && list == &List(op_class)) list->in_order.push_back(op.name);
  return true;
}

void ErrorCollector::AddAllowedOp(const NamedOp& op, OpClass op_class) {
  InsertOp(op, op_class);
}

void ErrorCollector::ForgetAllowedOps() {
  for (OpList& list : lists_) list.names = list.refused;
}

void ErrorCollector::Merge(const ErrorCollector& other) {
  failure_.Merge(other.failure_);
  NoteMissingBytes(other.missing_bytes_);
  for (size_t index = 0; index < lists_.size(); ++index) {
    const OpList& list = other.lists_[index];
    lists_[index].names.insert(list.names.begin(), list.names.end());
    lists_[index].refused.insert(list.refused.begin(), list.refused.end());
    if (lists_[index].in_order.empty()) lists_[index].in_order = list.in_order;
  }
  builtins_.insert(other.builtins_.begin(), other.builtins_.end());
}

SanitizedErrors ErrorCollector::Result() const {
  using enum OpClass;
  // An op counts as unsupported only if no message gave its class.
  OpList unsupported = List(kUnknown);
  for (const OpClass known : {kSelect, kCustom}) {
    for (const std::string& name : List(known).names)
      unsupported.names.erase(name);
  }
  for (const auto& [name, version] : builtins_) unsupported.names.erase(name);

  SanitizedErrors result;
  ConversionErrors& details = result.details;
  const auto fill = [](auto* field, const auto& names) {
    for (const auto& name : names) field->Add(std::string(name));
  };
  fill(details.mutable_select_ops(), List(kSelect).names);
  fill(details.mutable_custom_ops(), List(kCustom).names);
  fill(details.mutable_unsupported_ops(), unsupported.names);
  fill(details.mutable_fallback_ops(), List(kFallback).names);
  fill(details.mutable_causes(), failure_.Causes());
  for (const auto& [name, version] : builtins_) {
    ConversionErrors::BuiltinOp& op = *details.add_builtin_ops();
    op.set_op(name);
    op.set_version(version);
  }
  details.set_exit_status(exit_status_);
  details.set_signal(SignalOfStatus(exit_status_));
  details.set_converter(std::string(failure_.setting().converter));
  details.set_platform(std::string(failure_.setting().platform));
  if (failure_.Causes().contains("arena_too_small"))
    details.set_missing_bytes(missing_bytes_);
  details.set_failed(failure_.failed());
  if (details.failed()) result.text = Text(unsupported, details);
  return result;
}

std::string ErrorCollector::OpList::Sentence(std::string_view opening) const {
  if (names.empty()) return "";
  std::vector<std::string_view> listed(in_order.begin(), in_order.end());
  const std::unordered_set<std::string_view> placed(listed.begin(),
                                                    listed.end());
  for (const std::string& name : names) {
    if (!placed.contains(name)) listed.push_back(name);
  }
  return fmt::format("{} {}.", opening, Join(listed, ","));
}

std::string ErrorCollector::Text(const OpList& unsupported,
                                 const ConversionErrors& details) const {
  // TensorFlow puts nothing between its two sentences.
  std::vector<std::string> sentences = {
      List(OpClass::kSelect).Sentence(kSelectOpsSentence) +
          List(OpClass::kCustom).Sentence(kCustomOpsSentence),
      unsupported.Sentence(kUnsupportedOpsSentence)};
  for (const auto& [name, version] : builtins_) {
    sentences.push_back(version == 0
                            ? fmt::format("{}{}'.", kBuiltinOpSentence, name)
                            : fmt::format("{}{}' version '{}'.",
                                          kBuiltinOpSentence, name, version));
  }
  sentences.push_back(List(OpClass::kFallback).Sentence(kFallbackOpsSentence));
  AppendCauses(details, sentences);
  if (details.missing_bytes() > 0)
    sentences.push_back(
        fmt::format("{}{}.", kMissingBytesSentence, details.missing_bytes()));
  std::vector setting = {details.converter(), details.platform()};
  std::erase(setting, "");
  if (!setting.empty())
    sentences.push_back(
        fmt::format("{}{}.", kSettingSentence, Join(setting, ",")));
  if (details.signal() != 0) {
    sentences.push_back(
        fmt::format("{}{}.", kSignalSentence, details.signal()));
  } else if (exit_status_ != 0) {
    sentences.push_back(fmt::format("{}{}.", kExitSentence, exit_status_));
  }
  std::erase(sentences, "");
  return Join(sentences, " ");
}

}  // namespace toco_log

#include "libtoco_log/training/training_writer.h"

#include <fmt/format.h>

#include <map>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/io/proto/proto_encoding.h"
#include "libtoco_log/io/proto/tfrecord.h"
#include "libtoco_log/src/base/number_text.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/text/fast_json.h"
#include "libtoco_log/src/io/text/json.h"
#include "libtoco_log/src/tables/csv.h"
#include "libtoco_log/src/training/log/example_writer.h"
#include "libtoco_log/src/training/log/tensor_json.h"
#include "libtoco_log/tensor/elements.h"
#include "proto/tensorflow_example.pb.h"

namespace toco_log {
namespace {

using enum LogFormat;

void AppendStreamStep(const Trajectory& trajectory, size_t step,
                      uint64_t number, std::string& out) {
  out += fmt::format("{{\"observation\":{}}}\n", number);
  const size_t features = trajectory.schema.features.size();
  for (size_t list = 0; list < features; ++list)
    out += trajectory.At(list, step);
  out += '\n';
  if (trajectory.schema.reward) {
    out += fmt::format("{{\"outcome\":{}}}\n{}\n", number,
                       trajectory.At(features, step));
  }
}

void AppendJsonStep(const Trajectory& trajectory, size_t step, uint64_t number,
                    std::string& out) {
  {
    JsonObjectWriter object(out);
    object.Text("context", trajectory.context);
    object.Number("observation", number);
    for (size_t list = 0; list < trajectory.lists.size(); ++list) {
      const TensorSpec& spec = trajectory.schema.list(list);
      AppendTensorJson(spec, trajectory.At(list, step),
                       object.EscapedKey(spec.name()));
    }
  }
  out += '\n';
}

void AppendCsvStep(const Trajectory& trajectory, size_t step, uint64_t number,
                   std::string& out) {
  AppendCsvRow({&trajectory.context, 1}, out);
  out.back() = ',';
  out += std::to_string(number);
  for (size_t list = 0; list < trajectory.lists.size(); ++list) {
    const TensorSpec& spec = trajectory.schema.list(list);
    for (size_t index = 0; index < spec.element_count(); ++index) {
      out += ',' + ElementText(spec, trajectory.At(list, step), index);
    }
  }
  out += '\n';
}

std::string CsvHeading(const LogSchema& schema) {
  std::vector<std::string> titles = {"context", "observation"};
  for (size_t list = 0; list < schema.list_count(); ++list) {
    const TensorSpec& spec = schema.list(list);
    for (size_t index = 0; index < spec.element_count(); ++index) {
      const bool is_bare =
          spec.element_count() == 1 && !spec.name().ends_with(']');
      titles.push_back(is_bare ? spec.name()
                               : fmt::format("{}[{}]", spec.name(), index));
    }
  }
  std::string line;
  AppendCsvRow(titles, line);
  return line;
}

}  // namespace

bool TakesContextsInParts(LogFormat format) {
  return format == kStream || format == kJsonl || format == kCsv;
}

bool KeepsContextNames(LogFormat format) {
  return TakesContextsInParts(format) || format == kStruct;
}

void AppendTensorJson(const TensorSpec& spec, std::string_view bytes,
                      std::string& json) {
  WithElementType(spec, [&]<typename T>(T /*zero*/) {
    for (size_t index = 0; index < spec.element_count(); ++index) {
      json += index == 0 ? '[' : ',';
      if constexpr (std::is_integral_v<T>) {
        AppendInteger(+ElementAt<T>(bytes, index), json);
      } else {
        const std::string text = ElementText(spec, bytes, index);
        json += absl::ascii_isdigit(text.back()) ? text : '"' + text + '"';
      }
    }
  });
  json += ']';
}

class TrainingWriter::Encoder {
 public:
  Encoder(LogFormat format, Sink sink)
      : format_(format), sink_(std::move(sink)) {}

  absl::Status Add(const Trajectory& trajectory);
  absl::Status Finish();
  LogFormat format() const { return format_; }
  const std::set<std::string>& losses() const { return losses_; }

 private:
  absl::Status AddExample(const Trajectory& trajectory);
  absl::Status AddSteps(const Trajectory& trajectory);
  absl::Status Start(const LogSchema& schema);
  void RecordLosses(const Trajectory& trajectory);

  LogFormat format_;
  Sink sink_;
  std::optional<LogSchema> schema_;
  std::optional<std::string> only_example_;
  std::map<std::string, uint64_t> steps_by_context_;
  std::set<std::string> losses_;
};

absl::Status TrainingWriter::Encoder::Add(const Trajectory& trajectory) {
  TOCO_RETURN_IF_ERROR(trajectory.CheckEven());
  RecordLosses(trajectory);
  return TakesContextsInParts(format_) ? AddSteps(trajectory)
                                       : AddExample(trajectory);
}

void TrainingWriter::Encoder::RecordLosses(const Trajectory& trajectory) {
  if (format_ == kStream) return;
  const bool is_example = !TakesContextsInParts(format_);
  if (trajectory.steps() == 0) {
    if (format_ != kStruct && format_ != kJsonl &&
        !trajectory.context.empty()) {
      losses_.emplace("contexts without steps");
    }
    return;
  }
  if (!KeepsContextNames(format_) &&
      !HasOnly(trajectory.context, "0123456789")) {
    losses_.emplace("the names of contexts");
  }
  for (size_t list = 0; list < trajectory.lists.size(); ++list) {
    const TensorSpec& spec = trajectory.schema.list(list);
    if (spec.shape().size() != 1)
      losses_.emplace("shapes (the option 'specs' restores them)");
    if (spec.type() == ElementType::kFloat64 && is_example) {
      losses_.emplace("the precision of doubles");
    } else if (spec.type() != ElementType::kFloat32 &&
               spec.type() != ElementType::kInt64) {
      losses_.emplace(
          "types other than float and int64 (the option 'specs' restores "
          "them)");
    }
  }
}

absl::Status TrainingWriter::Encoder::AddExample(const Trajectory& trajectory) {
  std::string wire;
  if (trajectory.steps() > 0) {
    TOCO_ASSIGN_OR_RETURN(wire, EncodeExample(trajectory));
  }
  if (format_ == kStruct) {
    if (!steps_by_context_.emplace(trajectory.context, 0).second) {
      return InvalidError("a Struct cannot have the context '{}' twice",
                          trajectory.context);
    }
    // In wire format, concatenating messages merges them.
    tf::StringStruct part;
    tf::StringStruct::Field& field = *part.add_fields();
    field.set_key(trajectory.context);
    field.mutable_value()->set_string_value(absl::Base64Escape(wire));
    TOCO_ASSIGN_OR_RETURN(const std::string bytes,
                          EncodeProto(part, ProtoEncoding::kBinary));
    return sink_(bytes);
  }
  if (wire.empty()) return absl::OkStatus();
  if (format_ == kTfRecord) {
    TOCO_RETURN_IF_ERROR(sink_(RecordHead(wire)));
    TOCO_RETURN_IF_ERROR(sink_(wire));
    return sink_(RecordTail(wire));
  }
  if (only_example_) {
    return InvalidError(
        "one SequenceExample holds one context, and '{}' is a second; pick one "
        "with the option 'context', or write tfrecord or struct",
        trajectory.context);
  }
  only_example_ = std::move(wire);
  return absl::OkStatus();
}

absl::Status TrainingWriter::Encoder::Start(const LogSchema& schema) {
  if (schema_) {
    if (schema_->features == schema.features &&
        schema_->reward == schema.reward)
      return absl::OkStatus();
    return InvalidError(
        "its tensors differ from those before it, and this format has one set");
  }
  schema_ = schema;
  if (format_ == kStream) return sink_(schema.ToJson() + '\n');
  if (schema.Find("context") || schema.Find("observation")) {
    return InvalidError(
        "this format cannot have a tensor named 'context' or 'observation'");
  }
  return format_ == kCsv ? sink_(CsvHeading(schema)) : absl::OkStatus();
}

absl::Status TrainingWriter::Encoder::AddSteps(const Trajectory& trajectory) {
  const size_t steps = trajectory.steps();
  // An empty context of a Struct has no schema, so it is held back until the
  // header can be written.
  if (trajectory.lists.empty() && !schema_ && format_ == kStream) {
    steps_by_context_.emplace(trajectory.context, 0);
    return absl::OkStatus();
  }
  std::string out;
  if (!schema_ && format_ == kStream) {
    for (const auto& [waiting, none] : steps_by_context_)
      out += JsonLine({{"context", waiting}});
  }
  if (!trajectory.lists.empty()) TOCO_RETURN_IF_ERROR(Start(trajectory.schema));
  if (format_ == kStream || (format_ == kJsonl && steps == 0)) {
    out += JsonLine({{"context", trajectory.context}});
  }
  auto* append = format_ == kJsonl ? AppendJsonStep : AppendCsvStep;
  if (format_ == kStream) append = AppendStreamStep;
  uint64_t& number = steps_by_context_[trajectory.context];
  for (size_t step = 0; step < steps; ++step) {
    append(trajectory, step, number++, out);
    TOCO_RETURN_IF_ERROR(sink_(out));
    out.clear();
  }
  return sink_(out);
}

absl::Status TrainingWriter::Encoder::Finish() {
  if (!only_example_) return absl::OkStatus();
  if (format_ == kBinary) return sink_(*only_example_);
  tf::SequenceExample example;
  TOCO_RETURN_IF_ERROR(
      DecodeProto(*only_example_, ProtoEncoding::kBinary, example));
  TOCO_ASSIGN_OR_RETURN(const std::string text,
                        EncodeProto(example, ProtoEncoding::kText));
  return sink_(text);
}

TrainingWriter::TrainingWriter(LogFormat format, Sink sink)
    : encoder_(std::make_unique<Encoder>(format, std::move(sink))) {}
TrainingWriter::TrainingWriter(TrainingWriter&& other) noexcept = default;
TrainingWriter& TrainingWriter::operator=(TrainingWriter&& other) noexcept =
    default;
TrainingWriter::~TrainingWriter() = default;

absl::Status TrainingWriter::Add(const Trajectory& trajectory) {
  return encoder_->Add(trajectory);
}
absl::Status TrainingWriter::Finish() { return encoder_->Finish(); }
LogFormat TrainingWriter::format() const { return encoder_->format(); }
const std::set<std::string>& TrainingWriter::losses() const {
  return encoder_->losses();
}

}  // namespace toco_log

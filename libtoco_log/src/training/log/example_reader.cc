#include "libtoco_log/src/training/log/example_reader.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "libtoco_log/base/status.h"
#include "libtoco_log/io/proto/proto_encoding.h"
#include "libtoco_log/src/io/proto/varint.h"
#include "libtoco_log/tensor/elements.h"
#include "proto/tensorflow_example.pb.h"

namespace toco_log {
namespace {

size_t CountValues(const tf::Feature& step) {
  return step.float_list().value_size() + step.int64_list().value_size();
}

absl::StatusOr<LogSchema> SchemaOf(const tf::SequenceExample& example,
                                   const LogSchema* specs) {
  const auto& lists = example.feature_lists().feature_list();
  std::vector<TensorSpec> others;
  for (const auto& [name, list] : lists) {
    if (specs != nullptr && specs->Find(name)) continue;
    const tf::Feature& first = list.feature().empty()
                                   ? tf::Feature::default_instance()
                                   : list.feature(0);
    if (first.has_bytes_list())
      return InvalidError("not a training log: '{}' is a list of bytes", name);
    const ElementType type =
        first.has_int64_list() ? ElementType::kInt64 : ElementType::kFloat32;
    const auto size =
        static_cast<int64_t>(std::max<size_t>(CountValues(first), 1));
    TOCO_ASSIGN_OR_RETURN(TensorSpec spec,
                          TensorSpec::Create(name, type, {size}));
    others.push_back(std::move(spec));
  }
  std::ranges::sort(others, {}, &TensorSpec::name);
  LogSchema schema = GuessSchema(std::move(others));
  if (specs == nullptr) return schema;

  // The specs may cover only some lists, and may have lists that this log
  // lacks.
  std::vector<TensorSpec> from_specs = specs->features;
  std::erase_if(from_specs, [&](const TensorSpec& spec) {
    return !lists.contains(spec.name());
  });
  schema.features.insert(schema.features.begin(), from_specs.begin(),
                         from_specs.end());
  if (specs->reward && lists.contains(specs->reward->name())) {
    if (schema.reward) schema.features.push_back(*schema.reward);
    schema.reward = specs->reward;
  }
  schema.advice = specs->advice;
  return schema;
}

absl::Status AppendStep(const TensorSpec& spec, const tf::Feature& step,
                        std::string& bytes) {
  if (CountValues(step) != spec.element_count() ||
      step.has_float_list() != spec.is_float()) {
    return InvalidError(
        "{} has {} {} here, which is not {}", spec.name(), CountValues(step),
        step.has_float_list() ? "floats" : "integers", spec.Describe());
  }
  for (const float value : step.float_list().value()) {
    TOCO_RETURN_IF_ERROR(AppendNumber(spec, value, bytes));
  }
  for (const int64_t value : step.int64_list().value()) {
    // The top half of uint64 is stored as negative.
    if (spec.type() == ElementType::kInt64 ||
        spec.type() == ElementType::kUint64) {
      AppendElement(value, bytes);
    } else {
      TOCO_RETURN_IF_ERROR(AppendNumber(spec, value, bytes));
    }
  }
  return absl::OkStatus();
}

// Protobuf reports no positions, so this searches the file for the raw floats.
std::optional<size_t> FindFloats(std::string_view wire, const tf::Feature& step,
                                 size_t& from) {
  const auto& values = step.float_list().value();
  const auto raw =
      BytesOf<float>({values.data(), values.data() + values.size()});
  std::string framed = "\x0a";
  AppendVarint(raw.size(), framed);
  framed += raw;
  from = wire.find(framed, from);
  if (from == std::string_view::npos) return std::nullopt;
  from += framed.size();
  return from - raw.size();
}

}  // namespace

LogSchema GuessSchema(std::vector<TensorSpec> lists) {
  LogSchema schema;
  for (const char* name : {"reward", "delta_size"}) {
    const auto reward = std::ranges::find(lists, name, &TensorSpec::name);
    if (schema.reward || reward == lists.end()) continue;
    schema.reward = *reward;
    lists.erase(reward);
  }
  std::ranges::stable_partition(lists, [](const TensorSpec& spec) {
    return spec.name() != "inlining_decision" &&
           spec.name() != "index_to_evict";
  });
  schema.features = std::move(lists);
  return schema;
}

absl::Status ReadExample(std::string_view wire, std::string context,
                         std::optional<uint64_t> offset, const LogSchema* specs,
                         const LogVisitor& visitor) {
  google::protobuf::Arena arena;
  auto& example = *tf::SequenceExample::default_instance().New(&arena);
  if (!DecodeProto(wire, ProtoEncoding::kBinary, example).ok()) {
    return visitor.fault(
        {context, {}, offset, "the SequenceExample is cut short or damaged"});
  }
  const auto* reflection = tf::SequenceExample::GetReflection();
  if (!example.context().feature().empty() ||
      !reflection->GetUnknownFields(example).empty()) {
    return InvalidError(
        "not a training log: it has more than feature_lists, as a tf.Example "
        "does");
  }
  TOCO_ASSIGN_OR_RETURN(LogSchema schema, SchemaOf(example, specs));
  Trajectory trajectory(std::move(context), std::move(schema));
  bool has_fault = false;
  for (size_t list = 0; list < trajectory.lists.size(); ++list) {
    const TensorSpec& spec = trajectory.schema.list(list);
    LogFault place = {
        .context = trajectory.context, .observation = 0, .offset = offset};
    const bool needs_offsets = visitor.non_finite && spec.is_float();
    // The list's key in wire format, and the tag of its value.
    const std::string key =
        static_cast<char>(spec.name().size()) + spec.name() + '\x12';
    size_t searched = needs_offsets ? wire.find(key) : 0;
    for (const tf::Feature& step :
         example.feature_lists().feature_list().at(spec.name()).feature()) {
      const absl::Status added = AppendStep(spec, step, trajectory.lists[list]);
      if (!added.ok()) {
        place.cause = MessageOf(added);
        TOCO_RETURN_IF_ERROR(visitor.fault(place));
        has_fault = true;
        break;
      }
      if (needs_offsets) {
        LogFault exact = place;
        const std::optional<size_t> at = FindFloats(wire, step, searched);
        exact.offset = offset && at && spec.type() == ElementType::kFloat32
                           ? std::optional(*offset + *at)
                           : std::nullopt;
        TOCO_RETURN_IF_ERROR(visitor.CheckFinite(
            spec, trajectory.At(list, *place.observation), exact));
      }
      ++*place.observation;
    }
  }
  const absl::Status even = trajectory.CheckEven();
  if (!even.ok() && !has_fault) {
    TOCO_RETURN_IF_ERROR(visitor.fault({trajectory.context, trajectory.steps(),
                                        offset, std::string(MessageOf(even))}));
  }
  trajectory.MakeEven();
  return visitor.trajectory(std::move(trajectory));
}

}  // namespace toco_log

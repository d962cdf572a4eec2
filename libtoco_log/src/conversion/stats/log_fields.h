// The fields of a conversion log, for the scanners in log_scanners.h.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_FIELDS_H_
#define LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_FIELDS_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "proto/conversion_log.pb.h"

namespace toco_log {

struct LogField {
  enum class Type : uint8_t { kList, kMap, kInt32, kInt64, kString };

  bool repeats() const { return type == Type::kList || type == Type::kMap; }
  bool is_number() const {
    return type == Type::kInt32 || type == Type::kInt64;
  }

  int number;
  Type type;
  std::string_view name;
  // The name in TensorFlow's JSON.
  std::string_view camel_name;
};

// The fields of TocoConversionLog's descriptor. They are numbered from 1.
std::span<const LogField> LogFields();

// The field with that name in either spelling, or null.
const LogField* FindLogField(std::string_view name);

// Collects a log's values in wire format, for protobuf to parse. It drops the
// entries of lists, which are most of a log and of no use to statistics.
class LogValues {
 public:
  void AddNumber(const LogField& field, int64_t value);
  void AddString(const LogField& field, std::string_view value);
  // Adds an entry of a map.
  void AddCount(const LogField& field, std::string_view op, int32_t count);

  bool ParseInto(TocoConversionLog& log) const {
    return log.ParseFromString(wire_);
  }

 private:
  std::string wire_;
};

}  // namespace toco_log

#endif  // LIBTOCO_LOG_SRC_CONVERSION_STATS_LOG_FIELDS_H_

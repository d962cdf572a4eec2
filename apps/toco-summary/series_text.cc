#include "apps/toco-summary/series_text.h"

#include <fmt/format.h>

#include "libtoco_log/io/csv.h"
#include "libtoco_log/io/json_text.h"

namespace toco_log::cli {
namespace {

void AppendDistributionJson(const Distribution& values, std::string& json) {
  const auto optional = [](bool is_known, double number) {
    return is_known ? JsonNumber(number) : "null";
  };
  const bool has_values = !values.buckets.empty();
  json += fmt::format(
      R"("count":{},"min":{},"max":{},"sum":{},"sum_squares":{},"buckets":)",
      JsonNumber(values.count()), optional(has_values, values.min()),
      optional(has_values, values.max()),
      optional(values.sum.has_value(), values.sum.value_or(0)),
      optional(values.sum_squares.has_value(), values.sum_squares.value_or(0)));
  AppendJsonList(
      "[]", values.buckets, json, [&](const Distribution::Bucket& bucket) {
        json += fmt::format("[{},{},{}]", JsonNumber(bucket.left),
                            JsonNumber(bucket.right), JsonNumber(bucket.count));
      });
}

}  // namespace

std::string SeriesAsCsv(std::span<const SeriesPoint> points) {
  const bool is_scalar = std::holds_alternative<double>(points.front().value);
  std::string csv = is_scalar ? "step,wall_time,value,run\n"
                              : "step,wall_time,left,right,count,run\n";
  for (const SeriesPoint& point : points) {
    const auto add_row = [&](std::initializer_list<double> numbers) {
      csv += fmt::format("{},{},{},", point.step, point.wall_time,
                         fmt::join(numbers, ","));
      AppendCsvRow({&point.run, 1}, csv);
    };
    if (is_scalar) {
      add_row({std::get<double>(point.value)});
      continue;
    }
    for (const auto& [left, right, count] :
         std::get<Distribution>(point.value).buckets)
      add_row({left, right, count});
  }
  return csv;
}

std::string SeriesAsJson(const std::string& tag, const Series& series) {
  const bool is_scalar =
      std::holds_alternative<double>(series.points.front().value);
  std::string json =
      fmt::format(R"({{"tag":{},"kind":"{}","points":)", JsonString(tag),
                  is_scalar ? "scalar" : "histogram");
  AppendJsonList("[]", series.points, json, [&](const SeriesPoint& point) {
    json += fmt::format(R"({{"run":{},"step":{},"wall_time":{},)",
                        JsonString(point.run), point.step,
                        JsonNumber(point.wall_time));
    if (is_scalar) {
      json += R"("value":)" + JsonNumber(std::get<double>(point.value));
    } else {
      AppendDistributionJson(std::get<Distribution>(point.value), json);
    }
    json += '}';
  });
  AppendJsonStrings(series.problems, json += R"(,"problems":)");
  return json + "}\n";
}

}  // namespace toco_log::cli

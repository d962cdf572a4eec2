#include "libtoco_log/src/summary/histogram/buckets.h"

#include <limits>

namespace toco_log {
namespace {

std::vector<double> TensorFlowLimits() {
  // Multiplied in turn, as TensorFlow does: pow() would round differently.
  std::vector<double> positive = {1e-12};
  while (positive.back() * 1.1 < 1e20)
    positive.push_back(positive.back() * 1.1);
  positive.push_back(std::numeric_limits<double>::max());

  std::vector<double> limits(positive.rbegin(), positive.rend());
  for (double& limit : limits) limit = -limit;
  limits.push_back(0);
  limits.insert(limits.end(), positive.begin(), positive.end());
  return limits;
}

}  // namespace

const std::shared_ptr<const Buckets>& Buckets::Default() {
  static const auto buckets =
      std::make_shared<const Buckets>(TensorFlowLimits());
  return buckets;
}

}  // namespace toco_log

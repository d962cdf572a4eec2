// The only file that includes Eigen, which is slow to compile.

#include "libtoco_log/src/training/policy/evaluator/matrix_product.h"

#include <Eigen/Core>

namespace toco_log::evaluator {

void MultiplyByTransposed(const ProductSizes& sizes, const float* input,
                          const float* weights, float* output) {
  using Matrix =
      Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const auto depth = static_cast<Eigen::Index>(sizes.depth);
  const auto units = static_cast<Eigen::Index>(sizes.units);
  const Eigen::Map<const Matrix> matrix(weights, units, depth);
  // A row at a time: a product of two matrices may take its blocks from the
  // heap, and equal rows must give equal results, so that ties stay ties.
  for (size_t row = 0; row < sizes.rows; ++row) {
    Eigen::Map<Eigen::VectorXf>(output + (row * units), units).noalias() =
        matrix *
        Eigen::Map<const Eigen::VectorXf>(input + (row * depth), depth);
  }
}

}  // namespace toco_log::evaluator

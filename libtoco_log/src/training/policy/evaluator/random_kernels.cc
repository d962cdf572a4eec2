// Ops that sample. They use the interpreter's generator and its way of drawing,
// so an op that has its own seeds gives the interpreter's numbers.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/training/policy/evaluator/kernel.h"
#include "libtoco_log/src/training/policy/evaluator/numbers.h"

namespace toco_log::evaluator {
namespace {

// The counter-based generator Philox4x32-10, which gives blocks of four words.
class Philox {
 public:
  Philox(uint64_t key, uint64_t stream, uint64_t first_block)
      : key_(key), stream_(stream), next_block_(first_block) {}

  // In [0, 1), with as many random bits as the type's mantissa stores.
  float NextFloat() {
    return static_cast<float>(NextWord() & 0x7fffff) * 0x1p-23F;
  }
  double NextDouble() {
    const uint64_t high = NextWord() & 0xfffff;
    return static_cast<double>((high << 32) | NextWord()) * 0x1p-52;
  }

 private:
  static uint32_t Low(uint64_t bits) { return static_cast<uint32_t>(bits); }
  static uint32_t High(uint64_t bits) { return Low(bits >> 32); }

  uint32_t NextWord() {
    if (used_ == words_.size()) NextBlock();
    return words_[used_++];
  }

  void NextBlock() {
    words_ = {Low(next_block_), High(next_block_), Low(stream_), High(stream_)};
    for (uint32_t round = 0; round < 10; ++round) {
      const uint64_t first = uint64_t{0xd2511f53} * words_[0];
      const uint64_t second = uint64_t{0xcd9e8d57} * words_[2];
      words_ = {High(second) ^ words_[1] ^ (Low(key_) + (round * 0x9e3779b9)),
                Low(second),
                High(first) ^ words_[3] ^ (High(key_) + (round * 0xbb67ae85)),
                Low(first)};
    }
    ++next_block_;
    used_ = 0;
  }

  uint64_t key_;
  uint64_t stream_;
  uint64_t next_block_;
  std::array<uint32_t, 4> words_ = {};
  size_t used_ = words_.size();
};

// The random numbers of one operator.
class RandomSource {
 public:
  RandomSource(const OpContext& op, uint64_t blocks_per_run)
      : seed_(KeptSeed(op.Option("seed"))),
        seed2_(KeptSeed(op.Option("seed2"))),
        operator_index_(op.builder.operator_index()),
        blocks_per_run_(blocks_per_run) {}

  Philox ForRun(const Frame& frame) const {
    const uint64_t first_block = frame.run_number * blocks_per_run_;
    if (!frame.seed && (seed_ != 0 || seed2_ != 0))
      return {seed_, seed2_, first_block};
    // Without the hash, the first decision of every file of a build would be
    // drawn with the same number, and so on.
    return {frame.seed.value_or(0),
            (uint64_t{frame.input_hash} << 32) | operator_index_, first_block};
  }

 private:
  // The interpreter keeps only the low half of a seed, with its sign.
  static int64_t KeptSeed(int64_t seed) { return static_cast<int32_t>(seed); }

  uint64_t seed_;
  uint64_t seed2_;
  uint32_t operator_index_;
  uint64_t blocks_per_run_;
};

uint64_t BlocksFor(uint64_t words) { return (words + 3) / 4; }

void FillUniform(Philox random, std::span<float> numbers) {
  for (float& number : numbers) number = random.NextFloat();
}

// The Box-Muller transform.
void FillNormal(Philox random, std::span<float> numbers) {
  for (size_t index = 0; index < numbers.size(); index += 2) {
    const float radius =
        std::sqrt(-2 * std::log(std::max(random.NextFloat(), 1e-7F)));
    const float angle = 2 * std::numbers::pi_v<float> * random.NextFloat();
    numbers[index] = radius * std::sin(angle);
    if (index + 1 < numbers.size())
      numbers[index + 1] = radius * std::cos(angle);
  }
}

template <void (*Fill)(Philox, std::span<float>)>
absl::Status PlanRandomFloats(OpContext& op) {
  if (op.OutputType() != ElementType::kFloat32)
    return TypeRefusal(op.OutputType());
  TOCO_ASSIGN_OR_RETURN(const Shape shape, op.Integers(0));
  TOCO_ASSIGN_OR_RETURN(
      const Value numbers,
      op.builder.Allocate(ElementType::kFloat32, shape, /*is_constant=*/false));
  const size_t count = numbers.count();
  op.builder.MarkSampling();
  TOCO_RETURN_IF_ERROR(op.builder.AddStep(
      numbers, count,
      [source = RandomSource(op, BlocksFor(count)), count](Frame& frame,
                                                           void* output) {
        Fill(source.ForRun(frame), {static_cast<float*>(output), count});
      }));
  return op.Yield(numbers);
}

// The class that `fraction`, in [0, 1), falls on. Only finite logits have a
// weight. If none is finite, it is the first class whose logit is not -inf, or
// else the number of classes.
int64_t PickClass(std::span<const float> logits, double fraction) {
  double largest = -HUGE_VAL;
  for (const float logit : logits) {
    if (std::isfinite(logit)) largest = std::max<double>(largest, logit);
  }
  const auto weight = [largest](float logit) {
    return std::isfinite(logit) ? std::exp(logit - largest) : 0;
  };
  double total = 0;
  for (const float logit : logits) total += weight(logit);
  double sum = 0;
  const auto is_picked = [&](float logit) {
    sum += weight(logit);
    return total > 0 ? sum > fraction * total : logit != -HUGE_VALF;
  };
  return std::ranges::find_if(logits, is_picked) - logits.begin();
}

absl::Status PlanMultinomial(OpContext& op) {
  // The interpreter sets this many blocks aside for each that a run needs.
  constexpr uint64_t kBlocksSetAside = 2048;
  constexpr uint64_t kWorkPerLogit = 8;  // A logit takes two exponentials.
  const Value& logits = op.inputs[0];
  if (logits.type != ElementType::kFloat32) return TypeRefusal(logits.type);
  TOCO_ASSIGN_OR_RETURN(const int64_t samples, op.Integer(1));
  if (logits.rank() != 2 || logits.shape[1] == 0) return MismatchError(op);
  TOCO_ASSIGN_OR_RETURN(
      const Value picks,
      op.builder.Allocate(ElementType::kInt64, {logits.shape[0], samples},
                          /*is_constant=*/false));
  const RandomSource source(
      op, logits.shape[0] * BlocksFor(samples) * kBlocksSetAside);
  op.builder.MarkSampling();
  TOCO_RETURN_IF_ERROR(op.builder.AddStep(
      picks, picks.count() * logits.shape[1] * kWorkPerLogit,
      [source, samples, address = logits.address, classes = logits.shape[1],
       count = picks.count()](Frame& frame, void* output) {
        Philox random = source.ForRun(frame);
        for (size_t index = 0; index < count; ++index) {
          const int64_t pick =
              PickClass(std::span(frame.Read<float>(address) +
                                      (index / samples * classes),
                                  classes),
                        random.NextDouble());
          if (pick == classes) {
            frame.failure = InvalidError("every logit is -inf");
            return;
          }
          static_cast<int64_t*>(output)[index] = pick;
        }
      }));
  return op.Yield(Cast(op.builder, picks, op.OutputType()));
}

constexpr auto kRandomKernels = std::to_array<Kernel>({
    {"MULTINOMIAL", 2, 2, PlanMultinomial},
    {"RANDOM_STANDARD_NORMAL", 1, 1, PlanRandomFloats<FillNormal>},
    {"RANDOM_UNIFORM", 1, 1, PlanRandomFloats<FillUniform>},
});

}  // namespace

std::span<const Kernel> RandomKernels() { return kRandomKernels; }

}  // namespace toco_log::evaluator

// The state that the kernels of Micro's signal library keep.

#include <algorithm>
#include <array>

#include "libtoco_log/src/device/micro/micro_kernels.h"
#include "libtoco_log/src/model/custom_options.h"

namespace toco_log {
namespace {

int64_t CustomNumber(const NodeView& node, const char* name) {
  return ReadCustomNumbers(node.loaded(), node.op())[name];
}

// A header, and the 16-bit samples twice over.
int64_t RingBufferBytes(int64_t samples) { return 24 + (4 * samples); }

// Adds `tables` lists of pointers, and a buffer for each row of the input,
// where a row is its last `row_axes` axes.
void AddRowBuffers(MemoryRequest& request, int tables, int row_axes,
                   int64_t bytes) {
  auto& [node, memory, variables] = request;
  const Shape& shape = node.ShapeOf(0);
  const int64_t rows = CountElements(
      {shape.begin(), shape.end() - std::min(row_axes, node.Rank(0))});
  memory.persistent.assign(tables, 4 * rows);
  memory.persistent.push_back(CountElements({rows, (bytes + 15) / 16 * 16}));
}

// channel_state(BYTES,SPARE): that much for each channel, and for SPARE more.
void AddChannelState(MemoryRequest& request, const Arguments& args) {
  request.memory.persistent.push_back(
      args[0] * (CustomNumber(request.node, "num_channels") + args[1]));
}

// delay_lines
void AddDelayLines(MemoryRequest& request, const Arguments& /*args*/) {
  AddRowBuffers(request, 2, 1,
                RingBufferBytes(request.node.Dim(0, -1) +
                                CustomNumber(request.node, "delay_length")));
}

// frame_buffers: a frame, rounded up to whole steps.
void AddFrameBuffers(MemoryRequest& request, const Arguments& /*args*/) {
  const int64_t step =
      std::max<int64_t>(CustomNumber(request.node, "frame_step"), 1);
  AddRowBuffers(
      request, 2, 1,
      RingBufferBytes((CustomNumber(request.node, "frame_size") + step - 1) /
                      step * step));
}

// overlap_buffers
void AddOverlapBuffers(MemoryRequest& request, const Arguments& /*args*/) {
  AddRowBuffers(
      request, 1, 2,
      request.node.Dim(0, -1) * ElementBits(request.node.Type(0)) / 8);
}

// stacked_frames
void AddStackedFrames(MemoryRequest& request, const Arguments& /*args*/) {
  auto& [node, memory, variables] = request;
  const int64_t frames = CustomNumber(node, "stacker_left_context") + 1 +
                         CustomNumber(node, "stacker_right_context");
  memory.persistent.push_back(RingBufferBytes(
      CountElements({frames, CustomNumber(node, "num_channels")})));
}

// fft_state: KISS FFT's two headers, and 5/4 of a complex value for each
// sample.
void AddFftState(MemoryRequest& request, const Arguments& /*args*/) {
  constexpr int64_t kHeaderBytes = 276;
  auto& [node, memory, variables] = request;
  memory.persistent.push_back(kHeaderBytes +
                              (CustomNumber(node, "fft_length") * 5 / 4 *
                               ElementBits(node.Type(0)) / 4));
}

// fft_scratch
void AddFftScratch(MemoryRequest& request, const Arguments& /*args*/) {
  auto& [node, memory, variables] = request;
  memory.scratch.push_back(CustomNumber(node, "fft_length") *
                           ElementBits(node.Type(0)) / 8);
}

}  // namespace

MemoryRules::Library SignalMemoryRules() {
  static constexpr auto kRules = std::to_array<MemoryRule>({
      {"channel_state", AddChannelState},
      {"delay_lines", AddDelayLines},
      {"fft_scratch", AddFftScratch},
      {"fft_state", AddFftState},
      {"frame_buffers", AddFrameBuffers},
      {"overlap_buffers", AddOverlapBuffers},
      {"stacked_frames", AddStackedFrames},
  });
  return kRules;
}

}  // namespace toco_log

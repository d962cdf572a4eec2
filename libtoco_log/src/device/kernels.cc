#include "libtoco_log/src/device/kernels.h"

#include "libtoco_log/base/status.h"
#include "libtoco_log/src/advice/missing_kernel.h"
#include "libtoco_log/src/device/litert/litert_kernels.h"
#include "libtoco_log/src/device/micro/micro_kernels.h"

namespace toco_log {

absl::StatusOr<std::string_view> FindKernel(Target target, const OpUsage& use) {
  switch (target) {
    case Target::kLiteRt: {
      const auto kernel = FindLiteRtKernel(use.op, use.kind, use.version);
      if (kernel.ok()) return (*kernel)->function;
      return InvalidError("{}", MessageOf(kernel.status()));
    }
    case Target::kMicro:
      if (const MicroRow* kernel = FindMicroKernel(use.op, use.kind))
        return kernel->resolver_method;
      break;
    case Target::kGpu:  // Its kernels are not registered.
      break;
  }
  return InvalidError("{}", DescribeMissingKernel(target, use.op, use.kind));
}

}  // namespace toco_log

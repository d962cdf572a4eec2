#include "libtoco_log/io/mapping_guard.h"

#include <array>
#include <atomic>
#include <csetjmp>
#include <csignal>

#include "libtoco_log/io/status.h"
#include "libtoco_log/io/utf8.h"

namespace toco_log {
namespace {

struct NamedMapping {
  std::atomic<const char*> start = nullptr;
  size_t size = 0;
  std::array<char, 512> name = {};
};

// A signal handler can be given only globals, and can take no lock.
std::array<NamedMapping, 64> named_mappings;
void (*give_up_on_file)(std::string_view) = nullptr;
thread_local sigjmp_buf* innermost_guard = nullptr;

void OnBusError(int /*signal*/, siginfo_t* info, void* /*context*/) {
  // No exception can leave memcpy, or the C libraries that read for us.
  if (innermost_guard != nullptr) siglongjmp(*innermost_guard, 1);
  for (const NamedMapping& mapping : named_mappings) {
    const char* start = mapping.start;
    if (start != nullptr && reinterpret_cast<uintptr_t>(info->si_addr) -
                                    reinterpret_cast<uintptr_t>(start) <
                                mapping.size) {
      give_up_on_file(mapping.name.data());
    }
  }
  give_up_on_file("an input file");
}

}  // namespace

void CatchShrinkingFiles(void (*give_up)(std::string_view file)) {
  give_up_on_file = give_up;
  struct sigaction action = {};
  action.sa_sigaction = OnBusError;
  // Not blocked in the handler, so that a guard need not restore the mask.
  action.sa_flags = SA_SIGINFO | SA_NODEFER;
  sigaction(SIGBUS, &action, nullptr);
}

absl::Status GuardMappedReads(const std::function<absl::Status()>& work) {
  struct Restorer {
    sigjmp_buf* outer;
    ~Restorer() { innermost_guard = outer; }
  };
  sigjmp_buf guard;
  const Restorer restorer = {innermost_guard};
  if (sigsetjmp(guard, 0) != 0) return DamageError("{}", kShrankCause);
  innermost_guard = &guard;
  return work();
}

MappingName::MappingName(std::string_view bytes, std::string_view name) {
  // With all slots taken, an error has to do without the name.
  for (; slot_ < named_mappings.size(); ++slot_) {
    NamedMapping& mapping = named_mappings[slot_];
    if (const char* free = nullptr;
        !mapping.start.compare_exchange_strong(free, bytes.begin()))
      continue;
    mapping.size = bytes.size();
    mapping.name[EscapeForTerminal(name).copy(mapping.name.data(),
                                              mapping.name.size() - 1)] = '\0';
    break;
  }
}

MappingName::~MappingName() {
  if (slot_ < named_mappings.size()) named_mappings[slot_].start = nullptr;
}

}  // namespace toco_log

// What any program prints when it fails, and the sanitizer's own sentences.

#ifndef LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_GENERAL_FORMS_H_
#define LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_GENERAL_FORMS_H_

#include <array>

#include "libtoco_log/src/conversion/sanitizer/message_forms.h"

namespace toco_log::forms {

inline constexpr auto kGeneral = [] {
  using enum FormEffect;
  using enum FormKind;
  using enum OpClass;
  return std::to_array<MessageForm>({
      // Marks of an error. LineTracker also reads the level in a line's header.
      {"ERROR:", kErrorWord},
      {"TensorFlow Lite Error:", kErrorWord},
      {"Error", kExceptionName},
      {"Exception", kExceptionName},
      {"error:", kErrorAfterPrefix},
      {"ERR: ", kErrorAfterPrefix},
      {"<ERR>", kErrorLine},
      {"Traceback (most recent call last)", kErrorAtAnyLevel},
      {"Exception in thread ", kErrorLine},
      {"Exception encountered: ", kErrorLine},
      {"Exception in HostFunction", kErrorLine},
      {"Unhandled Exception", kErrorLine},
      {"Unhandled exception", kErrorLine},
      {"FATAL EXCEPTION", kErrorLine},
      {"Fatal Exception:", kErrorLine},
      {"Fatal error:", kErrorLine},
      {"fatal error:", kErrorLine},
      {"Internal error:", kErrorLine},
      {"Error Domain=", kErrorLine},
      {"[ONNXRuntimeError]", kErrorLine},
      {"PlatformException(", kErrorLine},
      {"##[error]", kErrorLine},
      {"Failed config", kErrorLine},
      {"export failure", kErrorLine},
      {"export failure: 'NoneType' object", kGeneralFailure,
       "earlier_step_failed"},
      {"error while loading ", kErrorLine},
      {"Error while loading ", kErrorLine},
      {"Conversion failed", kErrorLine},
      {"conversion failed", kErrorLine},
      {"Allocation failed", kErrorLine},
      {".tflite failed", kErrorLine},
      {" with error: ", kErrorLine},
      {" failed. Abort", kErrorLine},
      {" is not implemented.", kErrorLine},
      {"INTERNAL: ", kErrorAfterPrefix},
      {"INVALID_ARGUMENT: ", kErrorAfterPrefix},
      {"FAILED_PRECONDITION: ", kErrorAfterPrefix},
      {"NOT_FOUND: ", kErrorAfterPrefix},
      {"UNIMPLEMENTED: ", kErrorAfterPrefix},
      {"RESOURCE_EXHAUSTED: ", kErrorAfterPrefix, "out_of_memory"},
      {"Warning:", kWarningLine},
      {"warning:", kWarningLine},

      // Failed checks.
      {"Check failed:", kGeneralFailure, "internal_error"},
      {"CHECK failed:", kGeneralFailure, "internal_error"},
      {"RET_CHECK failure", kFailureUnlessWarning},
      {"Assertion failed", kErrorLine},
      {"assertion failed", kErrorLine},
      {"assert failed:", kErrorLine},
      {"Assertion `", kGeneralFailure, "internal_error"},
      {"LLVM ERROR:", kGeneralFailure, "internal_error"},

      // Crashes.
      {"Fatal Python error:", kGeneralFailure, "crashed"},
      {"Segmentation fault", kGeneralFailure, "crashed"},
      {"Illegal instruction", kGeneralFailure, "crashed"},
      {"illegal instruction", kErrorAfterPrefix, "crashed"},
      {" (SIGSEGV)", kGeneralFailure, "crashed"},
      {" (SIGABRT)", kGeneralFailure, "crashed"},
      {"(core dumped)", kGeneralFailure, "crashed"},
      {"Abort trap: 6", kGeneralFailure, "crashed"},
      {"Fatal signal ", kGeneralFailure, "crashed"},
      {"EXC_BAD_ACCESS", kGeneralFailure, "crashed"},
      {"Guru Meditation Error", kGeneralFailure, "crashed"},
      {"abort() was called at PC", kGeneralFailure, "crashed"},
      {"HardFault", kErrorAfterPrefix, "crashed"},
      {"MbedOS Fault Handler", kGeneralFailure, "crashed"},
      {"(0xC0000005)", kGeneralFailure, "crashed"},
      {"(0xC0000409)", kGeneralFailure, "crashed"},
      {"(0xC000001D)", kGeneralFailure, "crashed"},
      {"exit code -10737", kGeneralFailure, "crashed"},
      {"exit code 139", kGeneralFailure, "crashed"},
      {"exit code 134", kGeneralFailure, "crashed"},
      {"Build with -s ASSERTIONS", kGeneralFailure, "crashed"},
      {"Build with -sASSERTIONS", kGeneralFailure, "crashed"},
      {"memory access out of bounds", kGeneralFailure, "crashed"},
      {"RuntimeError: unreachable", kGeneralFailure, "crashed"},
      {"The kernel appears to have died", kGeneralFailure, "crashed"},
      {"Your session crashed", kGeneralFailure, "crashed"},
      {"received signal SIGABRT", kGeneralFailure, "crashed"},
      {"received signal SIGSEGV", kGeneralFailure, "crashed"},
      {"received signal SIGILL", kGeneralFailure, "crashed"},
      {"received signal SIGBUS", kGeneralFailure, "crashed"},
      {"terminate called ", kGeneralFailure, "crashed"},
      {"terminating with uncaught exception", kGeneralFailure, "crashed"},
      {"terminating due to uncaught exception", kGeneralFailure, "crashed"},
      {"Windows fatal exception:", kGeneralFailure, "crashed"},
      {"interrupted by signal ", kGeneralFailure, "crashed"},
      // A frame of Android's crash dump.
      {" pc 0000", kGeneralFailure, "crashed"},
      {" pc 0x0000", kGeneralFailure, "crashed"},
      // Kills and lack of memory.
      {"Killed", kNeutral, "", kShellKill},
      {"OOMKilled", kErrorAfterPrefix, "killed"},
      {"Out of memory: Killed process", kFailure, "killed"},
      {"exit code 137", kFailure, "killed"},
      {"KeyboardInterrupt", kCauseOnly, "interrupted"},
      {"std::bad_alloc", kFailure, "out_of_memory"},
      {"MemoryError", kErrorLine, "out_of_memory"},
      {"OOM when allocating", kCauseOnly, "out_of_memory"},
      {"Cannot allocate memory", kCauseOnly, "out_of_memory"},
      {"t allocate memory of ", kErrorLine, "out_of_memory"},
      {"out of memory", kCauseOnly, "out_of_memory"},
      {"Out of memory", kCauseOnly, "out_of_memory"},
      {"OutOfMemory", kCauseOnly, "out_of_memory"},
      {"Stack canary watchpoint", kFailure, "stack_overflow"},
      {"A stack overflow in task", kFailure, "stack_overflow"},
      {"No space left on device", kCauseOnly, "disk_full"},

      {": command not found", kCauseOnly, "command_not_run"},

      // Python.
      {"No module named ", kCauseOnly, "python_package"},
      {"No matching distribution found", kCauseOnly, "python_package"},
      {"Could not find a version that satisfies", kCauseOnly, "python_package"},
      {"cannot import name ", kCauseOnly, "python_package"},
      {"version `GLIBC", kFailure, "system_too_old"},
      {"version 'GLIBC", kFailure, "system_too_old"},
      {"compiled using NumPy 1.x cannot be run", kFailureUnlessWarning,
       "python_package"},
      {"undefined symbol: _ZN10tensorflow", kCauseOnly, "python_package"},
      {"DLL load failed", kCauseOnly, "dll_missing"},
      {"numpy.dtype size changed", kCauseOnly, "python_package"},
      {"_ARRAY_API not found", kCauseOnly, "python_package"},
      {"Descriptors cannot ", kCauseOnly, "python_package"},
      {"InterpreterWrapper\" is already registered", kCauseOnly,
       "two_runtimes"},
      {"is already registered!", kCauseOnly, "python_package"},
      {": module '", kCauseOnly, "python_api"},
      {": type object '", kCauseOnly, "python_api"},
      {"got an unexpected keyword argument", kCauseOnly, "python_api"},
      {": module 'tensorflow'", kCauseOnly, "tensorflow_api"},
      {": module 'tensorflow.", kCauseOnly, "tensorflow_api"},
      {": type object 'TFLiteConverter", kCauseOnly, "tensorflow_api"},
      {"' has no attribute 'from_", kCauseOnly, "tensorflow_api"},
      {"ImportError: ", kErrorLine, "python_package"},
      {"ImportError: DLL load failed", kErrorLine, "dll_missing"},
      {"' referenced before assignment", kErrorLine},
      {"() takes ", kCauseOnly, "python_api"},
      {"required positional argument", kCauseOnly, "python_api"},
      {"Exception ignored in", kNeutral, "", kIgnoredException},
      // A failed cuInit is always harmless, since the converter needs no GPU.
      {"failed call to cuInit", kHarmless},
      {", but you'll have ", kHarmless},
      // Importing TensorFlow with protobuf 6 prints this, and goes on.
      {"'MessageFactory' object has no attribute 'GetPrototype'",
       kHarmlessException},

      // Ours.
      {kUnsupportedOpsSentence, kFailure, "", kList},
      {kFallbackOpsSentence, kNeutral, "", kList, kFallback},
      {kCausesSentence, kFailure, "", kCauses},
      {kMissingBytesSentence, kNeutral, "", kMissingBytes},
      {kSettingSentence, kNeutral, "", kSetting},
      {kExitSentence, kFailure, "", kExitStatus},
      {kSignalSentence, kFailure, "", kSignal},
      {kUnrecognisedFailure, kFailure, "unrecognized"},

      // Keeps a constant that looks like a message from being read as one.
      {" = \"", kNeutral, "", kAttribute},
  });
}();

}  // namespace toco_log::forms

#endif  // LIBTOCO_LOG_SRC_CONVERSION_SANITIZER_GENERAL_FORMS_H_

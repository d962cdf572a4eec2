// `wrap` reads a command that it starts. For a converter in a process that is
// running already, this is that command. docs/python.md has the protocol.

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/toco-log/commands.h"
#include "libtoco_log/base/status.h"
#include "libtoco_log/src/base/strings.h"
#include "libtoco_log/src/io/file_descriptor.h"

namespace toco_log::cli {
namespace {

// Only a process's parent can learn the status or signal that it died with.
constexpr uint8_t kUnknownStatus = 255;

struct RelayFlags {
  std::vector<std::string> streams;
  std::optional<std::string> messages;
};

// One of the converter's standard streams.
struct RelayedStream {
  FileDescriptor pipe;
  FileDescriptor destination;
  std::string partial_line = {};
};

absl::StatusOr<RelayedStream> ParseStream(const std::string& argument) {
  auto [first, second] = SplitOnce(argument, ':');
  const std::optional<int> from = TakeNumber<int>(first);
  const std::optional<int> to = TakeNumber<int>(second);
  if (!from || !to || !first.empty() || !second.empty())
    return InvalidError("'{}' is not two descriptors, as in 3:4", argument);
  TOCO_ASSIGN_OR_RETURN(FileDescriptor pipe,
                        FileDescriptor::Duplicate(*from, argument));
  TOCO_ASSIGN_OR_RETURN(FileDescriptor destination,
                        FileDescriptor::Duplicate(*to, argument));
  return RelayedStream{std::move(pipe), std::move(destination)};
}

// Copies what the pipe holds now to its destination, and to `copy` in whole
// lines, so that two streams do not mix within one. Returns whether it held
// any.
bool CopyPending(RelayedStream& stream, const FileDescriptor& copy) {
  int size = 0;
  if (ioctl(stream.pipe.number(), FIONREAD, &size) != 0 || size == 0)
    return false;
  std::string data(size, '\0');
  data.resize(stream.pipe.Read(data).value_or(0));
  // A full disk or a closed pipe must not stop the conversion.
  stream.destination.Write(data).IgnoreError();
  const size_t end = data.rfind('\n') + 1;
  if (end > 0) {
    copy.Write(stream.partial_line + data.substr(0, end)).IgnoreError();
    stream.partial_line.clear();
  }
  stream.partial_line.append(data, end);
  return true;
}

bool HasWriter(const RelayedStream& stream) {
  pollfd hangup = {stream.pipe.number(), 0, 0};
  return poll(&hangup, 1, 0) == 0;
}

// Copies until `stop` can be read, or until no pipe has a writer.
void CopyStreams(std::vector<RelayedStream>& streams,
                 const FileDescriptor& copy, int stop) {
  std::vector<pollfd> waiting(streams.size() + 1, {stop, POLLIN, 0});
  for (size_t index = 0; index < streams.size(); ++index)
    waiting[index].fd = streams[index].pipe.number();
  for (size_t open = streams.size(); open > 0 && waiting.back().revents == 0;) {
    if (poll(waiting.data(), waiting.size(), -1) < 0) continue;
    for (size_t index = 0; index < streams.size(); ++index) {
      if (waiting[index].revents == 0 || CopyPending(streams[index], copy))
        continue;
      waiting[index].fd = -1;
      --open;
    }
  }
}

absl::StatusOr<ExitStatus> Relay(const RelayFlags& flags) {
  std::vector<RelayedStream> streams;
  for (const std::string& argument : flags.streams) {
    TOCO_ASSIGN_OR_RETURN(RelayedStream stream, ParseStream(argument));
    streams.push_back(std::move(stream));
  }
  std::optional<RelayedStream> messages;
  if (flags.messages) {
    TOCO_ASSIGN_OR_RETURN(messages, ParseStream(*flags.messages));
  }
  const FileDescriptor caller(STDIN_FILENO, "standard input");
  FileDescriptor output(STDOUT_FILENO, "standard output");
  TOCO_RETURN_IF_ERROR(caller.Write("\n"));
  CopyStreams(streams, output, caller.number());

  std::string ending;
  std::array<char, 4096> buffer = {};
  while (const size_t count = caller.Read(buffer).value_or(0))
    ending.append(buffer.data(), count);
  // A caller that has died cannot print the verdict.
  if (ending.empty() && messages) streams.push_back(*std::move(messages));
  const bool has_writers = std::ranges::any_of(streams, HasWriter);
  for (RelayedStream& stream : streams) {
    CopyPending(stream, output);
    if (!stream.partial_line.empty())
      TOCO_RETURN_IF_ERROR(output.Write(stream.partial_line + '\n'));
  }
  auto [status, error_text] = SplitOnce(ending, '\n');
  TOCO_RETURN_IF_ERROR(output.Write(error_text));

  // A process that the converter started may go on printing to the pipes.
  if (has_writers && fork() == 0) {
    output.Close().IgnoreError();
    close(STDERR_FILENO);
    CopyStreams(streams, output, /*stop=*/-1);
  }
  return ExitStatusAfterChild(
      TakeNumber<uint8_t>(status).value_or(kUnknownStatus));
}

}  // namespace

void DeclareRelay(Flags& flags) {
  auto* values = flags.SetAction(Relay);
  flags
      .Arguments("STREAM", values->streams,
                 "FROM:TO, the descriptors of a pipe that the converter writes "
                 "to, and of the file that it wrote to before")
      .required = true;
  flags.Text("--messages", "FROM:TO", values->messages,
             "The pipe that is wrap's standard error, and where to copy it if "
             "the converter's process dies");
}

}  // namespace toco_log::cli

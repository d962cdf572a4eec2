"""Connects this process to `toco-log wrap`, through `toco-log relay`."""

from __future__ import annotations

import contextlib
import os
import signal
import socket
import subprocess
import sys
import traceback
from typing import Iterator

from ._process import find_executable, print_messages, to_error


@contextlib.contextmanager
def wrap_this_process(flags: list[str], descriptors: list[int]) -> Iterator[None]:
    """Has `wrap`, which inherits `descriptors`, take the block for its command."""
    with contextlib.ExitStack() as files:
        message_reader, message_writer = os.pipe()
        messages = files.enter_context(open(message_reader, "rb"))
        wrap_errors = files.enter_context(open(message_writer, "wb"))
        control, relay_control = [files.enter_context(end) for end in socket.socketpair()]
        # One pipe for both streams keeps their order.
        groups = [[1, 2]] if os.path.sameopenfile(1, 2) else [[1], [2]]
        pipes = [_Pipe(streams, files) for streams in groups]
        executable = find_executable("toco-log")
        wrap = subprocess.Popen(
            [executable, "wrap", *flags, "--", executable, "relay"]
            + ["--messages", f"{message_reader}:{pipes[-1].original}"]
            + [f"{pipe.reader}:{pipe.original}" for pipe in pipes],
            stdin=relay_control.fileno(),
            stdout=subprocess.DEVNULL,
            stderr=wrap_errors,
            pass_fds=[*descriptors, message_reader]
            + [fd for pipe in pipes for fd in (pipe.reader, pipe.original)],
            start_new_session=True,  # Ctrl-C is for the block.
        )
        relay_control.close()
        wrap_errors.close()

        def finish(status: int, error_text: str = "") -> None:
            with contextlib.suppress(OSError):
                control.sendall(f"{status}\n{error_text}".encode(errors="backslashreplace"))
                control.shutdown(socket.SHUT_WR)
            text = messages.read()
            wrap.wait()
            # The status 2 is no verdict. An exception of the block matters more than either.
            if status != 0 or wrap.returncode != 2:
                print_messages(text)
            if status == 0 and wrap.returncode != 0:
                raise to_error(wrap.returncode, text)

        if not control.recv(1):
            finish(0)
        try:
            with _redirected(pipes):
                yield
        except BaseException as error:
            finish(*_exit_for(error))
            raise
        finish(0)


class _Pipe:
    """A pipe for standard streams, and a copy of the file that they have now."""

    def __init__(self, streams: list[int], files: contextlib.ExitStack) -> None:
        self.streams = streams
        self.original = os.dup(streams[0])
        files.callback(os.close, self.original)
        self.reader, writer = os.pipe()
        files.callback(os.close, self.reader)
        self.writer = files.enter_context(open(writer, "wb"))


@contextlib.contextmanager
def _redirected(pipes: list[_Pipe]) -> Iterator[None]:
    """Redirects the descriptors themselves, since native code writes to them."""
    with contextlib.ExitStack() as undo:
        _flush()
        for pipe in pipes:
            for stream in pipe.streams:
                saved = os.dup(stream)
                undo.callback(os.close, saved)
                undo.callback(os.dup2, saved, stream)
                os.dup2(pipe.writer.fileno(), stream)
            pipe.writer.close()
        undo.callback(_flush)
        yield


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(AttributeError, OSError, ValueError):  # None, or closed.
            stream.flush()


def _exit_for(error: BaseException) -> tuple[int, str]:
    """The status that Python would exit with for `error`, and what it would print."""
    if isinstance(error, SystemExit):
        code = 0 if error.code is None else error.code
        return (code % 256, "") if isinstance(code, int) else (1, f"{code}\n")
    text = "".join(traceback.format_exception(type(error), error, error.__traceback__))
    return 128 + signal.SIGINT if isinstance(error, KeyboardInterrupt) else 1, text

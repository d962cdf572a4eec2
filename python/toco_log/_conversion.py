"""`toco-log wrap` around a block of Python."""

from __future__ import annotations

import contextlib
import os
import pathlib
import threading
from typing import Iterator

from ._process import CONTENT_TYPES, Inputs, Model, Option, Path, to_flags
from ._report import Report, display_in_notebook
from ._wrap import wrap_this_process

# A process has one standard output, so conversions in threads take turns.
_STREAMS_LOCK = threading.RLock()


class Conversion:
    """What `conversion` yields. Set `model` to what the converter returned.

    After the block, `report` is the page that was written to `folder`.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = pathlib.Path(folder).absolute()
        self.model: Model | None = None
        self.report: Report | None = None

    def _repr_html_(self) -> str | None:
        return self.report._repr_html_() if self.report else None

    def _show_report(self) -> None:
        # If it is missing, `wrap` has said why.
        with contextlib.suppress(OSError):
            page = self.folder / "toco_conversion_summary.html"
            self.report = Report(page.read_text(encoding="utf-8"))
            display_in_notebook(self.report)


@contextlib.contextmanager
def conversion(
    folder: Path, before: Model | None = None, after: Path | None = None, **options: Option
) -> Iterator[Conversion]:
    """Keeps the logs, graphs and report of a conversion in `folder`, as `wrap` does.

        with toco_log.conversion("summary/", before="saved_model/") as c:
            c.model = converter.convert()

    `before` is the model that is converted. `after` is a file for the new model:
    `c.model` replaces it once it is checked, or the block may write it.

    All that the process prints during the block is shown as usual, and is read
    for errors. The verdict goes to `sys.stderr`, and a notebook shows the report.
    An exception makes a failed conversion, and then goes on. Any other failure
    raises `Error`.
    """
    result = Conversion(folder)
    with _STREAMS_LOCK, contextlib.closing(Inputs()) as inputs:
        model_path = inputs.path_of(b"")
        flags = [*to_flags(options), "--dir", os.fspath(folder)]
        if after is None:
            flags += ["--after", model_path]
        else:
            flags += ["--after", os.fspath(after), "--staging", model_path]
        if before is not None:
            flags += ["--before", inputs.path_of(before)]
        model_file = pathlib.Path(model_path)
        with contextlib.ExitStack() as afterwards, wrap_this_process(flags, inputs.descriptors):
            afterwards.callback(result._show_report)
            yield result
            if isinstance(result.model, CONTENT_TYPES):
                model_file.write_bytes(result.model)
            elif result.model is not None:
                model_file.write_bytes(pathlib.Path(result.model).read_bytes())

#!/usr/bin/env python3
"""Fails unless includes point one way, and public headers include only public ones."""

import pathlib
import re
import sys
from collections.abc import Iterator

ROOT = pathlib.Path(__file__).resolve().parents[1]
BASE = {"io", "tensor", "model"}
JOBS = {"audit", "capture", "conversion", "summary", "training"}
# What each folder of the library may include, beside itself.
ALLOWED: dict[str, set[str]] = {
    "io": set(),
    "tensor": {"io"},
    "model": {"io", "tensor"},
    **dict.fromkeys(JOBS, BASE),
    "audit": BASE | {"conversion"},
    "report": BASE | JOBS,
}


def may_include(source: str, header: str) -> bool:
    (top, folder, *_), (header_top, header_folder, *_) = source.split("/"), header.split("/")
    if header_top == "apps":
        return top == "apps" and header_folder in (folder, "common")
    if header_top == "libtoco_log" and top == "libtoco_log":
        return header_folder == folder or header_folder in ALLOWED[folder]
    return header_top != "tests"


def faults(root: pathlib.Path) -> Iterator[str]:
    public = set((root / "cmake/public_headers.txt").read_text().split())
    for path in sorted([*root.glob("apps/**/*"), *root.glob("libtoco_log/**/*")]):
        if path.suffix not in (".h", ".cc"):
            continue
        source = str(path.relative_to(root))
        for header in re.findall(r'^#include "(?!absl/)(.+/.+)"', path.read_text(), re.MULTILINE):
            if not may_include(source, header):
                yield f"{source}: {header} is in a layer above it, or beside it"
            elif source in public and header not in public:
                yield f"{source}: it is installed, but {header} is not"


if __name__ == "__main__":
    sys.exit("\n".join(faults(pathlib.Path(sys.argv[1]) if sys.argv[1:] else ROOT)) or None)

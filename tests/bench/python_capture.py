"""The peer of toco-capture: log lines to JSON with `re` and `json`.

    python_capture.py FILE

It knows the three commonest forms, and leaves times as they are written.
"""

import json
import re
import sys

NATIVE = re.compile(
    r"(?:(?P<time>\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d+): )?(?P<severity>[IWEF])"
    r"(?:(?P<glog_time>\d{4,8} [\d:.]+))? +(?:(?P<thread>\d+) )?(?P<file>.+?):(?P<line>\d+)\] "
)
WORD = re.compile(r"(INFO|WARNING|ERROR):(?: |[\w.]+:)")
ERROR = re.compile(r"Traceback|[Ee]rror|loc\(|<unknown>")
SEVERITIES = {"I": "INFO", "W": "WARNING", "E": "ERROR", "F": "FATAL"}


def start_record(line: str) -> dict[str, str | int] | None:
    if match := NATIVE.match(line):
        record: dict[str, str | int] = {
            "time": match["time"] or match["glog_time"],
            "severity": SEVERITIES[match["severity"]],
            "message": line[match.end():],
            "file": match["file"],
            "line": int(match["line"]),
        }
        if match["thread"]:
            record["thread"] = int(match["thread"])
        return record
    if match := WORD.match(line):
        return {"severity": match[1], "message": line[match.end():]}
    return {"severity": "UNKNOWN", "message": line} if ERROR.match(line) else None


def main(path: str) -> None:
    record = None
    with open(path, errors="replace") as lines:
        for line in lines:
            line = line.rstrip("\n")
            started = start_record(line)
            if record and not started:
                record["message"] = f"{record['message']}\n{line}"
                continue
            if record:
                sys.stdout.write(json.dumps(record) + "\n")
            record = started or {"severity": "UNKNOWN", "message": line}
    if record:
        sys.stdout.write(json.dumps(record) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])

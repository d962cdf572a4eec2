#!/usr/bin/env bash
# Runs one file of tests against the real tools, or tells CTest to skip it.
#   run.sh FOLDER_OF_EXECUTABLES FILE
set -euo pipefail

skip() {
  echo "skipped: needs $1; run scripts/test.sh --interop"
  exit 77
}

if [[ $2 == *browser_test.py ]]; then
  python=/usr/bin/python3
  { hash chromium chromedriver dot && "$python" -c 'import selenium'; } 2>/dev/null ||
    skip "Chromium, Selenium and Graphviz"
else
  python=${TOCO_TENSORFLOW_PYTHON:-}
  [[ -n $python ]] || skip TensorFlow
  [[ $2 != *audit_test.py ]] || { [[ -n ${TOCO_SARIF_SCHEMA:-} ]] && hash parallel 2>/dev/null; } ||
    skip "GNU parallel and the SARIF schema"
  [[ $2 != *java_test.py || -f $1/../lib/toco-capture.jar && -f /usr/share/java/logback-classic.jar ]] ||
    skip "a JDK and logback"
  [[ $2 != *clang_test.py ]] || hash clang++-19 clang++-22 2>/dev/null || skip "clang 19 and 22"
fi
export PATH=$1:$PATH PYTHONDONTWRITEBYTECODE=1
exec "$python" "$2" --verbose

#!/usr/bin/env bash
# Installs and builds what is needed, and runs every test.
#   scripts/test.sh [--interop] [CTEST_ARGUMENT...]
# Tests that need ../shared, or other tools such as TensorFlow and Chromium, are
# listed as skipped where those are absent. --interop installs the tools.
set -euo pipefail
# shellcheck source=scripts/lib/setup.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/lib/setup.sh"
# shellcheck source=scripts/lib/tensorflow.sh
source "$ROOT/scripts/lib/tensorflow.sh"
# shellcheck source=scripts/lib/sarif.sh
source "$ROOT/scripts/lib/sarif.sh"

if [[ ${1:-} == --interop ]]; then
  shift
  install_packages "${INTEROP_PACKAGES[@]}"
  install_tensorflow
  install_sarif_schema
  reconfigure
fi
build all
ctest --test-dir "$BUILD_DIR" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"

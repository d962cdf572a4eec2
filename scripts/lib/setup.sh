# shellcheck shell=bash
# What all scripts share. Set-up writes only to stderr and never reads stdin, so
# both stay free for the command that follows.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
BUILD_DIR=$ROOT/build

say() {
  echo "${0##*/}: $*" >&2
}

fail() {
  say "$@"
  exit 2
}

# shellcheck source=scripts/lib/packages.sh
source "$ROOT/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/conda.sh
source "$ROOT/scripts/lib/conda.sh"

# Lets another build folder, or a checkout elsewhere, reuse ccache's objects.
share_ccache() {
  export CCACHE_BASEDIR=$ROOT CCACHE_NOHASHDIR=1
}

configure() {
  [[ ! -f $BUILD_DIR/build.ninja && ! -f $BUILD_DIR/Makefile ]] || return 0
  local generator=()
  if [[ ! -f $BUILD_DIR/CMakeCache.txt ]] && command -v ninja >/dev/null; then
    generator=(-G Ninja)
  fi
  # CMake names the libraries that are missing.
  cmake -S "$ROOT" -B "$BUILD_DIR" "${generator[@]}" || exit 2
}

# Has CMake look again for the optional tools, which may have come since.
reconfigure() {
  [[ ! -f $BUILD_DIR/CMakeCache.txt ]] || touch "$BUILD_DIR/CMakeCache.txt"
}

# Installs what is missing, and builds the given CMake targets.
build() {
  mkdir -p "$BUILD_DIR" || fail "cannot make the folder $BUILD_DIR"
  (
    # A build script may start many copies of run.sh at once.
    if command -v flock >/dev/null; then flock 9; fi
    install_build_packages
    share_ccache
    configure
    cmake --build "$BUILD_DIR" --parallel "$(nproc)" --target "$@" || fail "the build failed"
  ) 9>"$BUILD_DIR/.lock" >&2 </dev/null
}

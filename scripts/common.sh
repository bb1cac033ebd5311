# Sourced by the scripts: installs what is missing, and builds.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
# The tests run in folders of their own.
[[ -z ${WELKIN_REFERENCE_DIR:-} ]] || WELKIN_REFERENCE_DIR=$(realpath -m "$WELKIN_REFERENCE_DIR")

LIBRARY_PACKAGES=(
  nlohmann-json3-dev libtbb-dev libcli11-dev tzdata
  opencl-headers opencl-clhpp-headers ocl-icd-opencl-dev
  libopenexr-dev libpng-dev libstb-dev zlib1g-dev
)
# No compiler and no CMake: the distribution's may be too old, and must not take the place of the user's.
BUILD_PACKAGES=(
  libc6-dev binutils ninja-build pkg-config patchelf "${LIBRARY_PACKAGES[@]}"
  libglfw3-dev libopengl-dev libgl-dev libglx-dev libegl-dev libgl1-mesa-dri libegl-mesa0 libimgui-dev python3-glad fonts-roboto-unhinted
)

fail() {
  echo "$*" >&2
  exit 1
}

# These two answer before anything is installed. CMake checks again, for those who call it directly.
require_cmake() {
  local version
  version=$(cmake --version 2>/dev/null | sed -n 's/^cmake version //p') || true
  printf '%s\n' 4.4 "$version" | sort --version-sort --check=quiet ||
    fail "Welkin needs CMake 4.4 or newer, and PATH has ${version:-none}. PyPI and conda-forge have it, as cmake."
}

require_compilers() {
  local compiler found
  for compiler in "${CXX:-c++}" "${CC:-cc}"; do
    $compiler -E -x c - <<<$'#if __GNUC__ < 16 && __clang_major__ < 22\n#error\n#endif' &>/dev/null && continue
    found=$($compiler --version 2>/dev/null | sed -n 1p) || true
    fail "Welkin needs GCC 16 or newer, and $compiler is ${found:-not installed}. Set CC and CXX to GCC 16."
  done
}

# Takes CMake's arguments. They may name the compiler, as a build directory that is configured does.
require_toolchain() {
  require_cmake
  [[ -f $build/build.ninja || $* =~ CMAKE_CXX_COMPILER[:=]|--toolchain|TOOLCHAIN_FILE ]] || require_compilers
}

install_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Makes a Python environment under build/ from a requirements file.
install_python() {
  local environment=$build/$1 requirements=$2
  cmp -s "$requirements" "$environment/requirements.txt" && return 0
  install_packages python3-venv
  /usr/bin/python3 -m venv "$environment"
  "$environment/bin/pip" install --quiet --requirement "$requirements" >&2
  cp "$requirements" "$environment/requirements.txt"
}

# Makes a conda-forge environment, unless it is there, with the packages that follow its folder.
install_conda() {
  local environment=$1
  shift
  [[ ! -f $environment/installed ]] || return 0
  command -v micromamba >/dev/null || fail "This needs micromamba, to install $* from conda-forge."
  micromamba create -y -q -p "$environment" -c conda-forge "$@" >&2
  touch "$environment/installed"
}

# Arguments go to CMake. Everything is printed to standard error, which leaves standard output to the program.
configure() {
  require_toolchain "$@"
  install_packages "${BUILD_PACKAGES[@]}"
  if (($#)) || [[ ! -f $build/build.ninja ]]; then
    cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING "$@" >&2
  fi
}

configure_with_tests() {
  require_toolchain "$@"
  # The tests compile what a host would with these.
  install_packages g++-12 clang-22
  install_packages doctest-dev libbenchmark-dev pocl-opencl-icd xvfb xauth xdotool xclip x11-apps imagemagick parallel procps locales
  # Debian 13 has dropped it.
  [[ -z $(apt-cache search --names-only '^oclgrind$') ]] || install_packages oclgrind
  [[ $(uname -m) != x86_64 ]] || install_packages g++-i686-linux-gnu qemu-user
  configure -DWELKIN_TESTS=ON "$@"
}

compile() {
  ninja -C "$build" "$@" | { grep --line-buffered -vE 'no work to do|Entering directory|Re-checking globbed' || true; } >&2
}

# Installs the host renderers under build/, and builds everything with their plugins.
build_with_hosts() {
  require_toolchain
  install_packages ccache git file dpkg-dev libllvm19 libxi6 libxxf86vm1 libxfixes3 libxrender1 libxkbcommon0 libsm6
  install_python hosts "$root/tests/hosts/requirements.txt"
  install_python old-cmake "$root/tests/install/requirements.txt"
  configure_with_tests -DWELKIN_MITSUBA=ON -DPython_EXECUTABLE="$build/hosts/bin/python"
  if command -v micromamba >/dev/null; then
    install_conda "$build/ospray" ospray=3.2 tbb-devel
    install_conda "$build/ispc" ispc
    install_conda "$build/usd" openusd
    PATH=$PATH:$build/ispc/bin "$root/scripts/install" ospray "$build/ospray" >/dev/null
  fi
  compile all welkin_blender
}

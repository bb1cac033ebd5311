# Sourced by the scripts: installs what is missing, and builds.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

LIBRARY_PACKAGES=(
  nlohmann-json3-dev libtbb-dev libcli11-dev tzdata
  opencl-headers opencl-clhpp-headers ocl-icd-opencl-dev
  libopenexr-dev libpng-dev libstb-dev zlib1g-dev
)
BUILD_PACKAGES=(
  build-essential cmake ninja-build pkg-config patchelf "${LIBRARY_PACKAGES[@]}"
  libglfw3-dev libopengl-dev libgl-dev libglx-dev libegl-dev libgl1-mesa-dri libegl-mesa0 libimgui-dev python3-glad fonts-roboto-unhinted
)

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

# Arguments go to CMake. Everything is printed to standard error, which leaves standard output to the program.
configure() {
  install_packages "${BUILD_PACKAGES[@]}"
  if (($#)) || [[ ! -f $build/build.ninja ]]; then
    cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING "$@" >&2
  fi
}

configure_with_tests() {
  install_packages doctest-dev libbenchmark-dev pocl-opencl-icd clang xvfb xauth xdotool xclip x11-apps imagemagick parallel procps locales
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
  install_packages ccache git file libllvm19 libxi6 libxxf86vm1 libxfixes3 libxrender1 libxkbcommon0 libsm6
  install_python hosts "$root/tests/hosts/requirements.txt"
  configure_with_tests -DWELKIN_MITSUBA=ON -DPython_EXECUTABLE="$build/hosts/bin/python"
  if command -v micromamba >/dev/null; then
    [[ -x $build/ospray/bin/ospTutorial ]] || micromamba create -y -q -p "$build/ospray" -c conda-forge ospray=3.2 tbb-devel
    [[ -x $build/ispc/bin/ispc ]] || micromamba create -y -q -p "$build/ispc" -c conda-forge ispc
    [[ -x $build/usd/bin/usdrecord ]] || micromamba create -y -q -p "$build/usd" -c conda-forge openusd
    PATH=$PATH:$build/ispc/bin "$root/scripts/install" ospray "$build/ospray" >/dev/null
  fi
  compile all welkin_blender
}

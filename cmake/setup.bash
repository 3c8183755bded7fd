# Shared by examples/run, tests/run and .ci/run. Everything here prints to standard error only.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
example_packages=(libfmt-dev libcli11-dev nlohmann-json3-dev libutf8proc-dev)
test_packages=("${example_packages[@]}" catch2 sqlite3 git pkg-config)

# Installs the named Debian packages that are missing. Without apt it does nothing.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -Wf '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  ((EUID == 0)) || as_root=(sudo)
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Dpkg::Use-Pty=0)
  # One unreachable source fails the update, though the others may have the packages.
  "${apt[@]}" update </dev/null >&2 || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >/dev/null
}

# Installs the build tools and the named packages.
install_build_packages() {
  local packages=("$@")
  command -v "${CXX:-c++}" >/dev/null || packages+=(g++)
  command -v cmake >/dev/null || packages+=(cmake)
  command -v make >/dev/null || packages+=(make)
  install_packages "${packages[@]}" ||
    echo "Continuing without them: CMake fetches the libraries that it does not find." >&2
}

# Runs a command, and shows its output only if it fails.
run_quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || { echo "$output" >&2 && return 1; }
}

# Configures the `release` preset, with any options given.
configure() { run_quietly cmake -S "$root" --preset release "$@"; }

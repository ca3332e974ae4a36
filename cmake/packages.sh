# shellcheck shell=bash
# Finds and installs dependencies, which go by the names of their Debian packages. Sourced by the scripts.

# What every program of graft's needs.
# shellcheck disable=SC2034
library_packages=(g++ cmake make libboost-dev nlohmann-json3-dev zlib1g-dev)

has_program() { command -v "$1" >/dev/null; }

has_header() {
    local prefix prefixes
    IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH:-}:/usr:/usr/local"
    for prefix in "${prefixes[@]}"; do [[ -f $prefix/include/$1 ]] && return; done
    # shellcheck disable=SC2086 # both variables may hold several words
    ${CXX:-c++} ${CXXFLAGS:-} -E -xc++ - >/dev/null 2>&1 <<END
#if !__has_include(<$1>)
#error
#endif
END
}

has_package() {
    case $1 in
    g++) has_program "${CXX:-c++}" ;;
    make) has_program make || has_program ninja ;;
    ninja-build) has_program ninja ;;
    libboost-dev) has_header boost/version.hpp ;;
    nlohmann-json3-dev) has_header nlohmann/json.hpp ;;
    zlib1g-dev) has_header zlib.h ;;
    libcli11-dev) has_header CLI/CLI.hpp ;;
    doctest-dev) has_header doctest/doctest.h ;;
    libbenchmark-dev) has_header benchmark/benchmark.h ;;
    libopm-simulators-bin) has_program flow ;;
    libclang-rt-19-dev) has_program clang-19 && [[ -f $(clang-19 -print-resource-dir)/include/sanitizer/asan_interface.h ]] ;;
    *) has_program "$1" ;;
    esac
}

# need PACKAGE...: installs those that are missing where there is apt; elsewhere names them and exits.
need() {
    local package missing=() as_root=()
    for package in "$@"; do has_package "$package" || missing+=("$package"); done
    ((${#missing[@]})) || return 0

    ((EUID == 0)) || as_root=(sudo)
    if ! has_program apt-get || ! has_program "${as_root[0]:-apt-get}"; then
        echo "Missing, by their Debian names: ${missing[*]}. Install them, then run this again." >&2
        exit 1
    fi
    echo "Installing what is missing: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 || echo "Some package lists could not be updated; going on." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

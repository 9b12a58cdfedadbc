# Shared by the scripts. It reports on standard error, which leaves standard output to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# "a|b" is one package that releases of Debian and Ubuntu name differently, the preferred name first.
build_packages=(
    g++ cmake ninja-build libeigen3-dev nlohmann-json3-dev libgif-dev libzip-dev 'pkgconf|pkg-config' libgl-dev fonts-dejavu-core
    qt6-base-dev qt6-qpa-plugins libqt6opengl6-dev 'qt6-charts-dev|libqt6charts6-dev' 'qt6-svg-dev|libqt6svg6-dev'
    dpkg-dev file
)
# Debian 13 took the SVG plugins out of the library's own package.
desktop_packages=(qt6-translations-l10n qt6-wayland 'qt6-svg-plugins|libqt6svg6')
test_packages=(locales poppler-utils)
page_test_packages=(chromium)
benchmark_packages=(libbox2d-dev libboost-dev)
llvm_versions=(16 17 18 19 20 15)

installed_packages() {
    dpkg-query -W -f '${db:Status-Status} ${Package},${Provides}\n' |
        sed -n 's/^installed //p' | tr ',' '\n' | awk 'NF { print $1 }'
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "There is no sudo here. Ask an administrator to install those packages, then try again." >&2
        return 1
    fi
}

first_available() {
    local name
    for name in ${1//|/ }; do
        if apt-get install --simulate "$name" >/dev/null 2>&1; then break; fi
    done
    echo "$name"
}

# On a system without apt it does nothing, and CMake names whatever is missing.
install_missing() {
    command -v apt-get >/dev/null || return 0
    local installed wanted missing=() names=()
    installed=$(installed_packages)
    for wanted in "$@"; do
        grep -qxF "${wanted//|/$'\n'}" <<<"$installed" || missing+=("$wanted")
    done
    ((${#missing[@]})) || return 0

    echo "Installing missing packages: ${missing[*]%%|*}" >&2
    # One unreachable source fails the update, and is seldom one that these packages come from.
    as_root true
    as_root apt-get update -qq >&2 || true
    for wanted in "${missing[@]}"; do names+=("$(first_available "$wanted")"); done
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${names[@]}" >&2
}

# llvm_tool TOOL [VERSION...]. Prints the command for clang, clang-format or clang-tidy, which it installs if need be.
# The versions that are given are preferred.
llvm_tool() {
    local versions=("${@:2}" "${llvm_versions[@]}") name
    local names=("${versions[@]/#/$1-}")
    install_missing "$(IFS='|' && echo "${names[*]}")"
    for name in "${names[@]}" "$1"; do
        if command -v "$name"; then return; fi
    done
    echo "Please install $1, version 15 or later." >&2
    return 1
}

# One job a core, but no more than fit in memory: a folder's worth of Eigen or Qt takes up to 2 GB to compile.
job_count() {
    local cores kilobytes limit
    cores=$(nproc 2>/dev/null || echo 2)
    kilobytes=$(awk '/^MemAvailable/ { print $2 }' /proc/meminfo 2>/dev/null || echo 4000000)
    limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null || true)
    if [[ $limit =~ ^[0-9]+$ ]] && ((limit / 1024 < kilobytes)); then kilobytes=$((limit / 1024)); fi
    local fitting=$((kilobytes / 2000000))
    echo $((fitting < 1 ? 1 : fitting < cores ? fitting : cores))
}

# configure FOLDER [CMAKE OPTION...]. With no options, a folder that is ready to build is left alone.
configure() {
    local folder=$root/$1 generator=()
    shift
    if (($# == 0)) && [[ -f $folder/build.ninja || -f $folder/Makefile ]]; then return; fi
    if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
    cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >&2
}

# Clang reads a precompiled header far faster than GCC does, so the checks that only read the code use it.
# Version 22 of its linter skips the system's headers, which halves the time.
clang_compiler() {
    local compiler
    compiler=$(llvm_tool clang 22)
    echo "${compiler%clang*}clang++${compiler##*clang}"
}

# configure_for_clang FOLDER CMAKE OPTION... Also makes all that a compiler needs in order to read each source.
configure_for_clang() {
    configure "$@" "-DCMAKE_CXX_COMPILER=$(clang_compiler)" -DCMAKE_GLOBAL_AUTOGEN_TARGET=ON
    local precompiled
    mapfile -t precompiled < <(ninja -C "$root/$1" -t targets all | grep -oE '^[^:]+\.pch')
    build "$1" autogen "${precompiled[@]}"
}

# Keeps the player of web pages in step with the program, once scripts/web has built it.
update_player() {
    if [[ -f $root/build-web/build.ninja && -d $root/build-web/tools ]]; then "$root/scripts/web"; fi
}

# build FOLDER [TARGET...]
build() {
    cmake --build "$root/$1" --parallel "$(job_count)" ${2:+--target "${@:2}"} >&2
}

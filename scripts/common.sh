# Sourced by the other scripts. Everything is said on stderr, to leave stdout to the program.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${TESSERA_BUILD:-$root/build}

install_packages() {
    local missing=() package sudo=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# configure [CMAKE OPTIONS]: installs what the product needs and sets up the build folder.
configure() {
    mapfile -t packages < <(grep -v '^#' "$root/scripts/packages.txt")
    install_packages "${packages[@]}"
    if (($#)) || [[ ! -f $build/build.ninja ]]; then
        cmake -S "$root" -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON "$@" >&2
    fi
}

# configure_sanitized FOLDER FLAGS [CMAKE OPTIONS]: moves on to a sanitized build in that subfolder.
configure_sanitized() {
    install_packages clang-19 libclang-rt-19-dev llvm-19 # LLVM's symbolizer names the lines of a finding.
    export TESSERA_BUILD=$build/$1
    build=$TESSERA_BUILD
    CC=clang-19 CXX=clang++-19 configure -DCMAKE_BUILD_TYPE=None "${@:3}" \
        -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -fno-sanitize-recover=all $2"
}

# fetch_source PACKAGE: unpacks Debian's source of it into this folder. The machine's own lists are left as they are.
fetch_source() {
    local state=$build/apt
    local apt=(apt-get -qq -o Dir::Etc::sourcelist="$state/sources.list" -o Dir::Etc::sourceparts=-
        -o Dir::State::lists="$state/lists" -o Dir::Cache="$state")
    mkdir -p "$state/lists/partial"
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >"$state/sources.list"
    "${apt[@]}" update
    "${apt[@]}" source --only-source "$1"
}

compile() {
    ninja -C "$build" -n "$@" | grep -q 'no work to do' || ninja -C "$build" -j "$(nproc)" "$@" >&2
}

# peers_environment FOLDER PACKAGES...: a Python environment with these packages from conda-forge.
peers_environment() {
    [[ -x $1/bin/python ]] && return
    command -v micromamba >/dev/null || { echo "This needs micromamba, to install ${*:2} from conda-forge." >&2 && exit 2; }
    micromamba create -y -q -p "$1" -c conda-forge python=3.11 "${@:2}" >&2
}

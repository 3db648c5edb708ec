# shellcheck shell=bash
# What Gloam needs from the system, for deploy/quickstart and .ci/run to source.
#
# Each entry is DEBIAN-PACKAGE:KIND:NAME. KIND and NAME say how to find it on any system: as a command, as a
# header, a pkg-config library, a font file or a host name.

# shellcheck disable=SC2034
{
    SERVER_PACKAGES=(
        gcc:command:cc
        libc6-dev:header:stdio.h
        make:command:make
        cmake:command:cmake
        pkg-config:command:pkg-config
        libenet-dev:library:libenet
        libsodium-dev:library:libsodium
        libsqlite3-dev:library:sqlite3
        libutf8proc-dev:library:libutf8proc
        libpng-dev:library:libpng
        libjansson-dev:library:jansson
        libzstd-dev:library:libzstd
        libevent-dev:library:libevent
        libsystemd-dev:library:libsystemd
        libminiupnpc-dev:library:miniupnpc
        libnatpmp-dev:header:natpmp.h
    )
    DESKTOP_PACKAGES=(
        libsdl2-dev:library:sdl2
        libfreetype-dev:library:freetype2
        libharfbuzz-dev:library:harfbuzz
        libfribidi-dev:library:fribidi
        libfontconfig-dev:library:fontconfig
        libx11-dev:library:x11
        fonts-wqy-microhei:font:wqy-microhei.ttc
    )
    # For other scripts and emoji. The game runs without them, and the tests that need them are skipped.
    FONT_PACKAGES=(
        fonts-noto-core:font:NotoSansDevanagari-Regular.ttf
        fonts-noto-color-emoji:font:NotoColorEmoji.ttf
    )
    TEST_PACKAGES=(
        libcmocka-dev:library:cmocka
        netbase:host:localhost
        iproute2:command:ip
        nftables:command:nft
    )
    DEB_PACKAGES=(
        dpkg-dev:command:dpkg-shlibdeps
        file:command:file
    )
    LINT_PACKAGES=(
        clang-format:command:clang-format
        clang-tidy:command:clang-tidy
        shellcheck:command:shellcheck
        desktop-file-utils:command:desktop-file-validate
        groff-base:command:groff
        python3-pytest:command:pytest-3
    )
    ROOT_PACKAGES=(
        debootstrap:command:debootstrap
        iproute2:command:ip
    )
}

AS_ROOT=()
((EUID == 0)) || AS_ROOT=(sudo)

can_be_root() {
    ((EUID == 0)) || command -v sudo >/dev/null
}

as_root() {
    "${AS_ROOT[@]}" "$@"
}

# A new machine may still be running its own first update, which holds the lock.
apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120 "$@"
}

is_present() {
    local package kind name
    IFS=: read -r package kind name <<<"$1"
    case $kind in
    command) PATH=$PATH:/usr/sbin:/sbin command -v "$name" ;;
    header) cc -E -x c -include "$name" /dev/null ;;
    library) pkg-config --exists "$name" ;;
    host) getent hosts "$name" ;;
    font) [[ $(find /usr/share/fonts /usr/local/share/fonts -name "$name") ]] ;;
    esac >/dev/null 2>&1 || [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]]
}

all_present() {
    local entry
    for entry; do
        is_present "$entry" || return 1
    done
}

# Installs the entries that are missing, or lists them and fails where that cannot be done.
install_missing() {
    local entry missing=()
    for entry; do
        is_present "$entry" || missing+=("$entry")
    done
    ((${#missing[@]})) || return 0
    local packages=("${missing[@]%%:*}")

    if ! command -v apt-get >/dev/null; then
        echo "Install these with your package manager, then run this again:" >&2
        local package kind name
        for entry in "${missing[@]}"; do
            IFS=: read -r package kind name <<<"$entry"
            echo "  the $kind $name (on Debian: $package)" >&2
        done
        return 1
    fi
    if ! can_be_root; then
        echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${packages[*]}" >&2
        return 1
    fi
    echo "Installing with ${AS_ROOT[*]:+sudo }apt-get: ${packages[*]}"
    apt_get update || echo "Some package lists could not be updated; trying with those at hand." >&2
    apt_get install -y --no-install-recommends "${packages[@]}"
}

# Takes the project's folder and the build's.
enet_takes_our_sockets() {
    mkdir -p "$2"
    # shellcheck disable=SC2046
    cc -o "$2/enet-probe" "$1/cmake/enet_check.c" $(pkg-config --cflags --libs libenet) && "$2/enet-probe"
}

# Unpacks the source of the system's own ENet package as FOLDER/source. It needs no root, and leaves apt's settings alone.
fetch_enet_source() (
    if ! command -v apt-get >/dev/null; then
        echo "This system's ENet library cannot use Gloam's sockets. Unpack ENet's source as $1/source, then run this again." >&2
        return 1
    fi
    echo "This system's ENet library cannot use Gloam's sockets, so its source is fetched with apt-get."
    mkdir -p "$1"/{lists/partial,cache,parts,source.partial}
    cd "$1" || return
    local file
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ ! -f $file ]] || sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" >"parts/${file##*/}"
    done
    local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$PWD/parts"
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache")
    "${apt[@]}" update || echo "Some source lists could not be fetched; trying with the others." >&2
    "${apt[@]}" source --download-only enet &&
        tar -xf enet_*.orig.tar.* -C source.partial --strip-components=1 && mv source.partial source &&
        rm -r lists cache parts
)

# Unpacks a real router's daemon for the tests, as FOLDER/usr/sbin/miniupnpd. Installing it would start a service.
# The libraries that it needs come with nftables.
fetch_miniupnpd() (
    [[ ! -x $1/usr/sbin/miniupnpd ]] || return 0
    mkdir -p "$1"
    cd "$1" || return
    local download=(apt-get -qq -o APT::Sandbox::User=root download miniupnpd-nftables)
    "${download[@]}" || { apt_get update && "${download[@]}"; } || return
    dpkg-deb -x miniupnpd-nftables_*.deb . && rm miniupnpd-nftables_*.deb
)

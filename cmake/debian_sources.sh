# shellcheck shell=sh
# Debian's libraries are of no use to a build for another system. This takes the pinned dependencies from Debian 13's
# source packages instead, so that such a build downloads only through apt.

debian_13_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)" "$@"
}

# Takes deb or deb-src, and makes Debian 13's lists of that kind in $work, apart from the system's own.
list_debian_13() {
    mkdir -p "$work/lists/partial"
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$') ||
        mirror=http://deb.debian.org/debian/
    echo "$1 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$work/sources.list"
    debian_13_apt update >&2
}

# Takes NAME=PACKAGE, and leaves $work/PACKAGE_*.orig.tar.*.
download_source() {
    (cd "$work" && debian_13_apt source --download-only --tar-only "${1#*=}" >/dev/null)
}

# Takes the project's root, and exports FLIPBOOK_SOURCES. It does nothing if that is set, or this is not Debian.
use_debian_sources() {
    [ -z "${FLIPBOOK_SOURCES-}" ] && grep -qsx ID=debian /etc/os-release || return 0
    export FLIPBOOK_SOURCES="$1/build-sources"
    [ ! -d "$FLIPBOOK_SOURCES" ] || return 0
    install_packages sources
    work=$FLIPBOOK_SOURCES-part
    rm -rf "$work"
    mkdir -p "$work/ready"
    list_debian_13 deb-src
    # These are the makers' own archives, byte for byte, so the build checks them against the pins.
    for pin in egl=libglvnd fltk=fltk1.4 giflib=giflib glad=python-glad glfw=glfw3 harfbuzz=harfbuzz highway=highway \
        icu=icu jinja=jinja2 json=nlohmann-json3 markupsafe=markupsafe pugixml=pugixml utf8proc=utf8proc webp=libwebp \
        yaml=libyaml; do
        download_source $pin
        # CMake tells an archive's compression from its content.
        mv "$work/${pin#*=}"_*.orig.tar.?z "$work/ready/${pin%=*}.tar.gz"
    done
    # Debian repacks these. They are the pinned versions under another hash, but for an older QOI.
    for pin in cli11=cli11 fmt=fmtlib freetype=freetype glm=glm googletest=googletest imgui=imgui minizip=zlib \
        qoi=qoi stb=libstb zlib=zlib zstd=libzstd; do
        download_source $pin
        mkdir "$work/ready/${pin%=*}"
        tar -x --strip-components 1 -C "$work/ready/${pin%=*}" -f "$work/${pin#*=}"_*.orig.tar.?z
    done
    mv "$work/ready" "$FLIPBOOK_SOURCES"
    rm -r "$work"
}

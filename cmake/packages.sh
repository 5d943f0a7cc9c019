# shellcheck shell=sh
# The Debian and Ubuntu packages that each job needs.

packages_for() {
    case $1 in
    program)
        echo g++ cmake ninja-build pkg-config python3-glad libglm-dev libhwy-dev libstb-dev libglfw3-dev libegl-dev \
            libegl1 libegl-mesa0 libgl1 libglx-mesa0 libgl1-mesa-dri nlohmann-json3-dev libpugixml-dev libgif-dev \
            libutf8proc-dev libimgui-dev libfmt-dev libcli11-dev libwebp-dev zlib1g-dev libfreetype-dev \
            libharfbuzz-dev libicu-dev libminizip-dev libqoi-dev libyaml-dev libzstd-dev \
            libfltk1.3-dev fonts-dejavu-core
        ;;
    tests)
        echo libgtest-dev libgmock-dev python3-pil xvfb xdotool mesa-vulkan-drivers libvulkan1 glslang-tools strace tiled \
            libharfbuzz-bin python3-fonttools
        packages_for fonts
        ;;
    fonts)
        echo fonts-dejavu-core fonts-noto-core fonts-noto-color-emoji fonts-wqy-microhei fonts-roboto-unhinted \
            fonts-inter-variable fonts-firacode
        ;;
    peers) echo libgl-dev libsdl2-dev libsfml-dev liballegro5-dev love xvfb xauth fonts-wqy-microhei ;;
    arm)
        echo cmake ninja-build python3-glad libglm-dev libstb-dev libqoi-dev nlohmann-json3-dev g++-aarch64-linux-gnu \
            qemu-user
        ;;
    sources) echo xz-utils ca-certificates ;;
    cross) echo cmake ninja-build python3 ;;
    windows) echo g++-mingw-w64-x86-64-posix gcc-mingw-w64-x86-64-posix wine wine64 xvfb xauth xdotool python3-pil ;;
    browser) echo chromium chromium-driver python3-selenium python3-pil ;;
    # Node's own packages bring npm with them, and conflict with Debian's.
    npm) command -v npm >/dev/null || echo npm ;;
    checks)
        echo clang clang-format clang-tidy shellcheck flake8 mypy python3-cairo git dpkg-dev file libglew-dev \
            libclang-rt-dev python3-clang python3-numpy python3-selenium
        ;;
    esac
}

# Takes a build folder. Debian 12 has no SDL3, so this peer of the benchmark comes from conda-forge, if micromamba is there.
install_sdl3() {
    if [ ! -d "$1/sdl3" ] && ! pkg-config --exists sdl3 && command -v micromamba >/dev/null; then
        micromamba create -q -y -p "$1/sdl3" -c conda-forge --override-channels sdl3 >&2
    fi
}

install_packages() {
    command -v dpkg-query >/dev/null || return 0
    missing=
    for job; do
        for package in $(packages_for "$job"); do
            dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
                missing="$missing $package"
        done
    done
    [ -n "$missing" ] || return 0
    echo "Installing:$missing" >&2
    as_root=
    [ "$(id -u)" -eq 0 ] || as_root=sudo
    $as_root apt-get update -qq >&2 || echo "The package lists could not all be updated; trying with those there are." >&2
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
}

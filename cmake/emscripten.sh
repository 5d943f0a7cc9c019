# shellcheck shell=sh

# Takes the project's root, and puts Emscripten on the PATH: the user's own, or else conda-forge's.
use_emscripten() {
    command -v emcmake >/dev/null && return 0
    tools=$1/build/emscripten
    if [ ! -x "$tools/bin/emcmake" ]; then
        if ! command -v micromamba >/dev/null; then
            echo "This needs Emscripten 3.1.58 or later (https://emscripten.org), or micromamba to install it." >&2
            return 1
        fi
        # conda-forge's 4.0.9 comes with a binaryen that is too old for it.
        micromamba create -q -y -p "$tools" -c conda-forge --override-channels emscripten=3.1.58 >&2
    fi
    export PATH="$PATH:$tools/bin"
}

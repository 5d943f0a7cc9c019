# For each dependency: its package on Debian and Ubuntu, the archive to fetch if it is missing, and the SHA-256 of that.
# Debian repacks CLI11, Dear ImGui, fmt, FreeType, glm, GoogleTest, QOI, stb, zlib and Zstandard, so no test checks their
# hashes. The pinned QOI has not been built either, since Debian's is older.
set(flipbook_pin_cli11 libcli11-dev
    https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.1.tar.gz
    73b7ec52261ce8fe980a29df6b4ceb66243bb0b779451dbd3d014cfec9fdbb58)
set(flipbook_pin_egl libegl-dev
    https://github.com/NVIDIA/libglvnd/archive/refs/tags/v1.7.0.tar.gz
    073e7292788d4d3eeb45ea6c7bdcce9bfdb3b3eef8d7dbd47f2f30dce046ef98)
set(flipbook_pin_fltk libfltk1.3-dev
    https://github.com/fltk/fltk/releases/download/release-1.4.3/fltk-1.4.3-source.tar.gz
    19725f687146610976a1a43ef448feeba212a7eca88ad5897d22f6adaf3af45b)
set(flipbook_pin_fmt libfmt-dev
    https://github.com/fmtlib/fmt/archive/refs/tags/10.1.1.tar.gz
    78b8c0a72b1c35e4443a7e308df52498252d1cefc2b08c9a97bc9ee6cfe61f8b)
set(flipbook_pin_freetype libfreetype-dev
    https://download.savannah.gnu.org/releases/freetype/freetype-2.13.3.tar.gz
    5c3a8e78f7b24c20b25b54ee575d6daa40007a5f4eea2845861c3409b3021747)
set(flipbook_pin_giflib libgif-dev
    https://downloads.sourceforge.net/project/giflib/giflib-5.x/giflib-5.2.2.tar.gz
    be7ffbd057cadebe2aa144542fd90c6838c6a083b5e8a9048b8ee3b66b29d5fb)
set(flipbook_pin_glad python3-glad
    https://github.com/Dav1dde/glad/archive/refs/tags/v2.0.2.tar.gz
    0326d59b1ccf8ccae1fface5bfb71bec1bb41fbe2341e722b31f6acac3068aeb)
set(flipbook_pin_glfw libglfw3-dev
    https://github.com/glfw/glfw/archive/refs/tags/3.4.tar.gz
    c038d34200234d071fae9345bc455e4a8f2f544ab60150765d7704e08f3dac01)
set(flipbook_pin_glm libglm-dev
    https://github.com/g-truc/glm/archive/refs/tags/0.9.9.8.tar.gz
    7d508ab72cb5d43227a3711420f06ff99b0a0cb63ee2f93631b162bfe1fe9592)
set(flipbook_pin_googletest libgmock-dev
    https://github.com/google/googletest/archive/refs/tags/v1.16.0.tar.gz
    78c676fc63881529bf97bf9d45948d905a66833fbfa5318ea2cd7478cb98f399)
set(flipbook_pin_harfbuzz libharfbuzz-dev
    https://github.com/harfbuzz/harfbuzz/releases/download/10.2.0/harfbuzz-10.2.0.tar.xz
    620e3468faec2ea8685d32c46a58469b850ef63040b3565cde05959825b48227)
set(flipbook_pin_highway libhwy-dev
    https://github.com/google/highway/archive/refs/tags/1.2.0.tar.gz
    7e0be78b8318e8bdbf6fa545d2ecb4c90f947df03f7aadc42c1967f019e63343)
set(flipbook_pin_icu libicu-dev
    https://github.com/unicode-org/icu/releases/download/release-76-1/icu4c-76_1-src.tgz
    dfacb46bfe4747410472ce3e1144bf28a102feeaa4e3875bac9b4c6cf30f4f3e)
set(flipbook_pin_imgui libimgui-dev
    https://github.com/ocornut/imgui/archive/refs/tags/v1.90.1.tar.gz
    21dcc985bb2ae8fe48047c86135dbc438d6980a8f2e08babbda5be820592f282)
set(flipbook_pin_jinja python3-jinja2
    https://files.pythonhosted.org/packages/df/bf/f7da0350254c0ed7c72f3e33cef02e048281fec7ecec5f032d4aac52226b/jinja2-3.1.6.tar.gz
    0137fb05990d35f1275a587e9aee6d56da821fc83491a0fb838183be43f66d6d)
set(flipbook_pin_json nlohmann-json3-dev
    https://github.com/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz
    0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
set(flipbook_pin_markupsafe python3-markupsafe
    https://files.pythonhosted.org/packages/87/5b/aae44c6655f3801e81aa3eef09dbbf012431987ba564d7231722f68df02d/MarkupSafe-2.1.5.tar.gz
    d283d37a890ba4c1ae73ffadf8046435c76e7bc2247bbb63c00bd1a709c6544b)
set(flipbook_pin_pugixml libpugixml-dev
    https://github.com/zeux/pugixml/archive/refs/tags/v1.14.tar.gz
    610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e)
set(flipbook_pin_qoi libqoi-dev
    https://github.com/phoboslab/qoi/archive/97bacc86a9c4abf5a2d452102dc26546c4c670b9.tar.gz
    32704988b24321c91114418e884a3fb61a7d0d0004f3ed07a91e73058022bc3b)
set(flipbook_pin_stb libstb-dev
    https://github.com/nothings/stb/archive/5c205738c191bcb0abc65c4febfa9bd25ff35234.tar.gz
    cfeab9f800961882d6d22ddf36e965523b33002f4f937de08321304c9ba72af3)
set(flipbook_pin_utf8proc libutf8proc-dev
    https://github.com/JuliaStrings/utf8proc/archive/refs/tags/v2.9.0.tar.gz
    18c1626e9fc5a2e192311e36b3010bfc698078f692888940f1fa150547abb0c1)
set(flipbook_pin_webp libwebp-dev
    https://storage.googleapis.com/downloads.webmproject.org/releases/webp/libwebp-1.5.0.tar.gz
    7d6fab70cf844bf6769077bd5d7a74893f8ffd4dfb42861745750c63c2a5c92c)
set(flipbook_pin_yaml libyaml-dev
    https://github.com/yaml/libyaml/archive/refs/tags/0.2.5.tar.gz
    fa240dbf262be053f3898006d502d514936c818e422afdcf33921c63bed9bf2e)
set(flipbook_pin_zlib zlib1g-dev
    https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
    9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)
set(flipbook_pin_zstd libzstd-dev
    https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
    eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3)
# minizip is a part of zlib's archive.
list(SUBLIST flipbook_pin_zlib 1 2 flipbook_pin_minizip)
list(PREPEND flipbook_pin_minizip libminizip-dev)

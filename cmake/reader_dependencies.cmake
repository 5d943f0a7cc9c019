# The option of each reader that needs a library, and that library. The program writes JSON, GIF, PNG and WebP, so it
# needs theirs whatever is read.

# A host's build fetches nothing for these unless it asks: they are on if their library is installed.
macro(flipbook_optional_reader option found help)
  set(flipbook_by_default ${PROJECT_IS_TOP_LEVEL})
  if(${found})
    set(flipbook_by_default ON)
  endif()
  cmake_dependent_option(${option} "${help}" ${flipbook_by_default} FLIPBOOK_READERS OFF)
endmacro()

if(FLIPBOOK_READERS)
  flipbook_find_libraries(utf8proc utf8proc.h utf8proc)
  flipbook_fetch_if_missing(utf8proc C HEADERS . FILES utf8proc.c DEFINITIONS UTF8PROC_STATIC)
  flipbook_find_header(qoi qoi.h qoi)
  flipbook_find_libraries(yaml yaml.h yaml)
  flipbook_find_libraries(zstd zstd.h zstd)
  flipbook_find_package(zlib ZLIB::ZLIB ZLIB)
  if(flipbook_zlib_library)
    flipbook_find_libraries(minizip unzip.h minizip)
  endif()
  set(flipbook_webp_parts webpdemux webp)
  if(FLIPBOOK_PROGRAM)
    list(PREPEND flipbook_webp_parts webpmux)
  endif()
  flipbook_find_libraries(webp webp/demux.h ${flipbook_webp_parts})
endif()

cmake_dependent_option(FLIPBOOK_READ_JSON "Read JSON files, descriptions among them" ON FLIPBOOK_READERS OFF)
cmake_dependent_option(FLIPBOOK_READ_XML "Read XML files" ON FLIPBOOK_READERS OFF)
cmake_dependent_option(FLIPBOOK_READ_GIF "Read GIF images" ON FLIPBOOK_READERS OFF)
cmake_dependent_option(FLIPBOOK_READ_ZLIB "Read Tiled layers in zlib and gzip" ON FLIPBOOK_READERS OFF)
flipbook_optional_reader(FLIPBOOK_READ_ZSTD flipbook_zstd_library "Read Tiled layers in Zstandard")
flipbook_optional_reader(FLIPBOOK_READ_WEBP flipbook_webp_library "Read WebP images")
flipbook_optional_reader(FLIPBOOK_READ_QOI flipbook_qoi_headers "Read QOI images")
flipbook_optional_reader(FLIPBOOK_READ_ZIP flipbook_minizip_library "Read ZIP archives")
flipbook_optional_reader(FLIPBOOK_READ_UNITY flipbook_yaml_library "Read Unity's .meta files")
foreach(reader JSON XML GIF WEBP QOI ZIP UNITY ZLIB ZSTD)
  if(FLIPBOOK_TESTS AND NOT FLIPBOOK_READ_${reader})
    message(STATUS "The tests are left out: they need FLIPBOOK_READ_${reader}.")
    set(FLIPBOOK_TESTS OFF)
  endif()
endforeach()

if(FLIPBOOK_READ_JSON OR FLIPBOOK_PROGRAM OR FLIPBOOK_WEB_DEMO)
  flipbook_header_only(json nlohmann/json.hpp include)
endif()

if(FLIPBOOK_READ_XML)
  flipbook_find_package(pugixml pugixml::pugixml pugixml)
  flipbook_fetch_if_missing(pugixml CXX HEADERS src FILES src/pugixml.cpp)
endif()

if(FLIPBOOK_READ_GIF OR FLIPBOOK_PROGRAM)
  flipbook_find_package(giflib GIF::GIF GIF 5.2)
  flipbook_fetch_if_missing(giflib C HEADERS .
    FILES dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
endif()

if(FLIPBOOK_READ_WEBP OR FLIPBOOK_PROGRAM)
  set(flipbook_webp_files src/dec/*.c src/demux/*.c src/dsp/*.c src/utils/*.c)
  if(FLIPBOOK_PROGRAM)
    list(APPEND flipbook_webp_files sharpyuv/*.c src/enc/*.c src/mux/*.c)
  endif()
  if(FLIPBOOK_PROGRAM AND flipbook_webp_library)
    # A static libwebp's encoder needs this, from 1.3 on.
    flipbook_import(sharpyuv)
    set(flipbook_sharpyuv_library $<TARGET_NAME_IF_EXISTS:flipbook::sharpyuv>)
  endif()
  flipbook_fetch_if_missing(webp C HEADERS . src FILES ${flipbook_webp_files})
endif()

if(FLIPBOOK_READ_QOI)
  flipbook_header_only(qoi qoi.h . qoi)
endif()

if(FLIPBOOK_READ_ZIP OR FLIPBOOK_READ_ZLIB OR FLIPBOOK_PROGRAM OR FLIPBOOK_FUZZ)
  flipbook_fetch_if_missing(zlib C HEADERS .
    FILES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c)
endif()
if(FLIPBOOK_READ_ZIP)
  # It is handed bytes, so it needs none of the systems' differing calls for large files.
  flipbook_fetch_if_missing(minizip C HEADERS contrib/minizip FILES contrib/minizip/ioapi.c contrib/minizip/unzip.c
    DEFINITIONS USE_FILE32API)
  if(TARGET flipbook_minizip)
    flipbook_use(flipbook_minizip PRIVATE zlib)
  endif()
endif()

if(FLIPBOOK_READ_ZSTD)
  # Only the decoder, and none of its assembly.
  flipbook_fetch_if_missing(zstd C HEADERS lib FILES lib/common/*.c lib/decompress/*.c DEFINITIONS ZSTD_DISABLE_ASM)
endif()

if(FLIPBOOK_READ_UNITY)
  flipbook_fetch_if_missing(yaml C HEADERS include FILES src/api.c src/parser.c src/reader.c src/scanner.c
    DEFINITIONS YAML_DECLARE_STATIC)
  if(TARGET flipbook_yaml)
    target_compile_definitions(flipbook_yaml PRIVATE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5
                               YAML_VERSION_STRING="0.2.5")
  endif()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/truetype_dependencies.cmake)

# Other people's libraries, built from their sources for WebAssembly. Their own builds probe for a
# system that is not there, and make much that we do not use, so each is listed here.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers}/polyclipping ${headers}/GL)
include_directories(SYSTEM ${headers})

# These are only headers. The rest of the system's must stay out of sight.
foreach(folder boost eigen3/Eigen fast_float fmt nlohmann)
  find_path(above_${folder} ${folder} PATHS /usr/include /usr/local/include NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
            REQUIRED)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK ${above_${folder}}/${folder} ${headers}/${name} SYMBOLIC)
endforeach()

function(library name)
  cmake_parse_arguments(ITS "" "LEVEL" "FILES;BUT;HEADERS;DEFINE" ${ARGN})
  list(TRANSFORM ITS_FILES PREPEND ${APPL_SOURCES}/${name}/)
  list(TRANSFORM ITS_HEADERS PREPEND ${APPL_SOURCES}/${name}/)
  file(GLOB files ${ITS_FILES})
  foreach(unwanted IN LISTS ITS_BUT)
    list(FILTER files EXCLUDE REGEX "/[^/]*(${unwanted})[^/]*$")
  endforeach()
  add_library(${name} STATIC ${files})
  target_include_directories(${name} SYSTEM PUBLIC ${ITS_HEADERS})
  target_compile_definitions(${name} PRIVATE ${ITS_DEFINE})
  target_compile_options(${name} PRIVATE -w $<IF:$<BOOL:${ITS_LEVEL}>,${ITS_LEVEL},-Oz>)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF CXX_STANDARD 17)
endfunction()

function(header name)
  list(JOIN ARGN "\n" text)
  file(CONFIGURE OUTPUT ${headers}/${name} CONTENT "${text}\n")
endfunction()

function(copy_header from name)
  configure_file(${APPL_SOURCES}/${from} ${headers}/${name} COPYONLY)
endfunction()

library(box2d FILES src/*/*.cpp HEADERS include src LEVEL -O2)
set_target_properties(box2d PROPERTIES UNITY_BUILD ON)
library(libpolyclipping FILES cpp/clipper.cpp LEVEL -Os)
copy_header(libpolyclipping/cpp/clipper.hpp polyclipping/clipper.hpp)
library(utf8proc FILES utf8proc.c HEADERS .)
library(xxhash FILES xxhash.c HEADERS . LEVEL -Os)
library(libdeflate FILES lib/*.c HEADERS . LEVEL -Os)
library(highway FILES hwy/aligned_allocator.cc hwy/targets.cc HEADERS .)
library(libglu FILES src/libtess/*.c BUT priorityq-heap HEADERS src/include)
copy_header(libglu/include/GL/glu.h GL/glu.h)
library(tinyobjloader FILES tiny_obj_loader.cc HEADERS .)
header(json.hpp "#include <fstream>" "#include <nlohmann/json.hpp>")
library(tinygltf FILES tiny_gltf.cc HEADERS .)
target_compile_definitions(tinygltf PUBLIC TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_NO_FS)

library(pixman FILES pixman/pixman*.c BUT "arm-|mips-|mmx|sse|vmx|timer|region[.]" HEADERS pixman LEVEL -Os
        DEFINE PACKAGE PIXMAN_NO_TLS)
block(SCOPE_FOR VARIABLES)
  set(PIXMAN_VERSION_MAJOR 0)
  set(PIXMAN_VERSION_MINOR 42)
  set(PIXMAN_VERSION_MICRO 0)
  configure_file(${APPL_SOURCES}/pixman/pixman/pixman-version.h.in ${headers}/pixman-version.h)
endblock()
header(cairo-features.h "#define CAIRO_FEATURES_H" "#define CAIRO_HAS_IMAGE_SURFACE 1")
library(cairo FILES src/cairo*.c HEADERS src
        BUT "-(cogl|directfb|egl|ft|gl|glx|os2|pdf|png|ps|quartz|script|svg|tee|vg|wgl|xcb|xlib|xml)[-.]"
            "cff|deflate|subset|tag-|truetype|type1|type3|cairo-time"
        DEFINE CAIRO_NO_MUTEX=1 HAVE_CXX11_ATOMIC_PRIMITIVES HAVE_STDINT_H HAVE_UINT64_T SIZEOF_VOID_P=4 SIZEOF_INT=4 SIZEOF_LONG=4)
target_link_libraries(cairo PUBLIC pixman)
target_compile_options(cairo PRIVATE -include ${PROJECT_SOURCE_DIR}/cairo_splines.h)

library(harfbuzz FILES src/harfbuzz-subset.cc HEADERS src
        DEFINE HB_NO_MT HB_MINI HB_NO_BITMAP HB_NO_BUFFER_MESSAGE HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY
               HB_NO_COLOR HB_NO_GETENV HB_NO_HINTING HB_NO_MATH HB_NO_META HB_NO_MMAP HB_NO_OPEN HB_NO_SETLOCALE
               HB_NO_OT_FONT_GLYPH_NAMES HB_NO_VERTICAL)
header(fribidi-config.h "#define FRIBIDI_NAME \"GNU FriBidi\"" "#define FRIBIDI_SIZEOF_INT 4")
library(fribidi FILES lib/fribidi-bidi.c lib/fribidi-bidi-types.c lib/fribidi-brackets.c lib/fribidi-run.c HEADERS lib
        DEFINE HAVE_STRINGIZE HAVE_STDLIB_H HAVE_STRING_H STDC_HEADERS)
header(expat_config.h "#define XML_NS 1" "#define XML_DTD 1" "#define XML_GE 1" "#define BYTEORDER 1234"
       "#define XML_POOR_ENTROPY 1" "#define XML_CONTEXT_BYTES 1024")
library(expat FILES expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c HEADERS expat/lib)

library(zlib FILES adler32.c crc32.c deflate.c trees.c inf*.c zutil.c HEADERS . LEVEL -Os)
copy_header(libpng1.6/scripts/pnglibconf.h.prebuilt pnglibconf.h)
library(libpng1.6 FILES png*.c BUT test HEADERS . LEVEL -Os)
target_link_libraries(libpng1.6 PUBLIC zlib)
library(giflib FILES dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c HEADERS .)
library(lcms2 FILES src/*.c HEADERS include DEFINE CMS_NO_PTHREADS)
library(libwebp FILES src/dec/*.c src/demux/*.c src/dsp/*.c src/utils/*.c BUT "enc|cost|ssim|mips|msa|neon|sse"
        HEADERS . src LEVEL -Os)
header(jconfig.h "#define JPEG_LIB_VERSION 62" "#define BITS_IN_JSAMPLE 8" "#define MEM_SRCDST_SUPPORTED 1"
       "#define HAVE_STDDEF_H 1" "#define HAVE_STDLIB_H 1")
header(jconfigint.h "#define BUILD \"\"" "#define INLINE inline" "#define THREAD_LOCAL" "#define PACKAGE_NAME \"\""
       "#define VERSION \"\"" "#define SIZEOF_SIZE_T 4" "#define FALLTHROUGH")
configure_file(${APPL_SOURCES}/libjpeg-turbo/jversion.h.in ${headers}/jversion.h)
library(libjpeg-turbo FILES j*.c turbojpeg.c transupp.c rd[bp][mp][pm].c wr[bp][mp][pm].c
        BUT "ext[.]|565|arith|aricom|jpegtran|stdhuff" HEADERS . LEVEL -Os DEFINE BMP_SUPPORTED PPM_SUPPORTED)

# What `cmake --install` and `cpack` give. Every file finds the others by relative paths, so the
# installed tree can be moved.
include(CMakePackageConfigHelpers)
set(here ${CMAKE_CURRENT_LIST_DIR})
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/appl)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME libraries)

# Three sets, so that a project needs the dependencies of only what it uses.
function(appl_export name)
  install(TARGETS ${ARGN} EXPORT appl-${name})
  install(EXPORT appl-${name} NAMESPACE appl:: DESTINATION ${config_folder})
endfunction()
appl_export(c appl_c)
appl_export(core appl_core appl_runtime appl_lang appl_frame appl_files)
if(APPL_RENDERER)
  appl_export(renderer appl_render appl_media appl_export)
endif()
install(DIRECTORY runtime/include/ TYPE INCLUDE)

configure_file(${here}/appl-config.cmake.in appl-config.cmake @ONLY)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/appl-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/appl-config.cmake ${PROJECT_BINARY_DIR}/appl-config-version.cmake
        DESTINATION ${config_folder})

file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
function(appl_pkg_config name purpose requires libraries)
  configure_file(${here}/appl.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
appl_pkg_config(appl "the C API" "" "-lappl")
appl_pkg_config(appl-core "the C++ engine" "fmt libutf8proc libxxhash libdeflate glu tinygltf tinyobjloader"
                "-lappl_core -lappl_runtime -lappl_lang -lappl_frame -lappl_files -lboost_context -lpolyclipping -lbox2d -pthread")
if(APPL_RENDERER)
  appl_pkg_config(appl-render "the C++ engine, with text, drawing and export"
                  "appl-core pangocairo pangofc fontconfig expat lcms2 libpng libturbojpeg libwebpdemux libhwy pixman-1"
                  "-lappl_export -lappl_media -lappl_render -lgif")
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
if(APPL_PROGRAM)
  install(TARGETS appl)
  # The player for pages, if ./dev web has built it.
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/appl TYPE DATA OPTIONAL)
  configure_file(${here}/appl.1.in appl.1 @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/appl.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
install(FILES README.md TYPE DOC)
install(DIRECTORY docs repl/editors examples TYPE DOC PATTERN build EXCLUDE PATTERN __pycache__ EXCLUDE
        PATTERN node_modules EXCLUDE)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The APPL project")
  # Two packages, so that whoever only makes films needs no development files.
  set(CPACK_DEB_COMPONENT_INSTALL ON)
  set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME appl)
  set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The appl program, its manual and its examples.")
  set(CPACK_DEBIAN_LIBRARIES_PACKAGE_NAME libappl-dev)
  set(CPACK_DEBIAN_LIBRARIES_DESCRIPTION "The C++ and C libraries for embedding APPL.")
  set(CPACK_DEBIAN_LIBRARIES_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_LIBRARIES_PACKAGE_REPLACES "appl (<= 0.1.0)")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  # Besides the shared libraries: what each starts and reads, and what the static libraries link.
  set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "ffmpeg, fonts-dejavu-core")
  string(JOIN ", " CPACK_DEBIAN_LIBRARIES_PACKAGE_DEPENDS ffmpeg fonts-dejavu-core pkg-config libfmt-dev
         libboost-context-dev libcairo2-dev libpango1.0-dev libhwy-dev libdeflate-dev libgif-dev
         libpolyclipping-dev libbox2d-dev libexpat1-dev libpng-dev libturbojpeg0-dev libutf8proc-dev liblcms2-dev
         libxxhash-dev libwebp-dev libglu1-mesa-dev libtinygltf-dev libtinyobjloader-dev)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "texlive-latex-base, dvisvgm")
  include(CPack)
endif()

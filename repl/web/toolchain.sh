# Gets Emscripten and the sources of the libraries, into the folder $web. ./dev reads this file.

web_sources=(box2d cairo expat fribidi giflib harfbuzz highway lcms2 libdeflate libglu libjpeg-turbo libpng1.6
  libpolyclipping libwebp pixman tinygltf tinyobjloader utf8proc xxhash zlib)

# Debian's Emscripten is too old. conda-forge's comes with too old a Binaryen, so that is installed apart.
get_emscripten() {
  [[ -n ${EMSDK:-} ]] && return 0
  if [[ ! -x $web/binaryen/bin/wasm-opt ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "dev: the player is built with Emscripten 4. Install micromamba, with which ./dev gets it;" \
        "or install Emscripten's own SDK, and read in its emsdk_env.sh" >&2
      exit 1
    fi
    echo "dev: installing Emscripten, which takes 2 GB" >&2
    micromamba create -y -q -p "$web/emscripten" -c conda-forge emscripten=4.0.9 >&2
    micromamba create -y -q -p "$web/binaryen" -c conda-forge binaryen=121 >&2
  fi
  export PATH=$PATH:$web/emscripten/bin EM_BINARYEN_ROOT=$web/binaryen
}

# They come from where the system's own packages do. Its lists of packages are left alone.
get_library_sources() {
  [[ -d $web/sources ]] && return 0
  local apt=$web/apt list name
  rm -rf "$apt"
  mkdir -p "$apt"/{parts,lists/partial,cache,unpacked}
  for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
    if [[ -f $list ]]; then sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"$apt/parts/${list##*/}"; fi
  done
  local options=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$apt/parts"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache" -o "APT::Sandbox::User=$(id -un)")
  local release=$(. /etc/os-release && echo "$VERSION_CODENAME")
  echo "dev: getting the sources of ${web_sources[*]}" >&2
  # A list of other people's packages may have no sources.
  apt-get "${options[@]}" update >/dev/null 2>&1 || true
  (cd "$apt" && apt-get "${options[@]}" source --download-only --tar-only "${web_sources[@]/%//$release}" >/dev/null)
  for name in "${web_sources[@]}"; do
    mkdir "$apt/unpacked/$name"
    tar -xf "$apt/$name"_*.orig.tar.*[z2] -C "$apt/unpacked/$name" --strip-components=1
  done
  # engine/cairo_splines.h says why.
  sed -i -E 's/\(cairo_spline_add_point_func_t\) ?([a-z_>-]*line_to[a-z_]*)/without_tangent(\1)/' \
    "$apt"/unpacked/cairo/src/cairo-path-*.c
  mv "$apt/unpacked" "$web/sources"
  rm -rf "$apt"
}

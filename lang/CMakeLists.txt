pkg_check_modules(appl_unicode REQUIRED IMPORTED_TARGET libutf8proc)
appl_layer(lang FOLDERS source syntax bind bytecode compile PRIVATE PkgConfig::appl_unicode PkgConfig::appl_hash
           HEADERS Boost::headers)

appl_layer(lang FOLDERS source syntax bind bytecode compile HEADERS Boost::headers)
appl_precompile(appl_lang)

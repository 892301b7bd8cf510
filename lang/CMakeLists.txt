appl_layer(lang FOLDERS source syntax bind bytecode compile PRIVATE Boost::headers)

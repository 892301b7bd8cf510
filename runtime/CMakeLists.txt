appl_layer(frame FOLDERS frame)
appl_layer(runtime FOLDERS vm agenda picture PUBLIC appl::frame PRIVATE appl::lang Eigen3::Eigen)

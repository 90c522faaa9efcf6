mini_library(cc1 .)
target_link_libraries(cc1 PUBLIC c_common m)

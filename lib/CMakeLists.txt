mini_library(base base diag)
mini_library(c_common c)
target_link_libraries(c_common PUBLIC base)

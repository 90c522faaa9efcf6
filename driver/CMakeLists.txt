mini_library(driver .)
target_link_libraries(driver PUBLIC c_common)
mini_tool(cc SOURCES main.c LIBRARIES driver PLAIN_NAMES cc gcc)

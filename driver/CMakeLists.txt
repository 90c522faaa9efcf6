mini_library(driver .)
mini_tool(cc SOURCES main.c LIBRARIES driver PLAIN_NAMES cc gcc)

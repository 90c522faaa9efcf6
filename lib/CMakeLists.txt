mini_library(base base diag)

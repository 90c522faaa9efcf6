// The macros whose values are worked out at each use: __LINE__, __DATE__, __has_include and so on.
#pragma once

#include "cpp/preprocessor.h"

void define_builtin_macros(Preprocessor *pp);

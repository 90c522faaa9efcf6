// The second half of -flto: compiling the IR of many objects as one program.
#pragma once

#include "lib/base/text.h"

// Takes what mini-ld --lto-survey wrote. Each object whose IR can be used gets a new assembly file
// beside the output, and the output lists those.
void compile_survey(Text survey);

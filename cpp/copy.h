// The main loop. Most of a program needs no preprocessing, so lines are copied to the output in
// long runs, and tokens are made only where a macro, a directive or something unusual turns up.
#pragma once

#include "cpp/preprocessor.h"

// Preprocesses what is left of the current reader.
void copy_source(Preprocessor *pp);

// -ftrace-macro shows each replacement on standard error, in the order in which they are made:
//
//     sum.c:7:12: SQUARE
//           SIDE -> 3 + 1
//         SQUARE(SIDE) -> 3 + 1 * 3 + 1
//
// A step is indented by how deep it lies, in arguments or in the rescanning of another macro.
#pragma once

#include "cpp/substitute.h"

// A macro's name has been read from the source. Decides whether its steps are traced.
void trace_use(Preprocessor *pp, Token name);

void trace_replacement(Preprocessor *pp, const Call *call, const Token *tokens, size_t count);

// Where the processor has AVX, the psABI passes a vector of 32 bytes in one register, and with
// AVX-512 one of 64; without, they go in memory. The compiler knows only the second way. So under
// -march=haswell or target("avx") it refuses to pass one to or from code that it may not have made.
#pragma once

#include "cc1/sema/ast.h"

void check_wide_vectors_in_call(const Expr *call, const Symbol *callee, const Settings *caller);

// For a definition that other files can call, or a static function whose address is taken.
void check_wide_vectors_of(const Symbol *function, Location location);

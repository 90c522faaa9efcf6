// The names that the processor supplements to the System V ABI give to relocation types.
#pragma once

#include "lib/base/common.h"

// Such as "R_X86_64_PC32". `machine` is EM_X86_64 or EM_386; anything unknown gives NULL.
const char *relocation_type_name(unsigned machine, uint32_t type);

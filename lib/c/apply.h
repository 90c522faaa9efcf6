// The blocks of __builtin_apply, on which the compiler and the runtime's apply.S agree.
//
// That of the arguments starts with a row of words: the address of those on the stack, and then the
// general registers in the order in which the convention hands them out. The floating registers
// follow, with 16 bytes each. The block of results is the runtime's own business.
#pragma once

#define APPLY_FLOATING_OFFSET 80
#define APPLY_FLOATING_SIZE 16
#define APPLY_ARGUMENTS_SIZE 208
#define APPLY_RESULTS_SIZE 96

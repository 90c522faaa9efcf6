// The atomic operations that compilers turn into calls. Their names are also those of built-in
// functions, so each is defined under another name in C and given its real one by a label.
//
// Every operation here is sequentially consistent, which satisfies any order that is asked for.
// The arguments that give the order come last, and so can simply be left undeclared.
#pragma once

#include "lib/runtime/runtime.h"

#define ATOMIC_FUNCTION(Result, name, ...)                                                         \
    Result __mini_atomic_##name(__VA_ARGS__) __asm__("__atomic_" #name);                           \
    Result __mini_atomic_##name(__VA_ARGS__)

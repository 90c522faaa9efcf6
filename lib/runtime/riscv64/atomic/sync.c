// RISC-V has no atomic instruction for a byte or two. Our compiler works on the word around them,
// and gcc 12 calls functions: those of lib/runtime/atomic, or these for the older family of
// builtins.
#include "lib/runtime/runtime.h"

#define SYNC_FUNCTION(Result, name, size, ...)                                                     \
    Result __mini_sync_##name##size(__VA_ARGS__) __asm__("__sync_" #name "_" #size);               \
    Result __mini_sync_##name##size(__VA_ARGS__)

#define UPDATE(Word, size, name)                                                                   \
    SYNC_FUNCTION(Word, name, size, volatile Word *object, Word operand) {                         \
        return __sync_##name(object, operand);                                                     \
    }

#define BOTH_UPDATES(Word, size, operation)                                                        \
    UPDATE(Word, size, fetch_and_##operation) UPDATE(Word, size, operation##_and_fetch)

#define SWAP(Result, Word, size, name)                                                             \
    SYNC_FUNCTION(Result, name, size, volatile Word *object, Word old, Word desired) {             \
        return __sync_##name(object, old, desired);                                                \
    }

#define ALL_FUNCTIONS(Word, size)                                                                  \
    BOTH_UPDATES(Word, size, add)                                                                  \
    BOTH_UPDATES(Word, size, sub)                                                                  \
    BOTH_UPDATES(Word, size, and)                                                                  \
    BOTH_UPDATES(Word, size, or)                                                                   \
    BOTH_UPDATES(Word, size, xor)                                                                  \
    BOTH_UPDATES(Word, size, nand)                                                                 \
    SWAP(bool, Word, size, bool_compare_and_swap)                                                  \
    SWAP(Word, Word, size, val_compare_and_swap)

ALL_FUNCTIONS(uint8_t, 1)
ALL_FUNCTIONS(uint16_t, 2)

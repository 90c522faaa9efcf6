// The registers' names and roles, and the constraint letters of asm statements as gcc has them.
#include "cc1/riscv/registers.h"

#include "cc1/constraints.h"
#include "lib/base/text.h"

#include <stdlib.h>

// clang-format off
static const uint8_t dwarf_numbers[RISCV_REGISTER_LIMIT] = {
    [ZERO] = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
    16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31,
    32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47,
    48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63,
};
// clang-format on

static const char *name_of(Register reg, unsigned size) {
    (void)size;
    return riscv_register_name(reg);
}

// Each also goes by its number, as x10 or f10.
static Register find_named(const char *name) {
    for (Register reg = ZERO; reg < RISCV_REGISTER_LIMIT; reg++)
        if (string_equal(name, riscv_register_name(reg)))
            return reg;
    if (string_equal(name, "fp"))
        return S0;
    if ((*name != 'x' && *name != 'f') || name[1] < '0' || name[1] > '9')
        return NO_REGISTER;
    char *end;
    unsigned long number = strtoul(name + 1, &end, 10);
    return *end || number > T6 - ZERO ? NO_REGISTER : (*name == 'x' ? ZERO : FT0) + number;
}

static bool is_zero(int64_t number) {
    return !number;
}

#define GENERAL (X_REGISTERS & ~SPECIAL_REGISTERS)

static const ConstraintLetter letters[] = {
    {"r", .registers = GENERAL},
    {"p", .registers = GENERAL},
    {"f", .registers = F_REGISTERS},
    {"cr", .registers = X_REGISTERS & COMPRESSIBLE_REGISTERS},
    {"cf", .registers = F_REGISTERS & COMPRESSIBLE_REGISTERS},
    {"m", .memory = true},
    {"o", .memory = true},
    {"A", .memory = true}, // with no offset, as an atomic instruction needs; we never give one
    {"g", GENERAL, true, INT64_MIN, INT64_MAX, .symbols = SYMBOLS_IF_FIXED},
    {"X", GENERAL | F_REGISTERS, true, INT64_MIN, INT64_MAX, .symbols = ALL_SYMBOLS},
    {"i", .least = INT64_MIN, .most = INT64_MAX, .symbols = SYMBOLS_IF_FIXED},
    {"n", .least = INT64_MIN, .most = INT64_MAX},
    {"s", .symbols = SYMBOLS_IF_FIXED},
    {"S", .symbols = SYMBOLS_IF_NEAR},
    {"I", .least = -2048, .most = 2047},
    {"J", .most = 1, .accepts = is_zero},
    {"K", .most = 31},
    {0},
};

static bool has_flag_condition(const char *name) {
    (void)name;
    return false;
}

// There are no flags, but portable code may name them all the same.
static bool note_clobber(RegisterSet *set, const char *name) {
    Register reg = find_named(name);
    *set |= REGISTER_BIT(reg);
    return reg || string_equal(name, "cc");
}

#define SAVED (SAVED_X_REGISTERS | SAVED_F_REGISTERS)

#define BOTH(number) (REGISTER_BIT(A0 + (number)) | REGISTER_BIT(FA0 + (number)))

// Those that compress come first, and from the top, which keeps clear of arguments and results.
static const RegisterSet preferences[] = {BOTH(5), BOTH(4), BOTH(3), BOTH(2),
                                          BOTH(1), BOTH(0), ~SAVED,  ALL_REGISTERS};

const RegisterFile riscv_registers = {
    .integer = X_REGISTERS,
    .floating = F_REGISTERS,
    .callee_saved = SAVED,
    .caller_saved = ~(SAVED | SPECIAL_REGISTERS),
    .kept_back = REGISTER_BIT(RA) | REGISTER_BIT(SCRATCH) | REGISTER_BIT(SPARE),
    .stack_pointer = SP,
    .frame_pointer = S0,
    .locals_pointer = S1,
    .preferences = preferences,
    .pair_starts = EVEN_REGISTERS & REGISTER_RANGE(A0, T4),
    .mark = "",
    .name = name_of,
    .named = find_named,
    .dwarf_numbers = dwarf_numbers,
    .letters = letters,
    .is_flag_condition = has_flag_condition,
    .add_clobber = note_clobber,
};

#include "cc1/target/constraints.h"

#include "lib/base/text.h"

#define GENERAL (INTEGER_REGISTERS & ~REGISTER_BIT(RSP))
#define WITH_HIGH_BYTE ((RegisterSet)0xf << RAX)
#define LEGACY (WITH_HIGH_BYTE | REGISTER_BIT(RSI) | REGISTER_BIT(RDI))

static const struct Letter {
    char letter;
    RegisterSet registers;
    bool memory;
    int64_t least, most; // of an immediate; both 0 if it allows none
} letters_table[] = {
    {'r', .registers = GENERAL},
    {'q', .registers = GENERAL},
    {'l', .registers = GENERAL},
    {'p', .registers = GENERAL},
    {'R', .registers = LEGACY},
    {'Q', .registers = WITH_HIGH_BYTE},
    {'a', .registers = REGISTER_BIT(RAX)},
    {'A', .registers = REGISTER_BIT(RAX)},
    {'b', .registers = REGISTER_BIT(RBX)},
    {'c', .registers = REGISTER_BIT(RCX)},
    {'d', .registers = REGISTER_BIT(RDX)},
    {'S', .registers = REGISTER_BIT(RSI)},
    {'D', .registers = REGISTER_BIT(RDI)},
    {'x', .registers = SSE_REGISTERS},
    {'v', .registers = SSE_REGISTERS},
    {'t', .registers = REGISTER_BIT(ST0)},
    {'u', .registers = REGISTER_BIT(ST1)},
    {'f', .registers = X87_REGISTERS},
    {'m', .memory = true},
    {'o', .memory = true},
    {'V', .memory = true},
    {'g', GENERAL, true, INT32_MIN, INT32_MAX},
    {'X', GENERAL | SSE_REGISTERS, true, INT64_MIN, INT64_MAX},
    {'i', .least = INT64_MIN, .most = INT64_MAX},
    {'n', .least = INT64_MIN, .most = INT64_MAX},
    {'s', .least = INT64_MIN, .most = INT64_MAX},
    {'e', .least = INT32_MIN, .most = INT32_MAX},
    {'Z', .most = UINT32_MAX},
    {'I', .most = 31},
    {'J', .most = 63},
    {'K', .least = INT8_MIN, .most = INT8_MAX},
    {'M', .most = 3},
    {'N', .most = UINT8_MAX},
    {'O', .most = INT8_MAX},
};

static const struct Letter *find_letter(char letter) {
    for (size_t i = 0; i < COUNT_OF(letters_table); i++)
        if (letters_table[i].letter == letter)
            return &letters_table[i];
    return NULL;
}

Constraint parse_constraint(const char *letters) {
    Constraint constraint = {0};
    for (; *letters; letters++) {
        const struct Letter *meaning = find_letter(*letters);
        if (meaning) {
            constraint.registers |= meaning->registers;
            constraint.allows_memory |= meaning->memory;
            constraint.allows_immediate |= meaning->most != 0;
        } else if (!strchr("0123456789=+&%?!* ", *letters) && !constraint.unknown_letter) {
            constraint.unknown_letter = *letters;
        }
    }
    return constraint;
}

bool constraint_allows_integer(const char *letters, int64_t value) {
    for (; *letters; letters++) {
        const struct Letter *meaning = find_letter(*letters);
        if (meaning && meaning->most && value >= meaning->least && value <= meaning->most)
            return true;
    }
    return false;
}

// The compiler keeps nothing in the flags, or in the x87 and MMX registers, across an asm.
static bool is_never_live(const char *name) {
    static const char *const flags[] = {"cc", "flags", "fpsr", "fpcr", "dirflag"};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (string_equal(name, flags[i]))
            return true;
    return starts_with(name, "st(") || (starts_with(name, "mm") && strlen(name) == 3);
}

bool add_clobber(RegisterSet *set, const char *name) {
    name += *name == '%';
    char narrow[8] = "";
    if (starts_with(name, "ymm") && strlen(name) < sizeof narrow) {
        memcpy(narrow, name, strlen(name));
        narrow[0] = 'x';
        name = narrow;
    }
    Register reg = register_named(name);
    if (reg)
        *set |= REGISTER_BIT(reg);
    return reg || is_never_live(name);
}

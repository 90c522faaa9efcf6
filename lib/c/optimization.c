#include "lib/c/optimization.h"

#include "lib/base/text.h"

#include <stdlib.h>

static const struct {
    const char *option;
    Optimization level;
} named_levels[] = {
    {"-O", OPTIMIZE_BASIC}, {"-Og", OPTIMIZE_DEBUG},    {"-Os", OPTIMIZE_SIZE},
    {"-Oz", OPTIMIZE_SIZE}, {"-Ofast", OPTIMIZE_SPEED},
};

bool optimization_take_option(Optimization *level, const char *option) {
    if (!starts_with(option, "-O"))
        return false;
    for (size_t i = 0; i < COUNT_OF(named_levels); i++) {
        if (string_equal(option, named_levels[i].option)) {
            *level = named_levels[i].level;
            return true;
        }
    }
    const char *digits = option + strlen("-O");
    if (digits[strspn(digits, "0123456789")])
        return false;
    unsigned long number = strtoul(digits, NULL, 10);
    *level = number > 1 ? OPTIMIZE_SPEED : number ? OPTIMIZE_BASIC : OPTIMIZE_NONE;
    return true;
}

// As in gcc, of two options the later counts, but -Ofast gives way to any of them.
#include "lib/c/fast_math.h"

bool take_math_option(Choices *choices, GivenOption option) {
    if (option.id == OPTION_OPTIMIZATION)
        choices_set_default(choices, string_equal(option.text, "fast") ? FAST_MATH : 0);
    else if (option.id == OPTION_MATH_LIBERTY || option.id == OPTION_MATH_DUTY)
        choices_state(choices, option.value, option.id == OPTION_MATH_LIBERTY);
    else
        return false;
    return true;
}

// Regrouping a sum may change the sign of a zero, and which exceptions are raised.
unsigned math_liberties(Choices choices) {
    const unsigned needs = MATH_IGNORES_ZERO_SIGNS | MATH_IGNORES_TRAPS;
    return (choices.chosen & needs) == needs ? choices.chosen : choices.chosen & ~MATH_REASSOCIATES;
}

// What every unit test includes. UNIT_TEST(name) { ... } defines a Check test and adds it to the
// program's one suite, so no list of tests has to be kept.
#pragma once

#include <check.h>
#include <stdint.h>

void unit_register(const TTest *test);

#define UNIT_TEST(name)                                                                            \
    static void name##_body(void);                                                                 \
    START_TEST(name) {                                                                             \
        name##_body();                                                                             \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_register(void) {                               \
        unit_register(name);                                                                       \
    }                                                                                              \
    static void name##_body(void)

// The next number of a repeatable sequence, for property tests. Start *state at any seed.
uint64_t unit_random(uint64_t *state);

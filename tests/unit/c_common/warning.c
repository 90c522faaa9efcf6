#include "lib/diag/warning.h"
#include "tests/unit/unit.h"

UNIT_TEST(a_named_warning_beats_its_group_and_family) {
    ck_assert(!warning_is_enabled(WARNING_SWITCH));
    ck_assert(warning_take_option("-Wno-unused-label"));
    ck_assert(warning_take_option("-Wall") && warning_take_option("-Wunused"));
    ck_assert(warning_is_enabled(WARNING_SWITCH) && warning_is_enabled(WARNING_UNUSED_VALUE));
    ck_assert(!warning_is_enabled(WARNING_UNUSED_LABEL));
    ck_assert(warning_take_option("-Wno-such-thing") && !warning_take_option("-Wl,-x"));
}

UNIT_TEST(pragmas_nest) {
    ck_assert(warning_take_pragma("push", NULL) && warning_take_pragma("error", "-Wshadow"));
    const WarningState *inside = warning_state();
    ck_assert(warning_take_pragma("pop", NULL));
    ck_assert(!warning_is_enabled(WARNING_SHADOW));
    warning_set_state(inside);
    ck_assert(warning_is_enabled(WARNING_SHADOW));
    ck_assert(!warning_take_pragma("ignored", NULL));
}

#include "lib/c/dialect.h"

#include "lib/diag/diag.h"

static const struct {
    const char *name;
    Dialect dialect;
} spellings[] = {
    {"c89", {C89, false}},          {"c90", {C89, false}},
    {"iso9899:1990", {C89, false}}, {"iso9899:199409", {C95, false}},
    {"gnu89", {C89, true}},         {"gnu90", {C89, true}},
    {"c99", {C99, false}},          {"c9x", {C99, false}},
    {"iso9899:1999", {C99, false}}, {"gnu99", {C99, true}},
    {"gnu9x", {C99, true}},         {"c11", {C11, false}},
    {"c1x", {C11, false}},          {"iso9899:2011", {C11, false}},
    {"gnu11", {C11, true}},         {"gnu1x", {C11, true}},
    {"c17", {C17, false}},          {"c18", {C17, false}},
    {"iso9899:2017", {C17, false}}, {"iso9899:2018", {C17, false}},
    {"gnu17", {C17, true}},         {"gnu18", {C17, true}},
    {"c23", {C23, false}},          {"c2x", {C23, false}},
    {"iso9899:2024", {C23, false}}, {"gnu23", {C23, true}},
    {"gnu2x", {C23, true}},
};

static const struct {
    const char *name;
    long version;
} standards[] = {
    [C89] = {"C90", 0},      [C95] = {"C95", 199409}, [C99] = {"C99", 199901},
    [C11] = {"C11", 201112}, [C17] = {"C17", 201710}, [C23] = {"C23", 202311},
};

bool dialect_take_option(Dialect *dialect, const char *argument) {
    if (string_equal(argument, "-ansi"))
        argument = "-std=c89";
    if (!starts_with(argument, "-std="))
        return false;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (string_equal(argument + strlen("-std="), spellings[i].name)) {
            *dialect = spellings[i].dialect;
            return true;
        }
    }
    fatal("unknown standard in '%s'; choose c89, c99, c11, c17 or c23, or gnu89 to gnu23",
          argument);
}

const char *standard_name(StandardYear year) {
    return standards[year].name;
}

long standard_version(StandardYear year) {
    return standards[year].version;
}

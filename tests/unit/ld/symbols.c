#include "ld/input/symbols.h"
#include "ld/hash.h"
#include "tests/unit/unit.h"

enum { NAMES = 5000, TASKS = 8 };

typedef struct Race {
    Link link;
    const char *names[NAMES];
    Symbol *found[TASKS][NAMES];
} Race;

static void intern_all(void *context, size_t task) {
    Race *race = context;
    size_t added = 0;
    for (size_t i = 0; i < NAMES; i++)
        race->found[task][i] = intern_reserved(&race->link.table, text_of(race->names[i]), &added);
    race->link.table.count += added;
}

UNIT_TEST(threads_agree_on_one_symbol_for_a_name) {
    Race *race = NEW(Race);
    for (size_t i = 0; i < NAMES; i++)
        race->names[i] = format_string("name%zu", i);
    reserve_symbols(&race->link.table, NAMES);
    parallel_start(4);
    parallel_for(TASKS, intern_all, race);
    ck_assert_uint_eq(race->link.table.count, NAMES);
    reserve_symbols(&race->link.table, 100 * NAMES);
    size_t disagreements = 0;
    for (size_t i = 0; i < NAMES; i++)
        for (size_t task = 0; task < TASKS; task++)
            disagreements +=
                race->found[task][i] != find_symbol(&race->link, text_of(race->names[i]));
    ck_assert_uint_eq(disagreements, 0);
    ck_assert_ptr_null(find_symbol(&race->link, text_of("name")));
}

UNIT_TEST(only_the_default_version_shares_the_plain_name) {
    ck_assert(text_is(filing_name("open"), "open"));
    ck_assert(text_is(filing_name("open@@V2"), "open"));
    ck_assert(text_is(filing_name("open@V1"), "open@V1"));
    ck_assert(text_is(filing_name("open@"), "open@"));
}

UNIT_TEST(hashes_are_those_of_the_loader) {
    ck_assert_uint_eq(gnu_hash("printf", 6), 0x156b2bb8);
    ck_assert_uint_eq(sysv_hash("GLIBC_2.2.5", 11), 0x09691a75);
}

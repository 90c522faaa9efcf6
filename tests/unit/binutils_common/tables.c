#include "binutils/common/edit/name_set.h"
#include "binutils/common/edit/string_table.h"
#include "binutils/common/lines/ranges.h"
#include "tests/unit/unit.h"

UNIT_TEST(ranges_yield_exactly_those_that_hold_an_address) {
    uint64_t state = 1;
    Ranges ranges = {0};
    for (size_t i = 0; i < 100; i++) {
        uint64_t start = unit_random(&state) % 500;
        ranges_add(&ranges, start, start + unit_random(&state) % 40, i);
    }
    ranges_sort(&ranges);
    for (uint64_t address = 0; address < 550; address++) {
        size_t expected = 0, found = 0;
        for (size_t i = 0; i < ranges.count; i++)
            expected += ranges.items[i].start <= address && address < ranges.items[i].end;
        uint64_t latest = address;
        for (const Range *at = NULL; (at = ranges_next(&ranges, address, at)); found++) {
            ck_assert(at->start <= latest && address < at->end);
            latest = at->start;
        }
        ck_assert_uint_eq(found, expected);
    }
    VECTOR_FREE(ranges);
}

// As when a long function holds a great many inlined calls, and an address lies between two.
UNIT_TEST(a_range_is_found_without_visiting_the_earlier_ones_inside_it) {
    enum { COUNT = 500000 };
    Ranges ranges = {0};
    ranges_add(&ranges, 0, 2 * COUNT, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        ranges_add(&ranges, 2 * i, 2 * i + 1, i);
    ranges_sort(&ranges);
    size_t found = 0;
    for (size_t i = 0; i < COUNT; i++)
        found += ranges_next(&ranges, 2 * i + 1, NULL)->item == COUNT;
    ck_assert_uint_eq(found, COUNT);
    VECTOR_FREE(ranges);
}

UNIT_TEST(every_string_is_found_at_its_offset) {
    enum { COUNT = 500, LONGEST = 20 };
    static char strings[COUNT][LONGEST + 1];
    uint32_t offsets[COUNT];
    uint64_t state = 2;
    StringTable table = {0};
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t n = unit_random(&state) % LONGEST; n--;)
            strings[i][n] = unit_random(&state) % 8 ? 'a' : '\xe9';
        string_table_add(&table, strings[i], &offsets[i]);
    }
    Buffer bytes = string_table_finish(&table);
    for (size_t i = 0; i < COUNT; i++)
        ck_assert_str_eq(bytes.bytes + offsets[i], strings[i]);
    buffer_free(&bytes);
}

UNIT_TEST(a_string_shares_the_end_of_a_longer_one) {
    StringTable table = {0};
    uint32_t offsets[3];
    string_table_add(&table, ".text", &offsets[0]);
    string_table_add(&table, ".rela.text", &offsets[1]);
    string_table_add(&table, ".text", &offsets[2]);
    Buffer bytes = string_table_finish(&table);
    ck_assert_uint_eq(bytes.length, 1 + sizeof ".rela.text");
    buffer_free(&bytes);
}

UNIT_TEST(patterns_count_only_when_allowed) {
    static NameSet set;
    name_set_add(&set, "!get_secret");
    name_set_add(&set, "get_*");
    name_set_add(&set, "main");
    ck_assert(name_set_has(&set, "main", false) && name_set_has(&set, "main", true));
    ck_assert(name_set_has(&set, "get_name", true) && !name_set_has(&set, "get_name", false));
    ck_assert(!name_set_has(&set, "get_secret", true));
}

// The distance behind "did you mean".
#include "lib/base/spelling.h"
#include "tests/unit/unit.h"

UNIT_TEST(each_kind_of_edit_costs_one) {
    ck_assert_uint_eq(edit_distance(text_of("shared"), text_of("shraed")), 1);
    ck_assert_uint_eq(edit_distance(text_of("kitten"), text_of("sitting")), 3);
    ck_assert_uint_eq(edit_distance(text_of("four"), text_of("")), 4);
}

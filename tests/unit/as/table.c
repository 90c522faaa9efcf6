#include "as/x86/form.h"
#include "tests/unit/unit.h"

static Arena arena;

UNIT_TEST(every_row_is_found_by_its_name) {
    for (const Row *const *table = ROW_TABLES; *table; table++) {
        for (const Row *row = *table; row->name[0]; row++) {
            ck_assert_msg(!row->operands[sizeof row->operands - 1] &&
                              !row->encoding[sizeof row->encoding - 1],
                          "a field of %s is too long", row->name);
            Syntax syntax = strstr(row->encoding, "intel") ? SYNTAX_INTEL : SYNTAX_ATT;
            bool is_narrow = strstr(row->encoding, "not64") || strstr(row->encoding, "a16");
            Mode mode = is_narrow && !strstr(row->encoding, "only64") ? MODE_32 : MODE_64;
            ck_assert_msg(mnemonic_named(&arena, row->name, (Language){syntax, mode}), "no %s",
                          row->name);
        }
    }
}

// The rare tables are searched only for a name that starts with v, or is in no other.
UNIT_TEST(no_rare_row_hides_behind_a_common_one) {
    const Row *const *rare = ROW_TABLES + COMMON_TABLES;
    for (const Row *const *table = rare; *table; table++)
        for (const Row *row = *table; row->name[0]; row++)
            for (const Row *const *common = ROW_TABLES; row->name[0] != 'v' && common < rare;
                 common++)
                for (const Row *other = *common; other->name[0]; other++)
                    if (string_equal(row->name, other->name))
                        ck_abort_msg("%s is in two tables", row->name);
}

UNIT_TEST(a_suffix_keeps_only_the_forms_of_its_size) {
    const Mnemonic *mnemonic = mnemonic_named(&arena, "addw", (Language){SYNTAX_ATT, MODE_64});
    for (size_t i = 0; i < mnemonic->form_count; i++)
        ck_assert_uint_eq(mnemonic->forms[i].operand_size, 2);
    ck_assert_ptr_null(mnemonic_named(&arena, "pushl", (Language){SYNTAX_ATT, MODE_64}));
    ck_assert_ptr_null(mnemonic_named(&arena, "addd", (Language){SYNTAX_INTEL, MODE_64}));
    ck_assert_ptr_null(mnemonic_named(&arena, "vadd", (Language){SYNTAX_ATT, MODE_64}));
}

UNIT_TEST(registers_are_found_in_either_case) {
    registers_start();
    const char text[] = "R13dx          ";
    const Register *reg = register_named((Text){text, 4});
    ck_assert_uint_eq(reg->number, 13);
    ck_assert_uint_eq(reg->size, 4);
    ck_assert_ptr_null(register_named((Text){text, 5}));
}

#include "lib/types/signature.h"
#include "tests/unit/unit.h"

static Difference compare(const char *first, const char *second) {
    return compare_signatures(text_of(first), text_of(second));
}

static const char *as_c(const char *signature) {
    static Buffer text;
    text.length = 0;
    return put_signature_as_c(&text, text_of(signature)) ? buffer_string(&text) : "";
}

UNIT_TEST(a_difference_names_the_part_that_differs) {
    Difference difference = compare("(i*Kcm)v", "(i*Kc*m)v");
    ck_assert_int_eq(difference.kind, DIFFERENCE_PARAMETER);
    ck_assert_int_eq(difference.position, 3);
    ck_assert(text_is(difference.parts[0], "m") && text_is(difference.parts[1], "*m"));
    ck_assert_int_eq(compare("(i)v", "(d)i").kind, DIFFERENCE_RESULT);
    ck_assert_int_eq(compare("(i)v", "(di)v").kind, DIFFERENCE_COUNT);
    ck_assert_int_eq(compare("(-)v", "(i.)v").kind, DIFFERENCE_PROTOTYPE);
    ck_assert_int_eq(compare("[]c", "*c").kind, DIFFERENCE_ARRAY);
    ck_assert_int_eq(compare("()*{s,p,8,1f}", "()*{s,p,8,2f}").kind, DIFFERENCE_MEMBERS);
}

UNIT_TEST(what_is_unknown_or_malformed_differs_from_nothing) {
    const char *const others[] = {"?", "", "K", "*", "(i", "[3", "{s,p", "{e,c}", "B", "ii", "z"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        ck_assert_int_eq(compare("d", others[i]).kind, DIFFERENCE_NONE);
    ck_assert_int_eq(compare("{s,p}", "{s,p,8,1f}").kind, DIFFERENCE_NONE);
    ck_assert_int_eq(compare("{s,p,8}", "{s,p,8,1f}").kind, DIFFERENCE_NONE);
}

UNIT_TEST(signatures_print_as_c) {
    ck_assert_str_eq(as_c("*K*Kc"), "const char * const *");
    ck_assert_str_eq(as_c("[2][]**{s,node}"), "struct node **[2][]");
    ck_assert_str_eq(as_c("g"), "_Float128");
    ck_assert_str_eq(as_c("*(i)v"), "");
}

UNIT_TEST(the_digest_never_changes) {
    uint32_t digest = member_digest(text_of("x"), 0, 'i') + member_digest(text_of("y"), 32, 'i');
    ck_assert_uint_eq(digest, 0xdf6d4e15);
}

UNIT_TEST(comparing_is_symmetric) {
    static const char *const pieces[] = {"*", "K", "[]", "[2]", "(", ")",     "(-)",     "(=",
                                         ".", "i", "j",  "f",   "?", "{e,c}", "{s,p,4}", "{s,p}"};
    uint64_t seed = 1;
    unsigned differences = 0;
    for (int round = 0; round < 20000; round++) {
        Buffer texts[2] = {0};
        for (int side = 0; side < 2; side++)
            for (uint64_t count = 1 + unit_random(&seed) % 5; count; count--)
                put_string(&texts[side], pieces[unit_random(&seed) % COUNT_OF(pieces)]);
        const char *a = buffer_string(&texts[0]), *b = buffer_string(&texts[1]);
        DifferenceKind kind = compare(a, b).kind;
        if (kind != compare(b, a).kind)
            ck_abort_msg("%s and %s", a, b);
        differences += kind != DIFFERENCE_NONE;
        buffer_free(&texts[0]);
        buffer_free(&texts[1]);
    }
    ck_assert_uint_gt(differences, 50);
}

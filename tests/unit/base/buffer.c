// Writing numbers, quoted text and binary forms into a buffer.
#include "lib/base/buffer.h"
#include "lib/base/quote.h"
#include "lib/base/terminal.h"
#include "tests/unit/unit.h"

UNIT_TEST(numbers_are_formatted_as_printf_does) {
    uint64_t seed = 3;
    for (int i = 0; i < 2000; i++) {
        int64_t value = i ? (int64_t)unit_random(&seed) >> i % 64 : INT64_MIN;
        Buffer text = {0};
        put_signed(&text, value);
        put_unsigned(&text, value);
        put_hex(&text, value, i % 17);
        ck_assert_str_eq(buffer_string(&text),
                         format_string("%ld%lu%0*lx", value, value, i % 17, value));
    }
}

#define CHECK_FORMAT(...)                                                                          \
    do {                                                                                           \
        Buffer text = {0};                                                                         \
        put_format(&text, __VA_ARGS__);                                                            \
        ck_assert_str_eq(text.bytes, format_string(__VA_ARGS__));                                  \
    } while (0)

UNIT_TEST(formats_mean_what_they_do_to_printf) {
    uint64_t seed = 5;
    for (int i = 0; i < 1000; i++) {
        int64_t wide = i < 2 ? (i ? INT64_MIN : 0) : (int64_t)unit_random(&seed) >> i % 64;
        int narrow = (int)wide, width = i % 61 - 30, precision = i % 9 - 1;
        CHECK_FORMAT("%d %u %x|%*d|%0*d|%-*u|%#*x|", narrow, narrow, narrow, width, narrow, width,
                     narrow, width, narrow, width, narrow);
        CHECK_FORMAT("%ld %zu %#llx|%#0*lx|%12td", wide, (size_t)wide, (long long)wide, width, wide,
                     (ptrdiff_t)wide);
        CHECK_FORMAT("%*.*s|%-7s|%.s|%c%3c", width, precision, "string", "ab", "none", 'a', 'b');
        CHECK_FORMAT("%+d|%+0*ld|%-+9d", narrow, width, wide, narrow);
        // printf takes over in the middle.
        CHECK_FORMAT("%d %*.2f %s %+d %o %% %hhd", narrow, width, 1.5, "s", narrow, narrow,
                     (signed char)narrow);
    }
}

UNIT_TEST(quoting_hides_every_special_byte) {
    Buffer text = {0};
    put_quoted(&text, (Text){"a\"\\\n\0001\xff", 7});
    ck_assert_str_eq(buffer_string(&text), "\"a\\\"\\\\\\n\\0001\\377\"");
}

UNIT_TEST(leb128_changes_length_at_the_right_values) {
    Buffer bytes = {0};
    put_uleb128(&bytes, 127);
    put_uleb128(&bytes, 128);
    put_sleb128(&bytes, -64);
    put_sleb128(&bytes, -65);
    put_sleb128(&bytes, 64);
    ck_assert_uint_eq(bytes.length, 8);
    ck_assert_mem_eq(bytes.bytes, "\x7f\x80\x01\x40\xbf\x7f\xc0\x00", 8);
}

UNIT_TEST(json_holds_only_well_formed_unicode) {
    Buffer text = {0};
    // A letter, a surrogate, an overlong form, and a character that the text's end cuts short.
    put_json_string(&text, (Text){"\xc3\xa9 \xed\xa0\x80 \xe0\x80\x80 \xc3\xa9", 12});
    ck_assert_str_eq(buffer_string(&text),
                     "\"\xc3\xa9 \\u00ed\\u00a0\\u0080 \\u00e0\\u0080\\u0080 \\u00c3\"");
}

UNIT_TEST(no_control_character_reaches_a_terminal) {
    Buffer text = {0};
    put_harmless(&text, text_of("\033\177 \x9b \xc2\x9b \xc3\xa9"));
    ck_assert_str_eq(buffer_string(&text), "^[^? <9b> <c2><9b> \xc3\xa9");
}

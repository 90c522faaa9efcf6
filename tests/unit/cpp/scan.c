#include "cpp/scan.h"
#include "cpp/source.h"
#include "tests/unit/unit.h"

// The tokens of one line, each followed by its kind.
static char *scan_all(const char *text) {
    Sources sources = {0};
    const Source *source = source_from_text(&sources, "test", text_of(text));
    Scanner scanner = {.dialect = {C23, true}};
    Buffer tokens = {0};
    for (const char *at = skip_splices(source->start); at < source->limit;) {
        Lexeme lexeme = scan_lexeme(&scanner, at, source->limit);
        put_format(&tokens, "%.*s[%d]", TEXT_ARGUMENTS(lexeme.spelling), lexeme.kind);
        at = skip_splices(lexeme.end);
    }
    return buffer_string(&tokens);
}

UNIT_TEST(the_longest_token_is_taken) {
    enum { P = TOKEN_PUNCTUATOR, N = TOKEN_NUMBER };
    ck_assert_str_eq(scan_all("+++..%:%"),
                     format_string("++[%d]+[%d].[%d].[%d]%%:[%d]%%[%d]", P, P, P, P, P, P));
    ck_assert_str_eq(scan_all("0xe+1'0.a-1"), format_string("0xe+1'0.a[%d]-[%d]1[%d]", N, P, N));
    ck_assert_str_eq(scan_all("u8\"\\\"\"L'"),
                     format_string("u8\"\\\"\"[%d]L'[%d]", TOKEN_STRING, TOKEN_UNCLOSED));
}

UNIT_TEST(splices_do_not_change_the_tokens) {
    static const char alphabet[] = "abeLu8190..+-<>=%:#'\"\\$(";
    uint64_t seed = 7;
    for (int round = 0; round < 20000; round++) {
        Buffer plain = {0}, spliced = {0};
        for (int i = 0; i < 12; i++) {
            char c = alphabet[unit_random(&seed) % (sizeof alphabet - 1)];
            put_char(&plain, c);
            put_char(&spliced, c);
            while (unit_random(&seed) % 4 == 0)
                put_string(&spliced, "\\\n");
        }
        char *expected = scan_all(buffer_string(&plain)),
             *actual = scan_all(buffer_string(&spliced));
        if (!string_equal(actual, expected))
            ck_abort_msg("%s gives %s, not %s", spliced.bytes, actual, expected);
    }
}

UNIT_TEST(a_position_counts_lines_in_both_directions) {
    uint64_t seed = 9;
    char text[300];
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = unit_random(&seed) % 5 ? 'x' : '\n';
    Sources sources = {0};
    const Source *source = source_from_text(&sources, "test", (Text){text, sizeof text});
    Position position = source_beginning(source);
    for (int round = 0; round < 500; round++) {
        size_t to = unit_random(&seed) % (sizeof text + 1), line = 1, line_start = 0;
        for (size_t i = 0; i < to; i++) {
            line += text[i] == '\n';
            line_start = text[i] == '\n' ? i + 1 : line_start;
        }
        move_position(&position, source, source->start + to);
        ck_assert(position.line == line && position.line_start == source->start + line_start);
    }
}

#include "binutils/objdump/colors.h"

void put_colored(Buffer *out, Palette palette, Role role, Text text) {
    static const char *const codes[][PALETTE_EXTENDED + 1] = {
        [ROLE_MNEMONIC] = {NULL, "\033[33m", "\033[38;5;142m"},
        [ROLE_REGISTER] = {NULL, "\033[34m", "\033[38;5;27m"},
        [ROLE_NUMBER] = {NULL, "\033[35m", "\033[38;5;134m"},
        [ROLE_SYMBOL] = {NULL, "\033[32m", "\033[38;5;40m"},
        [ROLE_COMMENT] = {NULL, NULL, "\033[38;5;250m"},
    };
    const char *code = text.length ? codes[role][palette] : NULL;
    put_string(out, code ? code : "");
    put_text(out, text);
    put_string(out, code ? "\033[0m" : "");
}

static Text between(const char *start, const char *end) {
    return (Text){start, end - start};
}

// A name from C++ may have any punctuation in it, so the offset is sought from the right.
static const char *find_offset(const char *name, const char *close) {
    const char *at = close;
    while (at > name && at[-1] && strchr("0123456789abcdef", at[-1]))
        at--;
    bool has_offset =
        at - name > 3 && (memcmp(at - 3, "+0x", 3) == 0 || memcmp(at - 3, "-0x", 3) == 0);
    return has_offset ? at - 3 : close;
}

void put_colored_target(Buffer *out, Palette palette, Text text) {
    const char *at = text.bytes, *end = at + text.length;
    while (at < end && *at != ' ' && *at != '<')
        at++;
    put_colored(out, palette, ROLE_NUMBER, between(text.bytes, at));
    const char *open = memchr(at, '<', end - at), *close = memrchr(at, '>', end - at);
    if (open && close > open) {
        const char *offset = find_offset(open + 1, close);
        put_text(out, between(at, open + 1));
        put_colored(out, palette, ROLE_SYMBOL, between(open + 1, offset));
        put_colored(out, palette, ROLE_NUMBER, between(offset, close));
        at = close;
    }
    put_text(out, between(at, end));
}

#include "binutils/objdump/x86/roles.h"

#include <ctype.h>

static bool is_prefix(Text word) {
    static const char *const prefixes[] = {
        "lock",   "rep",    "repz",   "repnz", "bnd", "notrack", "xacquire", "xrelease", "data16",
        "data32", "addr16", "addr32", "cs",    "ds",  "es",      "fs",       "gs",       "ss"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_is(word, prefixes[i]))
            return true;
    return starts_with(word.bytes, "rex") || word.bytes[0] == '{';
}

static size_t word_length(const char *at) {
    size_t length = 1;
    while (isalnum((unsigned char)at[length]))
        length++;
    return length;
}

// Intel's syntax has its keywords in capitals, so any other word is a register.
static Text next_piece(const char *at, Role *role) {
    bool is_decoration = at[0] == '{' && at[1] != '%' && at[1] != 'k';
    *role = ROLE_PLAIN;
    if (is_decoration)
        return (Text){at, strcspn(at, "}")};
    if (*at == '%' || islower((unsigned char)*at)) {
        *role = ROLE_REGISTER;
        bool is_stacked = starts_with(at + (*at == '%'), "st(");
        return (Text){at, is_stacked ? (size_t)(strchrnul(at, ')') - at) + !!strchr(at, ')')
                                     : word_length(at)};
    }
    if (*at == '$' || *at == '-' || isdigit((unsigned char)*at))
        *role = ROLE_NUMBER;
    return (Text){at, isalnum((unsigned char)*at) ? word_length(at) : 1};
}

void x86_put_colored(Buffer *out, Palette palette, const char *text) {
    for (bool has_more = true; *text && has_more;) {
        Text word = {text, strcspn(text, " ")};
        has_more = is_prefix(word);
        word.length += strspn(text + word.length, " ");
        put_colored(out, palette, ROLE_MNEMONIC, word);
        text += word.length;
    }
    while (*text) {
        Role role;
        Text piece = next_piece(text, &role);
        put_colored(out, palette, role, piece);
        text += piece.length;
    }
}

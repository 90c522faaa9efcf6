// Looks through a statement for such characters, outside its strings and comments.
#include "as/source/pasted.h"

#include "as/source/characters.h"

bool report_pasted_character(Assembler *as) {
    for (const char *at = as->statement; at && !scan_is(*at, SCAN_END);) {
        if (at[0] == '/' && (at[1] == '*' || at[1] == '/'))
            break;
        uint32_t code = 0;
        size_t length = decode_utf8(at, &code);
        const Lookalike *lookalike = length > 1 ? find_lookalike(code) : NULL;
        if (lookalike && *lookalike->replacement)
            error_at(as, at,
                     "this %s (U+%04X) was probably pasted from a document; type '%s' instead",
                     lookalike->name, code, lookalike->replacement);
        else if (lookalike)
            error_at(as, at, "there is an invisible %s (U+%04X) here; delete it", lookalike->name,
                     code);
        if (lookalike)
            return true;
        const char *closed = *at == '"' ? quoted_end(at) : NULL;
        at = closed ? closed : at + MAX(length, 1);
    }
    return false;
}

void reject_pasted_characters(Assembler *as, Text name) {
    for (size_t i = 0; i < name.length; i++) {
        if ((uint8_t)name.bytes[i] < 0x80)
            continue;
        if (report_pasted_character(as))
            longjmp(as->recovery, 1);
        return;
    }
}

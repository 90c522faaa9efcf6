#include "cpp/token_list.h"

#include "cpp/report.h"

enum { MOST_TOKENS_HELD = 1 << 25 };

void grow_list(Preprocessor *pp, TokenList *list, size_t total) {
    size_t others = pp->expander.room - list->capacity;
    if (others + 2 * total > MOST_TOKENS_HELD)
        fatal_at(pp, span_at(pp, pp->reader->cursor, 0),
                 "macro expansion needs room for more than the limit of %d tokens",
                 MOST_TOKENS_HELD);
    VECTOR_RESERVE(*list, total);
    pp->expander.room = others + list->capacity;
}

void refuse_more_work(Preprocessor *pp) {
    fatal_at(pp, pp->expander.use, "expanding '%s' makes more than the limit of %d tokens",
             token_string(pp->expander.use), MOST_WORK);
}

void put_tokens(Buffer *buffer, const Token *tokens, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i && tokens[i].flags & FLAG_SPACE_BEFORE)
            put_char(buffer, ' ');
        put_text(buffer, token_text(tokens[i]));
    }
}

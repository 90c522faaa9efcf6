// Lists of tokens are borrowed from a pool and given back, so that expanding a macro allocates
// nothing once the pool is warm.
#pragma once

#include "cpp/preprocessor.h"

static inline TokenList take_list(Preprocessor *pp) {
    return pp->expander.spare_lists.count ? VECTOR_POP(pp->expander.spare_lists) : (TokenList){0};
}

static inline void give_back_list(Preprocessor *pp, TokenList list) {
    list.count = 0;
    if (list.capacity)
        VECTOR_PUSH(pp->expander.spare_lists, list);
}

// Ends the program if the lists together would pass their limit.
void grow_list(Preprocessor *pp, TokenList *list, size_t total);

static inline void append_token(Preprocessor *pp, TokenList *list, Token token) {
    if (UNLIKELY(list->count == list->capacity))
        grow_list(pp, list, list->count + 1);
    list->items[list->count++] = token;
}

// Writes the tokens with one space wherever they had any, but none before the first.
void put_tokens(Buffer *buffer, const Token *tokens, size_t count);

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

// Some tokens that lie side by side.
typedef struct Run {
    const Token *tokens;
    size_t count;
} Run;

static inline void append_run(Preprocessor *pp, TokenList *list, Run run) {
    if (UNLIKELY(list->count + run.count > list->capacity))
        grow_list(pp, list, list->count + run.count);
    for (size_t i = 0, first = list->count; i < run.count; i++)
        list->items[first + i] = run.tokens[i];
    list->count += run.count;
}

// A few lines of macros can ask for more than there is time or memory for, so the work done for one
// use is limited. Each token that is made counts, as does each byte that # or ## makes.
enum { MOST_WORK = 1 << 26 };

COLD _Noreturn void refuse_more_work(Preprocessor *pp);

static inline void count_work(Preprocessor *pp, size_t amount) {
    pp->expander.work += amount;
    if (UNLIKELY(pp->expander.work > MOST_WORK))
        refuse_more_work(pp);
}

// Writes the tokens with one space wherever they had any, but none before the first.
void put_tokens(Buffer *buffer, const Token *tokens, size_t count);

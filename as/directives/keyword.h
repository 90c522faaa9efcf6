// A keyword is the first word of a statement. Its meaning is looked up when it is first met, and
// is kept with the word from then on.
#pragma once

#include "as/directives/directive.h"
#include "lib/base/spelling.h"

typedef struct Keyword {
    Interned spelling;
    struct Keyword *folded; // the one in lower case, which holds the meanings
    struct Macro *macro;
    const Directive *directive;
    bool is_instruction; // the machine has seen it, and keeps what it found after this record
} Keyword;

Keyword *keyword_fold(Assembler *as, Keyword *keyword);

static inline Keyword *keyword_named(Assembler *as, Text word) {
    Keyword *keyword = intern(&as->keywords, word);
    return LIKELY(keyword->folded) ? keyword->folded : keyword_fold(as, keyword);
}

// The same for a word that lies in a source, and so has padding after it. A few dozen keywords make
// up nearly every file, so the latest are kept where one comparison of a block finds them.
static inline Keyword *keyword_in_source(Assembler *as, Text word) {
    static const char ONES_THEN_ZEROS[2 * BLOCK_SIZE] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                         -1, -1, -1, -1, -1, -1, -1, -1};
    if (word.length > BLOCK_SIZE)
        return keyword_named(as, word);
    TwoWords text =
        (TwoWords)(load_block(word.bytes) & load_block(ONES_THEN_ZEROS + BLOCK_SIZE - word.length));
    uint64_t hash = (text[0] + text[1]) * 0x9e3779b97f4a7c15U;
    RecentKeyword *recent = &as->recent_keywords[hash >> (64 - RECENT_KEYWORD_BITS)];
    if (UNLIKELY((recent->text[0] ^ text[0]) | (recent->text[1] ^ text[1])))
        *recent = (RecentKeyword){{text[0], text[1]}, keyword_named(as, word)};
    return recent->keyword;
}

// NULL if there is none.
const Directive *directive_named(const Assembler *as, const char *lower_case);

// For a message: "directive" or "instruction".
const char *kind_of_keyword(Text written);

// Suggests the nearest directive, or the nearest of the names that `offer_instructions` puts
// forward.
typedef void OfferInstructions(Assembler *as, Suggestion *suggestion);
COLD _Noreturn void reject_unknown_keyword(Assembler *as, Text written, const char *lower_case,
                                           OfferInstructions *offer_instructions);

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

// NULL if there is none.
const Directive *directive_named(const Assembler *as, const char *lower_case);

// For a message: "directive" or "instruction".
const char *kind_of_keyword(Text written);

// Suggests the nearest directive, or the nearest of the names that `offer_instructions` puts
// forward.
typedef void OfferInstructions(Assembler *as, Suggestion *suggestion);
COLD _Noreturn void reject_unknown_keyword(Assembler *as, Text written, const char *lower_case,
                                           OfferInstructions *offer_instructions);

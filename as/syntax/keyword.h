// A keyword is the first word of a statement. Its meaning is looked up when it is first met, and
// is kept with the word from then on.
#pragma once

#include "as/assembler.h"

typedef struct Keyword {
    Interned spelling;
    struct Keyword *folded; // the one in lower case, which holds the meanings
    struct Macro *macro;
    const struct Directive *directive;
    const struct Prefix *prefix;
    const struct Mnemonic *mnemonics[SYNTAX_COUNT];
} Keyword;

Keyword *keyword_fold(Assembler *as, Keyword *keyword);

static inline Keyword *keyword_named(Assembler *as, Text word) {
    Keyword *keyword = intern(&as->keywords, word);
    return LIKELY(keyword->folded) ? keyword->folded : keyword_fold(as, keyword);
}

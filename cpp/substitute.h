// Building a macro's replacement from its body and arguments, with #, ## and __VA_OPT__.
#pragma once

#include "cpp/macro.h"

typedef struct Call {
    const Macro *macro;
    Token name;
    size_t first_argument;   // in the expander's stack of them
    TokenList raw, expanded; // the arguments' tokens as written, and expanded once that is needed
    bool omits_variadic;     // there is not even an empty argument for "..."
    uint8_t space_after;     // set by substitute
    Token unclosed_quote;    // the first among the arguments, to explain a missing ')'
} Call;

// The result is a list from the pool.
TokenList substitute(Preprocessor *pp, Call *call);

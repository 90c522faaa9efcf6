// Macro expansion. Replacing a macro pushes a context that holds the replacement, and tokens are
// then read from the newest context until it runs out. So rescanning needs no step of its own, and
// a call may begin in one context and find its arguments in an older one, or in the source.
//
// A macro is busy while its context is on the stack. Its name, if read in that time, is marked
// never to expand, which is what stops `#define errno errno` from looping.
#pragma once

#include "cpp/macro.h"

// The next token, from the contexts or else from the source.
Token next_unexpanded(Preprocessor *pp);
Token next_expanded(Preprocessor *pp);

// Whether the next token would come from a context.
bool has_waiting_tokens(Preprocessor *pp);
void discard_waiting_tokens(Preprocessor *pp);

// Appends the full expansion of these tokens, as if nothing followed them. Returns
// FLAG_SPACE_BEFORE if it ends in a space.
uint8_t expand_tokens(Preprocessor *pp, const Token *tokens, size_t count, TokenList *result);

// `name` is a macro's, just read from a line of text. Prints all that it expands to, or returns
// false if it is a function-like macro without arguments.
bool expand_into_output(Preprocessor *pp, Token name);

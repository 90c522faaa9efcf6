// Macro expansion. To expand a macro is to put its body in the place of its name. The body may name
// other macros, so the result is read again, which the standard calls rescanning. Three rules make
// that harder than a search and replace:
//
//   1. An argument is expanded completely, on its own, before it goes into the body (unless # or ##
//      stands beside the parameter).
//   2. The result is rescanned together with the text that follows it, so a call may find its name
//      in a body and its parentheses outside.
//   3. A macro's name that turns up while its own result is being read is left alone, for good.
//      That is what stops `#define errno errno` from looping.
//
// We never splice text. Replacing a macro pushes a context, which holds the result, on a stack.
// Tokens are read from the newest context, and from the source when there is none, so rescanning is
// just reading on. A macro is busy for as long as its context is on the stack.
//
//     #define ONE 1
//     #define NEXT(x) x + ONE + NEXT
//     #define CALL NEXT
//
//     read    what happens                          contexts, newest first    source     output
//                                                                             CALL(ONE)
//     CALL    its body is pushed                    [NEXT]                    (ONE)
//     NEXT    it needs a '('. CALL's context is
//             used up, so that is popped, and the
//             source has one (rule 2). The argument
//             ONE is expanded to 1 (rule 1)         [1 + ONE + NEXT]
//     1 +     they are no macros                    [ONE + NEXT]                         1 +
//     ONE     its body is pushed                    [1] [+ NEXT]
//     1 +                                           [NEXT]                               1 +
//     NEXT    NEXT is busy (rule 3)                 []                                   NEXT
//
// That last token gets FLAG_NEVER_EXPAND, and keeps it. So it stays as it is even if it was part of
// an argument, and is rescanned in some other body after NEXT has stopped being busy. A context is
// popped only when a token beyond its end is wanted, which is why NEXT was still busy for its own
// last token.
//
// For rule 1, the argument is pushed as a context with no macro. Reading stops at the end of such a
// context instead of going on beneath it. substitute.c then builds the result.
// `mini-cpp -ftrace-macro` prints these steps for any program.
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

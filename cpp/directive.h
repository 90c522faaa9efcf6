// Directives. directive.c holds the table and the small ones; the others have files of their own.
// A handler is called with the cursor after the directive's name, and may leave it anywhere on the
// line.
#pragma once

#include "cpp/preprocessor.h"
#include "lib/diag/warning.h"

// What a directive does to the nesting of conditionals, which is all that skipped text is read for.
typedef enum Nesting { NESTING_NONE, NESTING_OPENS, NESTING_BRANCHES, NESTING_CLOSES } Nesting;

void directives_start(Preprocessor *pp);
Nesting directive_nesting(const Name *name); // which may be NULL

// The cursor is at a # that starts a line. Obeys it, skips any text that it rules out, and leaves
// the cursor at the end of a line. Returns false, having moved nothing, for a comment in assembly.
bool run_directive(Preprocessor *pp);

// Warns of any tokens that are left, and moves to the end of the line.
void expect_line_end(Preprocessor *pp, Token directive, Warning warning);
void expect_expanded_line_end(Preprocessor *pp, Token directive);

// After an error in a directive: in assembly, "# if the count is zero" looks like a comment.
bool may_be_meant_as_comment(const Preprocessor *pp, Token directive);
void note_if_meant_as_comment(Preprocessor *pp, Token directive);

// The characters of an ordinary string literal, from malloc.
char *string_contents(Token string);

// condition.c
void run_if(Preprocessor *pp, Token directive);   // and #ifdef, #ifndef
void run_elif(Preprocessor *pp, Token directive); // and #elifdef, #elifndef
void run_else(Preprocessor *pp, Token directive);
void run_endif(Preprocessor *pp, Token directive);
bool skip_to_branch(Preprocessor *pp); // to the next # that could end the skipping, if there is one
void close_conditions(Preprocessor *pp); // at the end of a file

// pragma.c
void run_pragma(Preprocessor *pp, Token directive);
void run_pragma_operator(Preprocessor *pp, Token pragma);

// The front end's entry point: preprocessed text goes in, and checked definitions come out.
//
// Each definition is handed on as soon as it ends, and its tree is freed when the call returns, so
// the memory in use is that of the declarations and one function. After the first error nothing
// more is handed on, though parsing continues.
#pragma once

#include "cc1/sema/ast.h"
#include "lib/c/origin.h"

typedef struct Consumer {
    void *context; // the first argument of each call

    // An inline function that defines no external symbol is held back until the end of the file,
    // and is handed on only if it was used. At -O0, one that is always inlined may come before its
    // caller.
    void (*function)(void *context, Function *function);

    // An object at file scope, or a compound literal there. Tentative definitions come at the end
    // of the file, with a NULL initialiser.
    void (*object)(void *context, Symbol *symbol, Initializer *initializer);

    // An asm declaration outside any function.
    void (*assembly)(void *context, Text text);

    // A type that a debugger should know though the tree may never mention it, such as an enum,
    // whose enumerators are folded away. This one may be NULL.
    void (*type)(void *context, Type *type);

    // Last of all: every symbol with linkage, used or not, in order and linked by `next`.
    void (*finish)(void *context, Symbol *symbols);

    // The parser is about to change `options`, which must not affect what it has handed on. This
    // one may be NULL too.
    void (*catch_up)(void *context);

    // Whether code that can be reached has referred to this held function so far. One that is
    // refused is put on unit.wanted when that changes. NULL takes every function that was named.
    bool (*needs)(const Symbol *function);
} Consumer;

// FILE_PADDING zero bytes must follow `text`. `consumer` is NULL to check only. Returns false if
// there was an error. Nesting up to MAX_NESTING needs a stack of PARSER_STACK_SIZE bytes.
enum { PARSER_STACK_SIZE = 64 << 20 };
bool parse_unit(Text text, Origins *origins, const Consumer *consumer);

// -fdump-tokens: one line for each token.
void dump_tokens(Buffer *out, Text text, Origins *origins);

// -fdump-ast: a consumer that prints what it is given.
Consumer tree_printer(Buffer *out);

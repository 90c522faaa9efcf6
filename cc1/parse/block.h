// What block.c and statement.c share. They call each other, as blocks and statements nest.
#pragma once

#include "cc1/parse/parser.h"

// What a block must put back when it ends.
typedef struct OpenBlock {
    Location start;
    SymbolList outer_locals;
    Cleanup *cleanups;
    Barrier *barriers;
    StmtList statements;
    Stmt *label_sharing;
} OpenBlock;

OpenBlock open_block(Location start);
Stmt *close_block(const Parser *parser, const OpenBlock *block);

// Notes whether a label lies in this statement, which has just ended.
static inline Stmt *mark_labels(Stmt *stmt) {
    stmt->has_label = unit.function->latest_label >= stmt->location;
    return stmt;
}

// Since C99 an if, a loop or a switch is a scope, for tags declared in its condition.
static inline void enter_statement_scope(void) {
    if (is_at_least(C99))
        open_scope();
}

static inline void leave_statement_scope(void) {
    if (is_at_least(C99))
        close_scope();
}

// openmp.c. Declares a loop's own copy of one of the parser's `private_names`, or with NULL of all
// that still lack one.
void declare_private_copies(const Parser *parser, const Name *only, StmtList *list);

Stmt *parse_compound_statement(Parser *parser);
Stmt *parse_unlabeled_statement(Parser *parser);

// The body of an if, a loop or a switch, with any labels.
Stmt *parse_substatement(Parser *parser);

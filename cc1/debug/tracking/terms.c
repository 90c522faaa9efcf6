// Terms are compared by their numbers, so those that are plainly equal are made the same.
#include "cc1/debug/tracking/tracking.h"

TermId shared_term(Tracker *tracker, Term term) {
    typedef struct Shared {
        Term term;
        TermId id;
    } Shared;
    Shared *shared = map_get(&tracker->shared_terms, (Text){(const char *)&term, sizeof term});
    if (!shared) {
        shared = ARENA_NEW(tracker->arena, Shared);
        *shared = (Shared){term, ir_new_term(tracker->function, term)};
        map_put(&tracker->shared_terms, (Text){(const char *)&shared->term, sizeof term}, shared);
    }
    return shared->id;
}

TermId constant_term(Tracker *tracker, int64_t integer) {
    return shared_term(tracker, (Term){TERM_OPERATION, IR_CONSTANT, IR_I64, .integer = integer});
}

Term unfold_term(Tracker *tracker, TermId id) {
    Term term = *term_at(tracker->function, id);
    if (term.kind != TERM_VALUE)
        return term;
    Term operation = ir_operation_of(tracker->function, term.value);
    return operation.kind ? operation : term;
}

TermId computed_form(Tracker *tracker, TermId id, unsigned size) {
    const Term *term = term_at(tracker->function, id);
    return term->kind == TERM_OPERATION && term->value
               ? low_part(tracker, ir_term_of(tracker->function, term->value), size)
               : id;
}

static bool may_keep_low_part(Opcode opcode) {
    return opcode == IR_TRUNCATE || opcode == IR_COPY || opcode == IR_REINTERPRET ||
           is_extension(opcode);
}

TermId low_part(Tracker *tracker, TermId id, unsigned size) {
    enum { LONGEST_CHAIN = 8 };
    IrFunction *function = tracker->function;
    for (int i = 0; i < LONGEST_CHAIN; i++) {
        const Term *term = term_at(function, id);
        Opcode opcode =
            term->kind == TERM_VALUE ? ir_at(function, term->value)->opcode : term->opcode;
        if (opcode == IR_CONSTANT)
            return constant_term(tracker, term->integer);
        if (opcode == IR_SYMBOL || opcode == IR_SLOT || opcode == IR_PARAMETER)
            return shared_term(tracker, unfold_term(tracker, id));
        TermId inner = may_keep_low_part(opcode) ? unfold_term(tracker, id).operands[0] : 0;
        if (!inner || (is_extension(opcode) && ir_size(term_at(function, inner)->type) < size))
            break;
        id = inner;
    }
    return id;
}

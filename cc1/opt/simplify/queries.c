// __builtin_constant_p and __builtin_object_size. The simplifier answers them as soon as it knows
// the answer, which is often only after inlining. answer_queries gives up on the rest.
#include "cc1/opt/analysis/object_size.h"
#include "cc1/opt/simplify/simplifier.h"

// Unless the query has been told of a member, the size of that has only the whole object's for an
// upper bound, and no lower one.
Value simplify_query(Simplifier *simplifier, Instruction query) {
    uint64_t room;
    if (query.opcode == IR_IS_CONSTANT) {
        Instruction subject = peek(simplifier, query.few[0]);
        bool is_literal =
            subject.opcode == IR_SYMBOL && subject.symbol->data && subject.symbol->data->is_string;
        return subject.opcode == IR_CONSTANT || is_literal ? make_constant(simplifier, IR_I32, 1)
                                                           : 0;
    }
    bool is_known = room_after(simplifier->function, query.few[0], query.detail, &room);
    if (query.detail & OF_MEMBER && query.size)
        return make_constant(simplifier, IR_I64, is_known ? MIN(room, query.size) : query.size);
    return is_known && query.detail != (AT_LEAST | OF_MEMBER)
               ? make_constant(simplifier, IR_I64, room)
               : 0;
}

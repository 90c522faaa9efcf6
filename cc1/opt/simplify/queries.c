// __builtin_constant_p and __builtin_object_size. The simplifier answers them as soon as it knows
// the answer, which is often only after inlining. answer_queries gives up on the rest.
#include "cc1/opt/analysis/object_size.h"
#include "cc1/opt/simplify/simplifier.h"

// Unless the query has been told of a member, the size of that has only the whole object's for an
// upper bound, and no lower one. A dynamic query is not content with a bound.
static Value simplify_object_size(Simplifier *simplifier, Instruction query) {
    bool wants_least = query.question & SIZE_AT_LEAST,
         wants_member = query.question & SIZE_OF_MEMBER;
    uint64_t room, other_bound;
    bool is_known = room_after(simplifier->function, address_of(&query), wants_least, &room);
    if (query.question & SIZE_AT_RUN_TIME && !(wants_least && wants_member) &&
        !(is_known &&
          room_after(simplifier->function, address_of(&query), !wants_least, &other_bound) &&
          other_bound == room))
        return 0;
    if (wants_member && query.size)
        return make_constant(simplifier, simplifier->function->pointer_type,
                             is_known ? MIN(room, query.size) : query.size);
    return is_known && !(wants_least && wants_member)
               ? make_constant(simplifier, simplifier->function->pointer_type, room)
               : 0;
}

Value simplify_query(Simplifier *simplifier, Instruction query) {
    if (query.opcode == IR_OBJECT_SIZE)
        return simplify_object_size(simplifier, query);
    Instruction subject = peek(simplifier, operand_of(&query));
    bool is_literal =
        subject.opcode == IR_SYMBOL && subject.symbol->data && subject.symbol->data->is_string;
    return subject.opcode == IR_CONSTANT || is_literal ? make_constant(simplifier, IR_I32, 1) : 0;
}

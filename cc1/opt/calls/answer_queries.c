// Gives the safe answer to each __builtin_constant_p and __builtin_object_size that the simplifier
// could not settle.
//
// Needs: inlining done. Preserves: the blocks and their edges.
#include "cc1/opt/analysis/alias.h"
#include "cc1/opt/analysis/object_size.h"
#include "cc1/opt/passes.h"

// An address at an unknown place in an object has at most the whole of it ahead.
static uint64_t bound_on_size(const IrFunction *function, const Instruction *query) {
    uint64_t size;
    if (query->detail & AT_LEAST)
        return 0;
    Object object = object_of(function, ir_resolve(function, query->few[0]));
    return is_named(object) && size_of_object(function, object.origin, &size) ? size : UINT64_MAX;
}

bool answer_queries(IrFunction *function, Arena *scratch) {
    (void)scratch;
    bool has_changed = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *query = ir_at(function, value);
            if (query->opcode != IR_IS_CONSTANT && query->opcode != IR_OBJECT_SIZE)
                continue;
            uint64_t answer = query->opcode == IR_OBJECT_SIZE ? bound_on_size(function, query) : 0;
            ir_replace(function, value, ir_constant(function, query->type, answer));
            has_changed = true;
        }
    }
    return has_changed;
}

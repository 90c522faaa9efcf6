// A small recursive function spends most of its time calling and returning, so it takes in a few
// levels of itself.
//
// Needs: the function's own summary. Leaves: results in slots, to be promoted.
#include "cc1/ir/copy.h"
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/summary.h"
#include "cc1/opt/calls/expansion.h"
#include "cc1/opt/passes.h"

// Sizes are those of instruction_size.
enum { LARGEST_RECURSIVE = 40, LARGEST_UNFOLDED = 160, DEEPEST_UNFOLDING = 6 };

static bool can_unfold(const IrFunction *function) {
    const Summary *summary = function->summary;
    return summary && summary->is_recursive && summary->can_be_copied &&
           !summary->needs_own_frame && !summary->frame_size &&
           summary->size <= LARGEST_RECURSIVE && !function->symbol->never_inline &&
           is_allowed(function, MAY_INLINE) && is_final_definition(function->symbol);
}

// Expands all the recursive calls, or none if that would make the function too large.
static bool unfold_once(IrFunction *function, const IrFunction *original, size_t *size,
                        Arena *scratch) {
    VECTOR(Value) calls = {0};
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *call = ir_at(function, value);
            if (call->opcode == IR_CALL && direct_callee(function, call) == function->symbol &&
                fits_call(function, call, original))
                VECTOR_PUSH(calls, value);
        }
    }
    *size += calls.count * original->summary->size;
    while (calls.count && *size <= LARGEST_UNFOLDED)
        expand_call(function, VECTOR_POP(calls), original, scratch);
    ir_settle(function);
    VECTOR_FREE(calls);
    return *size <= LARGEST_UNFOLDED;
}

bool inline_recursion(IrFunction *function, Arena *scratch) {
    if (!can_unfold(function))
        return false;
    IrFunction original = {.arena = function->arena};
    ir_copy_function(&original, function, scratch);
    function->arena = original.arena;
    original.arena = (Arena){0};
    size_t size = function->summary->size;
    for (int depth = 0; depth < DEEPEST_UNFOLDING; depth++)
        if (!unfold_once(function, &original, &size, scratch))
            break;
    // These bodies lie inside each other, so their slots cannot share memory.
    for (SlotId slot = 1; slot < function->slots.count; slot++)
        function->slots.items[slot].lifetime_end = 0;
    ir_function_free(&original);
    return true;
}

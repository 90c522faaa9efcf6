// vzeroupper. Once the upper half of any ymm register has been written, every SSE instruction runs
// slowly, since it must carry that half along. Other code may have been compiled without AVX. So
// the halves are cleared before a call or a return, if they may be dirty and carry nothing there.
#include "cc1/x86/backend.h"
#include "lib/target/x86/processor.h"

static bool dirties_upper_halves(const MachineInstruction *instruction) {
    for (unsigned i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].kind == OPERAND_REGISTER &&
            instruction->operands[i].size > SSE_SIZE)
            return true;
    return false;
}

// One across which no vector is kept in a register.
static bool is_ordinary_call(const MachineInstruction *instruction) {
    return instruction->opcode == X86_CALL && !(SSE_REGISTERS & ~instruction->writes);
}

typedef struct Walk {
    MachineFunction *function;
    bool *is_dirty_at_start; // by block
    bool is_dirty;
    bool has_spread;
    bool adds_instructions;
} Walk;

static void spread_to(MachineBlock **target, void *context) {
    Walk *walk = context;
    walk->has_spread |= walk->is_dirty && !walk->is_dirty_at_start[(*target)->index];
    walk->is_dirty_at_start[(*target)->index] |= walk->is_dirty;
}

static void walk_block(Walk *walk, MachineBlock *block) {
    walk->is_dirty = walk->is_dirty_at_start[block->index];
    for (MachineInstruction *at = block->first; at; at = at->next) {
        walk->is_dirty |= dirties_upper_halves(at);
        if (machine_has(at, LEAVES))
            machine_visit_jump(at, spread_to, walk);
        if (!machine_has(at, RETURNS) && !is_ordinary_call(at))
            continue;
        if (walk->is_dirty && walk->adds_instructions && !(at->condition & TAKES_WIDE_VECTORS)) {
            MachineInstruction *clear = machine_allocate(walk->function, X86_ZEROUPPER, 0);
            clear->position = at->position;
            machine_insert(block, clear, at);
        }
        walk->is_dirty = at->condition != 0;
    }
    if (block->next && !(block->last && machine_has(block->last, ENDS)))
        spread_to(&block->next, walk);
}

void x86_clear_upper_halves(MachineFunction *function) {
    if (function->ir->settings->features.habits & KEEPS_UPPER_HALVES)
        return;
    Walk walk = {function, ARENA_ARRAY(function->arena, bool, function->block_count),
                 .has_spread = true};
    while (!walk.adds_instructions) {
        walk.adds_instructions = !walk.has_spread;
        walk.has_spread = false;
        for (MachineBlock *block = function->first_block; block; block = block->next)
            walk_block(&walk, block);
    }
}

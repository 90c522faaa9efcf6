// The copy of a region's first block keeps its phis, with one operand each, since a later copy of
// its predecessor may give it a second.
#include "cc1/opt/branches/duplicate.h"

#include "cc1/ir/copy_notes.h"
#include "cc1/opt/passes.h"

Duplicator begin_duplication(IrFunction *function, Arena *scratch) {
    size_t count = function->blocks.count;
    return (Duplicator){function,
                        scratch,
                        ARENA_ARRAY(scratch, BlockId, count),
                        ARENA_ARRAY(scratch, BlockId, count),
                        .block_count = count,
                        .first_slot = function->slots.count};
}

void make_loop_a_region(Duplicator *duplicator, const Loops *loops, const NaturalLoop *loop) {
    for (uint32_t place = loop->first; place < loop->end; place++)
        duplicator->regions[loops->order[place]] = loop->header;
}

static BlockId region_of(const Duplicator *duplicator, Value value) {
    BlockId block = ir_at(duplicator->function, value)->block;
    return block < duplicator->block_count ? duplicator->regions[block] : 0;
}

// ---- Isolating

static bool is_foreign(const Duplicator *duplicator, Value value, BlockId block) {
    BlockId region = region_of(duplicator, value);
    return region && region != duplicator->regions[block];
}

static Value load_from_slot(Duplicator *duplicator, SlotId *slots, Value value,
                            IrBuilder *builder) {
    IrFunction *function = duplicator->function;
    IrType type = ir_type_of(function, value);
    if (!slots[value]) {
        IrBuilder after = ir_after(function, value);
        slots[value] = ir_new_slot(function, ir_size(type), ir_size(type));
        build_store(&after, ir_slot_address(function, slots[value]), value, 0);
    }
    return build_load(builder, type, ir_slot_address(function, slots[value]), 0);
}

// An offset is added again, so that the address stays in a form that can be analysed and selected.
static Value fetch(Duplicator *duplicator, SlotId *slots, Value value, IrBuilder builder) {
    IrFunction *function = duplicator->function;
    Instruction sum = *ir_at(function, value);
    if (sum.opcode != IR_ADD || sum.type != function->pointer_type ||
        ir_opcode(function, right_of(&sum)) != IR_CONSTANT)
        return load_from_slot(duplicator, slots, value, &builder);
    if (is_foreign(duplicator, left_of(&sum), builder.block))
        ir_operands(&sum)[0] = load_from_slot(duplicator, slots, left_of(&sum), &builder);
    return build_flagged(&builder, IR_ADD, left_of(&sum), right_of(&sum), sum.flags);
}

void isolate_regions(Duplicator *duplicator) {
    typedef struct Use {
        Value user;
        uint32_t index;
        Value replacement;
    } Use;
    IrFunction *function = duplicator->function;
    SlotId *slots = ARENA_ARRAY(duplicator->scratch, SlotId, function->instructions.count);
    VECTOR(Use) uses = {0};
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *user = ir_at(function, value);
            for (uint32_t i = 0; i < user->operand_count; i++)
                if (is_foreign(duplicator, ir_operands(user)[i],
                               ir_block_of_use(function, value, i)))
                    VECTOR_PUSH(uses, (Use){.user = value, .index = i});
        }
    }
    for (size_t i = 0; i < uses.count; i++) {
        Use *use = &uses.items[i];
        use->replacement =
            fetch(duplicator, slots, ir_operands(ir_at(function, use->user))[use->index],
                  ir_before_use(function, use->user, use->index));
    }
    for (size_t i = 0; i < uses.count; i++)
        ir_operands(ir_at(function, uses.items[i].user))[uses.items[i].index] =
            uses.items[i].replacement;
    VECTOR_FREE(uses);
    if (function->notes)
        ir_isolate_notes(function, duplicator->regions, duplicator->block_count,
                         duplicator->scratch);
    duplicator->values = ARENA_ARRAY(duplicator->scratch, Value, function->instructions.count);
}

// ---- Copying

static Value translate(const Duplicator *duplicator, BlockId region, Value value) {
    return region_of(duplicator, value) == region ? duplicator->values[value] : value;
}

static void copy_instructions(Duplicator *duplicator, BlockId block) {
    IrFunction *function = duplicator->function;
    FOR_EACH_INSTRUCTION (value, function, block) {
        bool is_phi = ir_opcode(function, value) == IR_PHI;
        Value copy = is_phi ? ir_new_instruction(function, IR_PHI, ir_type_of(function, value), 0)
                            : ir_clone_instruction(function, function, value);
        Instruction *instruction = ir_at(function, copy);
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            ir_operands(instruction)[i] =
                translate(duplicator, duplicator->regions[block], ir_operands(instruction)[i]);
        instruction->position = ir_at(function, value)->position;
        ir_insert(function, copy, duplicator->copies[block], 0);
        duplicator->values[value] = copy;
    }
}

static void copy_edge(Duplicator *duplicator, Edge edge) {
    IrFunction *function = duplicator->function;
    BlockId region = duplicator->regions[edge.from], target = ir_edge_target(function, edge);
    bool is_inside = target < duplicator->block_count && duplicator->regions[target] == region &&
                     target != region;
    uint32_t arrival = ir_attach_edge(function, (Edge){duplicator->copies[edge.from], edge.index},
                                      is_inside ? duplicator->copies[target] : target);
    FOR_EACH_PHI (phi, function, target)
        ir_operands(ir_at(function, is_inside ? duplicator->values[phi] : phi))[arrival] =
            translate(duplicator, region,
                      ir_operand(function, phi, ir_edge_arrival(function, edge)));
}

void duplicate_region(Duplicator *duplicator, const BlockId *blocks, uint32_t count, Edge entry) {
    IrFunction *function = duplicator->function;
    BlockId after = entry.from, first = blocks[0];
    for (uint32_t i = 0; i < count; i++) {
        after = duplicator->copies[blocks[i]] = ir_new_block_after(function, after);
        copy_instructions(duplicator, blocks[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t successor_count = ir_block(function, blocks[i])->successor_count;
        ir_reserve_edges(function, duplicator->copies[blocks[i]], successor_count);
        ir_set_counts(function, duplicator->copies[blocks[i]],
                      ir_block(function, blocks[i])->counts);
        for (uint32_t index = 0; index < successor_count; index++)
            copy_edge(duplicator, (Edge){blocks[i], index});
        if (function->notes)
            ir_duplicate_notes(function, blocks[i], duplicator->copies[blocks[i]],
                               duplicator->regions, duplicator->block_count, duplicator->values);
    }
    // The operands wait in the copies' second places while the edge is moved.
    FOR_EACH_PHI (phi, function, first)
        ir_operands(ir_at(function, duplicator->values[phi]))[1] =
            ir_operand(function, phi, ir_edge_arrival(function, entry));
    ir_redirect_edge(function, entry, duplicator->copies[first]);
    FOR_EACH_PHI (phi, function, duplicator->copies[first])
        ir_operands(ir_at(function, phi))[0] = ir_operands(ir_at(function, phi))[1];
}

void redirect_to_copy(IrFunction *function, Edge edge, BlockId copy) {
    VECTOR(Value) operands = {0};
    FOR_EACH_PHI (phi, function, ir_edge_target(function, edge))
        VECTOR_PUSH(operands, ir_operand(function, phi, ir_edge_arrival(function, edge)));
    uint32_t arrival = ir_redirect_edge(function, edge, copy);
    Value phi = ir_block(function, copy)->first;
    for (size_t i = 0; i < operands.count; i++, phi = ir_at(function, phi)->next)
        ir_operands(ir_at(function, phi))[arrival] = operands.items[i];
    VECTOR_FREE(operands);
}

void finish_duplication(Duplicator *duplicator) {
    remove_unreachable_blocks(duplicator->function, duplicator->scratch);
    promote_slots_from(duplicator->function, duplicator->scratch, duplicator->first_slot);
}

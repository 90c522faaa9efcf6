// Each machine instruction remembers the IR instruction that it was selected for, and so the notes
// can be put back among them. An IR value is defined by the last instruction that selection wrote
// for its virtual register.
#include "cc1/debug/tracking/tracking.h"
#include "cc1/ir/dominators.h"
#include "cc1/ir/edit.h"
#include "cc1/machine/select/selector.h"

enum { MOST_OPERATIONS = 24 };

typedef struct Lister {
    Tracker *tracker;
    IrFunction *function;
    Dominators dominators;
    Value *phis;                      // by virtual register
    MachineInstruction **definitions; // by Value
    bool *is_passed;                  // by Value
    TrackedBlock *block;
    Value gap;     // whose notes come next, in the block's IR
    bool has_gaps; // any that are left
    unsigned operations;
} Lister;

Holder place_of(const Operand *operand) {
    if (operand->kind == OPERAND_SPILLED)
        return FIRST_VIRTUAL + operand->slot;
    return operand->kind == OPERAND_REGISTER ? operand->real[0] : 0;
}

// The virtual register that the operand writes, or 0.
static Register written_name(const Operand *operand) {
    return operand->role & WRITE && is_virtual(operand->name[0]) ? operand->name[0] : 0;
}

// The value whose register the operand writes, if the instruction was selected for it; or 0.
static Value result_written(const Lister *lister, const MachineInstruction *at, unsigned index) {
    Register name = written_name(&at->operands[index]);
    for (Value value = at->origin; name && value;) {
        if (lister->tracker->machine->selected[value].home == name &&
            !lister->tracker->machine->selected[value].is_in_slot)
            return value;
        value = ir_at(lister->function, value)->next;
        if (ir_at(lister->function, value)->opcode != IR_RESULT)
            break;
    }
    return 0;
}

static void find_definitions(Lister *lister) {
    const MachineFunction *machine = lister->tracker->machine;
    FOR_EACH_BLOCK (block, lister->function)
        FOR_EACH_PHI (phi, lister->function, block)
            lister->phis[machine->selected[phi].home] = phi;
    for (const MachineBlock *block = machine->first_block; block; block = block->next)
        for (MachineInstruction *at = block->first; at; at = at->next)
            for (unsigned i = 0; i < at->operand_count; i++)
                lister->definitions[result_written(lister, at, i)] = at;
}

// ---- Notes

static bool is_computed(const Lister *lister, Value value) {
    BlockId home = ir_at(lister->function, value)->block, here = lister->block->ir_block;
    if (home == here)
        return lister->is_passed[value] || ir_at(lister->function, value)->opcode == IR_PHI;
    return home && dominates(&lister->dominators, home, here);
}

// A note can speak only of values that have been computed by then: in a loop, any other would be
// taken from the turn before. One that was moved further down is given by its operation, which
// remembers the value in case that is at hand later on.
static TermId term_here(Lister *lister, TermId id) {
    id = ir_resolve_term(lister->function, id);
    Term term = *term_at(lister->function, id);
    if (term.kind == TERM_VALUE && is_computed(lister, term.value))
        return id;
    if (term.kind == TERM_VALUE) {
        Value value = term.value;
        term = ir_at(lister->function, value)->block ? ir_operation_of(lister->function, value)
                                                     : (Term){0};
        term.value = value;
    }
    if (!term.kind || ++lister->operations > MOST_OPERATIONS)
        return 0;
    for (uint32_t i = 0; i < term.operand_count; i++)
        if (!(term.operands[i] = term_here(lister, term.operands[i])))
            return 0;
    return term.operand_count ? shared_term(lister->tracker, term) : id;
}

static void use_scope(Tracker *tracker, uint32_t position) {
    TrackedScope *scope = &tracker->scopes[tracker->function->positions.items[position].scope];
    scope->first_step = MIN(scope->first_step, tracker->steps.count);
    scope->last_step = tracker->steps.count;
}

// From here until memory is next written, a debugger can do the load for itself.
static void define_read(Lister *lister, TermId load) {
    if (load && !lister->function->notes->has_moved_stores)
        VECTOR_PUSH(lister->tracker->steps,
                    (Step){STEP_DEFINITION, load, .place = IN_MEMORY, .size = UINT32_MAX});
}

static void add_note(Lister *lister, Note note) {
    Tracker *tracker = lister->tracker;
    lister->operations = 0;
    TermId term = is_assignment(&note) ? term_here(lister, note.term) : 0;
    if (note.kind == NOTE_STATEMENT) {
        use_scope(tracker, note.position);
        VECTOR_PUSH(tracker->steps, (Step){STEP_STATEMENT, .position = note.position});
    } else if (note.kind == NOTE_LOSS) {
        VECTOR_PUSH(tracker->steps, (Step){.kind = STEP_LOSS});
    } else if (note.kind == NOTE_READ) {
        define_read(lister, term_here(lister, note.term));
    } else if (note.kind == NOTE_ASSIGNMENT || term) {
        VECTOR_PUSH(tracker->steps, (Step){STEP_ASSIGNMENT, term, .fragment = note.fragment});
    }
}

static NoteList *next_notes(const Lister *lister) {
    return ir_notes_after(lister->function, lister->block->ir_block, lister->gap);
}

static void pass_gap(Lister *lister) {
    IrFunction *function = lister->function;
    FOR_EACH_NOTE (note, function, next_notes(lister))
        add_note(lister, *ir_note_at(function, note));
    lister->gap = lister->gap ? ir_at(function, lister->gap)->next
                              : ir_block(function, lister->block->ir_block)->first;
    lister->is_passed[lister->gap] = true;
    lister->has_gaps = lister->gap;
    const Instruction *passed = ir_at(function, lister->gap);
    if (passed->opcode == IR_LOAD && !passed->flags && // which is folded into its user
        !lister->tracker->machine->selected[lister->gap].home)
        define_read(lister, ir_term_of(function, lister->gap));
}

// The parameters are known from the first instruction on, though they are assigned after it.
static void pass_parameters(Lister *lister) {
    IrFunction *function = lister->function;
    while (lister->has_gaps) {
        for (NoteList *list = next_notes(lister); list->first;
             list->first = ir_note_at(function, list->first)->next) {
            if (ir_note_at(function, list->first)->kind == NOTE_STATEMENT)
                return;
            add_note(lister, *ir_note_at(function, list->first));
            list = next_notes(lister);
        }
        if (ir_at(function, ir_at(function, lister->gap)->next)->position)
            return;
        pass_gap(lister);
    }
}

// ---- Instructions

static void define(Lister *lister, TermId term, Holder place, unsigned size) {
    Tracker *tracker = lister->tracker;
    for (TermId last = 0; term && place;) {
        term = low_part(tracker, term, size);
        if (term != last)
            VECTOR_PUSH(tracker->steps,
                        (Step){STEP_DEFINITION, term, .place = place, .size = size});
        // What was extended is there too, in the low part.
        Term operation = unfold_term(tracker, term);
        last = term;
        term = is_extension(operation.opcode) ? operation.operands[0] : 0;
        size = ir_size(term_at(lister->function, term)->type);
    }
}

// The constant that an argument's register is given, or 0.
static TermId constant_made_by(Tracker *tracker, const MachineInstruction *instruction) {
    const Operand *source = &instruction->operands[1];
    IrType pointer = tracker->function->pointer_type;
    if (!machine_has(instruction, MOVES | TAKES_ADDRESS) || !machine_makes_constant(instruction))
        return 0;
    if (source->kind == OPERAND_IMMEDIATE && !source->anchor)
        return constant_term(tracker, source->integer);
    if (source->integer ||
        !(source->kind == OPERAND_IMMEDIATE || machine_has(instruction, TAKES_ADDRESS)))
        return 0;
    if (source->anchor == ANCHOR_SLOT)
        return shared_term(tracker,
                           (Term){TERM_OPERATION, IR_SLOT, pointer, .integer = source->slot});
    if (source->anchor == ANCHOR_SYMBOL)
        return shared_term(tracker,
                           (Term){TERM_OPERATION, IR_SYMBOL, pointer, .symbol = source->symbol});
    return 0;
}

// A phi's register is given the operand, which becomes the phi only along the edge.
static Value value_written(const Lister *lister, const MachineInstruction *at, unsigned index) {
    const Instruction *origin = ir_at(lister->function, at->origin);
    if (origin->opcode != IR_JUMP) {
        Value value = result_written(lister, at, index);
        return lister->definitions[value] == at ? value : 0;
    }
    Register name = written_name(&at->operands[index]);
    const Instruction *phi = ir_at(lister->function, name ? lister->phis[name] : 0);
    return phi->block == ir_block(lister->function, origin->block)->successors[0] &&
                   origin->block == lister->block->ir_block
               ? ir_operands(phi)[lister->block->arrival]
               : 0;
}

// The allocator gives no register to a copy whose two sides it has made one. That is then the one
// that its source was just put in.
static Holder place_written(const MachineInstruction *at, const Operand *operand) {
    enum { LONGEST_SEARCH = 32 };
    if (place_of(operand) || at->opcode != MACHINE_COPY)
        return place_of(operand);
    Register source = at->operands[1].name[0];
    RegisterSet written = 0;
    for (int i = 0; i < LONGEST_SEARCH && (at = at->previous); i++) {
        for (const Operand *other = at->operands; other < at->operands + at->operand_count; other++)
            if (written_name(other) == source)
                return written & REGISTER_BIT(other->real[0]) ? 0 : other->real[0];
        written |= written_registers(at);
    }
    return 0;
}

static bool may_write_memory(const IrFunction *function, const MachineInstruction *at) {
    const Instruction *origin = ir_at(function, at->origin);
    if (origin->opcode == IR_CALL)
        return machine_has(at, CALLS);
    if (origin->opcode != IR_ASM)
        return ir_has(origin, OP_WRITES);
    for (uint32_t i = 0; i < origin->assembly->operand_count; i++)
        if (origin->assembly->operands[i].kind == ASM_MEMORY_OUTPUT)
            return true;
    return origin->assembly->clobbers_memory;
}

static void add_instruction(Lister *lister, MachineInstruction *at) {
    Tracker *tracker = lister->tracker;
    IrFunction *function = lister->function;
    if (at->origin && ir_at(function, at->origin)->block == lister->block->ir_block)
        while (lister->has_gaps && !lister->is_passed[at->origin])
            pass_gap(lister);
    use_scope(tracker, at->position);
    VECTOR_PUSH(tracker->steps, (Step){STEP_INSTRUCTION, .instruction = at});
    if (may_write_memory(function, at))
        VECTOR_PUSH(tracker->steps, (Step){.kind = STEP_STORE});
    for (unsigned i = 0; i < at->operand_count; i++) {
        const Operand *operand = &at->operands[i];
        Value value = value_written(lister, at, i);
        if (value)
            define(lister, ir_term_of(function, value), place_written(at, operand),
                   ir_size(ir_type_of(function, value)));
        else if (!i && operand->kind == OPERAND_REGISTER && !is_virtual(operand->name[0]))
            define(lister, constant_made_by(tracker, at), place_of(operand), operand->size);
    }
}

static void receive_parameters(Lister *lister) {
    IrFunction *function = lister->function;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        IrType type = function->parameters.items[i].type;
        const Operand *arrival = &lister->tracker->machine->arrivals[i];
        define(lister, shared_term(lister->tracker, parameter_term(type, i)), place_of(arrival),
               ir_size(type));
    }
}

static void list_block(Lister *lister, MachineBlock *block) {
    Tracker *tracker = lister->tracker;
    TrackedBlock *tracked = lister->block = &tracker->blocks[block->index];
    const Block *source = ir_block(lister->function, tracked->ir_block);
    tracked->block = block;
    tracked->first_step = tracker->steps.count;
    tracked->arrival = source->successor_count ? source->arrivals[0] : 0;
    lister->gap = 0;
    lister->has_gaps = tracked->ir_block;
    if (block == tracker->machine->first_block) {
        receive_parameters(lister);
        pass_parameters(lister);
    } else if (block == tracker->machine->exit) {
        add_note(lister, (Note){NOTE_STATEMENT, .position = block->first->position});
    }
    for (MachineInstruction *at = block->first; at; at = at->next)
        add_instruction(lister, at);
    while (lister->has_gaps)
        pass_gap(lister);
    tracked->end_step = tracker->steps.count;
}

// ---- Scopes

static void begin_scopes(Tracker *tracker) {
    const IrFunction *function = tracker->function;
    tracker->scopes = ARENA_ARRAY(tracker->arena, TrackedScope, function->scopes.count);
    for (uint32_t i = 1; i < function->scopes.count; i++) { // a scope comes after its parent
        const IrScope *scope = &function->scopes.items[i];
        tracker->scopes[i] = (TrackedScope){
            UINT32_MAX, .frame = scope->inlined ? i : tracker->scopes[scope->parent].frame};
    }
}

static void finish_scopes(Tracker *tracker) {
    for (size_t i = tracker->function->scopes.count; --i;) {
        TrackedScope *parent = &tracker->scopes[tracker->function->scopes.items[i].parent];
        parent->first_step = MIN(parent->first_step, tracker->scopes[i].first_step);
        parent->last_step = MAX(parent->last_step, tracker->scopes[i].last_step);
        tracker->scopes[i].number = parent->inner_count + 1; // counted from the parent's, so far
        parent->inner_count += tracker->scopes[i].inner_count + 1;
    }
    for (size_t i = 1; i < tracker->function->scopes.count; i++)
        tracker->scopes[i].number +=
            tracker->scopes[tracker->function->scopes.items[i].parent].number;
}

void list_steps(Tracker *tracker) {
    const MachineFunction *machine = tracker->machine;
    IrFunction *function = tracker->function;
    Arena *arena = tracker->arena;
    Lister lister = {tracker,
                     function,
                     find_dominators(function, arena),
                     ARENA_ARRAY(arena, Value, machine->registers.count),
                     ARENA_ARRAY(arena, MachineInstruction *, function->instructions.count),
                     .is_passed = ARENA_ARRAY(arena, bool, function->instructions.count)};
    ir_settle_edge_notes(function);
    FOR_EACH_BLOCK (id, function)
        if (machine->blocks_by_ir[id])
            tracker->blocks[machine->blocks_by_ir[id]->index].ir_block = id;
    find_definitions(&lister);
    begin_scopes(tracker);
    for (MachineBlock *block = machine->first_block; block; block = block->next)
        list_block(&lister, block);
    finish_scopes(tracker);
}

// What selection must do only for i386.
//
// Most of it is selected as if for x86-64 with shorter words, and one pass over the instructions
// then sees to two things that i386 lacks. Only four of its registers have a low byte. And it
// cannot address memory relative to the code, so position-independent code first learns where the
// global offset table is, and reaches everything from there:
//
//     x86-64                         i386
//                                    call  __x86.get_pc_thunk.bx
//                                    addl  $_GLOBAL_OFFSET_TABLE_, %ebx
//     movl  count(%rip), %eax        movl  count@GOTOFF(%ebx), %eax
//     call  puts@PLT                 call  puts@PLT
//
// That address is a virtual register like any other, which may be spilled. Only a call through the
// PLT insists on %ebx.
#include "cc1/ir/edit.h"
#include "cc1/ir/report.h"
#include "cc1/x86/select/selector.h"

void refuse_on_i386(const Selector *selector, const char *what) {
    if (!ir_has_errors())
        report_in_function(SEVERITY_ERROR, selector->ir, selector->position,
                           "%s is not supported for i386", what);
}

static bool calls_through_plt(const MachineInstruction *at) {
    return at->opcode == X86_TLS_CALL ||
           (at->opcode == X86_CALL && at->operands[0].kind == OPERAND_FUNCTION &&
            !ir_symbol_is_near(at->operands[0].symbol));
}

static void reach_through_table(Selector *selector, MachineInstruction *at) {
    if (calls_through_plt(at)) {
        machine_insert_copy(selector->machine, selector->block, at, in_whole(RBX),
                            in_whole(table_register(selector)));
        at->previous->origin = at->origin;
        at->reads |= REGISTER_BIT(RBX);
        return;
    }
    for (Operand *operand = at->operands; operand < at->operands + at->operand_count; operand++)
        if (operand->kind == OPERAND_MEMORY && has_symbol(operand) && operand->anchor != ANCHOR_TLS)
            operand->name[BASE] = table_register(selector);
}

static void restrict_bytes(MachineFunction *machine, const MachineInstruction *at) {
    for (const Operand *operand = at->operands; operand < at->operands + at->operand_count;
         operand++) {
        if (operand->kind != OPERAND_REGISTER || operand->size != 1 ||
            !is_virtual(operand->name[0]))
            continue;
        RegisterSet *allowed = &machine->registers.items[operand->name[0]].allowed;
        *allowed &= WITH_HIGH_BYTE | ~INTEGER_REGISTERS;
    }
}

void adapt_to_i386(Selector *selector) {
    MachineFunction *machine = selector->machine;
    for (MachineBlock *block = machine->first_block; block; block = block->next) {
        selector->block = block;
        for (MachineInstruction *at = block->first; at; at = at->next) {
            restrict_bytes(machine, at);
            if (options.code_model != CODE_FIXED)
                reach_through_table(selector, at);
        }
    }
    find_table(selector);
}

// ---- Parameters, which arrive on the stack and may as well stay there

// The slot of the parameter whose first value this store puts there, or 0.
static SlotId slot_filled_by(const Selector *selector, const Instruction *store) {
    const Instruction *parameter = definition(selector, stored_value_of(store));
    const Instruction *address = definition(selector, address_of(store));
    if (parameter->opcode != IR_PARAMETER ||
        arrival_of(selector, parameter)->kind != OPERAND_MEMORY)
        return 0;
    if (parameter->is_high_half && address->opcode == IR_ADD)
        address = definition(selector, left_of(address));
    if (address->opcode != IR_SLOT)
        return 0;
    const Slot *slot = &selector->ir->slots.items[address->slot];
    unsigned size = ir_size(selector->ir->parameters.items[parameter->index].type);
    bool is_alike = !slot->is_aggregate && slot->size == size && slot->alignment <= size;
    return slot->role == SLOT_ARGUMENT && is_alike && size <= EIGHTBYTE &&
                   slot->is_parameter == parameter->is_high_half
               ? address->slot
               : 0;
}

// A parameter's variable is the argument itself, as in 8(%ebp). Old code counts on that: it finds a
// printf's arguments at `&format + 1`, and the return address just below.
static void move_slots_to_arguments(Selector *selector) {
    IrFunction *function = selector->ir;
    FOR_EACH_INSTRUCTION (value, function, function->first_block) {
        const Instruction *store = definition(selector, value);
        SlotId slot = store->opcode == IR_STORE ? slot_filled_by(selector, store) : 0;
        if (!slot)
            continue;
        const Instruction *parameter = definition(selector, stored_value_of(store));
        uint32_t index = parameter->index;
        Operand *arrival = &selector->entry->arrivals[index];
        // In optimised code, the value may have other users, and even be stored in other variables.
        if (function->loops ? !arrival->is_unchanging || parameter->is_high_half
                            : selector->values[stored_value_of(store)].uses != 1)
            continue;
        function->slots.items[slot].is_parameter = true;
        selector->machine->places.items[slot].from_frame_address = arrival->integer;
        if (function->loops)
            arrival->is_unchanging = selector->entry->high_arrivals[index].is_unchanging = false;
        else
            ir_delete(function, value);
    }
}

static bool makes_tail_call(const Selector *selector) {
    FOR_EACH_BLOCK (block, selector->ir)
        if (is_tail_call(selector, ir_terminator(selector->ir, block)->previous))
            return true;
    return false;
}

// Unless a call that becomes a jump overwrites them, they need no second place to be spilled to.
void leave_parameters_in_place(Selector *selector) {
    const IrFunction *function = selector->ir;
    bool are_kept = !makes_tail_call(selector);
    for (size_t i = 0; are_kept && i < function->parameters.count; i++) {
        Operand *low = &selector->entry->arrivals[i], *high = &selector->entry->high_arrivals[i];
        low->is_unchanging = low->kind == OPERAND_MEMORY;
        high->is_unchanging = high->kind == OPERAND_MEMORY;
    }
    if (!function->has_stack_guard)
        move_slots_to_arguments(selector);
}

// ---- Atomic operations on 64 bits

static void load_pair(Selector *selector, Register low, Register high, Operand from) {
    emit_move(selector, in_whole(low), displaced(from, 0, 4));
    emit_move(selector, in_whole(high), displaced(from, 4, 4));
}

// cmpxchg8b compares %edx:%eax with the memory. If they are equal it stores %ecx:%ebx there, and if
// not it loads the memory into the first pair. Every other operation is built from it.
static void swap_pair(Selector *selector, const Instruction *instruction, Operand memory) {
    const RegisterSet old = REGISTER_BIT(RAX) | REGISTER_BIT(RDX);
    const RegisterSet fresh = REGISTER_BIT(RBX) | REGISTER_BIT(RCX);
    MachineInstruction *swap;
    if (instruction->opcode == IR_FETCH_ADD) {
        Operand term = at_slot(ir_new_slot(selector->ir, EIGHTBYTE, 4), EIGHTBYTE);
        store_from_slot(selector, term, stored_value_of(instruction));
        load_pair(selector, RAX, RDX, memory);
        load_pair(selector, RBX, RCX, term);
        swap = emit2(selector, X86_UPDATE_PAIR, memory, term);
        swap->writes = fresh;
    } else if (instruction->opcode == IR_COMPARE_EXCHANGE) {
        load_pair(selector, RBX, RCX, use_memory(selector, desired_value_of(instruction)));
        load_pair(selector, RAX, RDX, use_memory(selector, expected_value_of(instruction)));
        swap = emit1(selector, X86_LOCK_CMPXCHG8B, memory);
    } else if (instruction->opcode == IR_LOAD) { // a guess that is right stores the same again
        load_pair(selector, RBX, RCX, memory);
        emit_move(selector, in_whole(RAX), in_whole(RBX));
        emit_move(selector, in_whole(RDX), in_whole(RCX));
        swap = emit1(selector, X86_LOCK_CMPXCHG8B, memory);
    } else {
        load_pair(selector, RBX, RCX, use_memory(selector, stored_value_of(instruction)));
        load_pair(selector, RAX, RDX, memory);
        swap = emit1(selector, X86_UPDATE_PAIR, memory);
    }
    swap->reads = old | fresh;
    swap->writes |= old;
}

void select_pair_atomic(Selector *selector, const Instruction *instruction) {
    Value value = selector->root;
    Operand memory =
        at_register(use_register(selector, address_of(instruction)).name[0], 0, EIGHTBYTE);
    if (!may_use(selector, FEATURE_CX8))
        refuse_on_i386(selector, "an atomic operation on 64 bits without -march=i586 or later");
    // The x87 unit loads 8 bytes at once too, and can do so from memory that must not be written.
    if (instruction->opcode == IR_LOAD && may_use(selector, FEATURE_X87)) {
        emit1(selector, X86_FILD, memory);
        emit1(selector, X86_FISTP, home_slot(selector, value));
        return;
    }
    swap_pair(selector, instruction, memory);
    if (is_needed(selector, value)) {
        emit_move(selector, displaced(home_slot(selector, value), 0, 4), in_whole(RAX));
        emit_move(selector, displaced(home_slot(selector, value), 4, 4), in_whole(RDX));
    }
}

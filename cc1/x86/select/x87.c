// long double, on the x87 unit. Each value has a slot of its own: an operation pushes its operands
// on the x87 stack and pops its result, so the stack is empty in between and needs no allocator.
//
// On i386 more types live in slots: every floating one if there is no SSE2, and the few I64s that
// cc1/opt/legalize/pairs.c leaves whole. All of its floating arithmetic comes here, so there a
// long double that only the next operation wants stays on the stack: a * b + c is pushed, pushed,
// multiplied, pushed and added, as on a pocket calculator.
#include "cc1/machine/constants.h"
#include "cc1/x86/select/selector.h"

enum { X87_SIZE = 16, ROUND_TOWARD_ZERO = 0xc00 };

// Each level may hold one of the stack's eight places. The last takes two, and a user one more.
enum { DEEPEST_EXPRESSION = 5 };

static Operand new_temporary(Selector *selector, unsigned size) {
    return at_slot(ir_new_slot(selector->ir, size, size), size);
}

Operand home_slot(Selector *selector, Value value) {
    ValueState *state = &selector->values[value];
    unsigned size = ir_size(type_of(selector, value));
    if (!state->home)
        state->home = new_temporary(selector, size).slot;
    state->is_in_slot = true;
    return at_slot(state->home, size);
}

Operand use_memory(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    unsigned size = ir_size(instruction->type);
    if (!lives_in_slot(selector, instruction->type)) {
        Operand source = use_register_or_memory(selector, value);
        if (source.kind != OPERAND_REGISTER)
            return source;
        Operand temporary = new_temporary(selector, source.size);
        emit_move(selector, temporary, source);
        return temporary;
    }
    if (instruction->opcode == IR_UNDEFINED)
        return at_symbol(ANCHOR_SYMBOL, pooled_constant((IrWide){0}, size), size);
    if (instruction->opcode == IR_CONSTANT)
        return pooled(instruction);
    if (instruction->opcode == IR_PARAMETER && arrival_of(selector, instruction)->is_unchanging)
        return *arrival_of(selector, instruction);
    return is_foldable_load(selector, value) ? use_address(selector, address_of(instruction), size)
                                             : home_slot(selector, value);
}

// ---- Computing

static X86Opcode x87_opcode(Opcode opcode) {
    switch (opcode) {
    case IR_ADD: return X86_FADDP;
    case IR_SUBTRACT: return X86_FSUBP;
    case IR_MULTIPLY: return X86_FMULP;
    case IR_DIVIDE: return X86_FDIVP;
    case IR_NEGATE: return X86_FCHS;
    case IR_ABSOLUTE: return X86_FABS;
    case IR_SQUARE_ROOT: return X86_FSQRT;
    default: return X86_LAST_SHARED;
    }
}

static bool is_conversion(Opcode opcode) {
    return opcode == IR_FLOAT_TO_FLOAT || opcode == IR_INTEGER_TO_FLOAT;
}

// Whether it can be computed by its one user, with no change of the rounding mode in between.
static bool can_stay_on_stack(const Selector *selector, Value value) {
    Opcode opcode = definition(selector, value)->opcode;
    return is_i386() && (is_conversion(opcode) || x87_opcode(opcode) != X86_LAST_SHARED) &&
           is_private(selector, value, opcode) && !is_needed(selector, value) &&
           selector->values[value].epoch == selector->values[selector->root].epoch;
}

static void push_operand(Selector *selector, Value value, int depth);

// The result has all the unit's precision, whatever its type: only a store rounds it.
static void push_result(Selector *selector, Value value, int depth) {
    const Instruction *instruction = definition(selector, value);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        push_operand(selector, ir_operands(instruction)[i],
                     depth + (instruction->operand_count > 1));
    if (x87_opcode(instruction->opcode) != X86_LAST_SHARED)
        emit0(selector, x87_opcode(instruction->opcode));
}

static void push_operand(Selector *selector, Value value, int depth) {
    const Instruction *instruction = definition(selector, value);
    if (instruction->type == IR_F80 && can_stay_on_stack(selector, value) &&
        (depth < DEEPEST_EXPRESSION || is_conversion(instruction->opcode)))
        push_result(selector, value, depth);
    else
        emit1(selector, ir_is_integer(instruction->type) ? X86_FILD : X86_FLD,
              use_memory(selector, value));
}

void x87_push(Selector *selector, Value value) {
    push_operand(selector, value, 0);
}

void x87_compare(Selector *selector, Value left, Value right, bool is_quiet) {
    x87_push(selector, right);
    x87_push(selector, left);
    if (!is_i386() || may_use(selector, FEATURE_CMOV)) {
        emit0(selector, is_quiet ? X86_FUCOMIP : X86_FCOMIP);
        x87_pop(selector, 0);
        return;
    }
    // An older unit answers in its own status word, whose bits lie as the flags do.
    emit0(selector, is_quiet ? X86_FUCOMPP : X86_FCOMPP);
    emit1(selector, X86_FNSTSW, in_register(RAX, 2));
    emit0(selector, X86_SAHF)->reads = REGISTER_BIT(RAX);
}

// fistp rounds as the control word says, and C wants the fraction dropped.
static void pop_truncated(Selector *selector, Operand to) {
    Operand usual = new_temporary(selector, 2), truncating = new_temporary(selector, 2);
    emit1(selector, X86_FNSTCW, usual);
    emit1(selector, X86_FNSTCW, truncating);
    emit2(selector, X86_OR, truncating, immediate(ROUND_TOWARD_ZERO));
    emit1(selector, X86_FLDCW, truncating);
    emit1(selector, X86_FISTP, to);
    emit1(selector, X86_FLDCW, usual);
}

void x87_pop(Selector *selector, Value result) {
    if (!result || !is_needed(selector, result)) {
        emit0(selector, X86_FPOP);
        return;
    }
    IrType type = type_of(selector, result);
    bool stays = lives_in_slot(selector, type);
    Operand place = stays ? home_slot(selector, result) : new_temporary(selector, ir_size(type));
    if (ir_is_integer(type))
        pop_truncated(selector, place);
    else
        emit1(selector, X86_FSTP, place);
    if (!stays)
        emit_move(selector, result_register(selector, result), place);
}

// ---- Copying

// A double goes through the unit as an integer, which changes no bit of a NaN. Two moves of 4 bytes
// would stall the load of 8 that comes next.
static void copy_value(Selector *selector, Operand to, Operand from, IrType type) {
    if (type != IR_F80 && type != IR_F64) {
        copy_memory(selector, to, from, ir_size(type));
        return;
    }
    emit1(selector, type == IR_F80 ? X86_FLD : X86_FILD, from);
    emit1(selector, type == IR_F80 ? X86_FSTP : X86_FISTP, to);
}

void fill_home_slot(Selector *selector, Value value, Operand from) {
    if (type_of(selector, value) == IR_F80 && !is_needed(selector, value)) {
        emit1(selector, X86_FLD, from);
        x87_pop(selector, 0);
        return;
    }
    copy_value(selector, home_slot(selector, value), from, type_of(selector, value));
}

void store_from_slot(Selector *selector, Operand to, Value value) {
    const Instruction *instruction = definition(selector, value);
    if (can_stay_on_stack(selector, value)) {
        push_result(selector, value, 0);
        emit1(selector, X86_FSTP, to);
    } else if (instruction->type == IR_F64 && is_conversion(instruction->opcode)) {
        x87_push(selector, value); // it is no signalling NaN, and this is quicker than a copy
        emit1(selector, X86_FSTP, to);
    } else if (instruction->opcode == IR_CONSTANT && instruction->type == IR_F32) {
        emit_move(selector, to, immediate(ir_wrap(IR_I32, instruction->integer)));
    } else {
        copy_value(selector, to, use_memory(selector, value), instruction->type);
    }
}

// Of a binary128, to change its sign.
static void combine_words(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    Operand left = use_memory(selector, left_of(instruction));
    Operand right = use_memory(selector, right_of(instruction));
    X86Opcode opcode = instruction->opcode == IR_AND  ? X86_AND
                       : instruction->opcode == IR_OR ? X86_OR
                                                      : X86_XOR;
    for (unsigned done = 0; done < left.size; done += word_size()) {
        Operand word = new_word(selector);
        emit_move(selector, word, displaced(left, done, word.size));
        emit2(selector, opcode, word, displaced(right, done, word.size));
        emit_move(selector, displaced(home_slot(selector, value), done, word.size), word);
    }
}

void select_x87(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    Opcode opcode = instruction->opcode;
    Value first = operand_of(instruction);
    if (ir_has(instruction, OP_BITWISE)) {
        combine_words(selector, value);
    } else if (opcode == IR_COPY || opcode == IR_REINTERPRET) {
        if (!lives_in_slot(selector, instruction->type))
            emit_move(selector, result_register(selector, value), use_memory(selector, first));
        else if (lives_in_slot(selector, type_of(selector, first)))
            store_from_slot(selector, home_slot(selector, value), first);
        else
            emit_move(selector, home_slot(selector, value), use_register(selector, first));
    } else if (is_conversion(opcode) || opcode == IR_FLOAT_TO_INTEGER ||
               x87_opcode(opcode) != X86_LAST_SHARED) {
        push_result(selector, value, 0);
        x87_pop(selector, value);
    } else {
        refuse_on_i386(selector, "this floating operation, without -msse2,");
    }
}

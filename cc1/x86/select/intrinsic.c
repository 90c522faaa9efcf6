// An IR_INTRINSIC is one instruction, whose form says where each operand must be: see
// cc1/ir/x86/form.h. There is no row for it in instructions.def. It is an X86_INTRINSIC, whose
// operands get their roles here, and whose Spelling tells the printer the rest.
#include "cc1/ir/report.h"
#include "cc1/ir/x86/form.h"
#include "cc1/x86/select/selector.h"
#include "cc1/x86/spelling.h"

typedef struct Selection {
    Selector *selector;
    Value value;
    Value inputs[MOST_FORM_OPERANDS];
    const char *letters, *further; // the last two fields of the form
    char result;
    bool is_vex;

    Spelling *spelling;
    Operand operands[MOST_FORM_OPERANDS];
    unsigned count;
    Operand mask;
    unsigned slot_index; // of the operand that a spill slot may stand for, or 0
    RegisterSet reads, writes;
} Selection;

static void add(Selection *work, Operand operand, Role role) {
    operand.role = role;
    work->operands[work->count++] = operand;
}

static COLD void refuse(const Selection *work, const char *what, const char *wanted) {
    if (!ir_has_errors())
        report_in_function(SEVERITY_ERROR, work->selector->ir, work->selector->position,
                           "the %s of this intrinsic ('%.*s') must be %s", what,
                           TEXT_ARGUMENTS(work->spelling->mnemonic), wanted);
}

static int64_t constant_of(const Selection *work, Value value, const char *what) {
    int64_t integer = 1;
    if (!ir_is_constant(work->selector->ir, value, &integer))
        refuse(work, what, "a constant");
    return integer;
}

// ---- Masks. To the IR they are integers, and their homes are general registers.

static Operand new_mask_register(Selector *selector, IrType type) {
    unsigned size = MAX(ir_size(type), 2);
    return in_register(machine_new_register(selector->machine, WRITE_MASKS, size), size);
}

static bool is_made_in_mask_register(const Instruction *instruction) {
    return ir_has(instruction, OP_HAS_FORM) && strchr(instruction->form, '|')[1] == FORM_MASK;
}

// One that an instruction makes has a second home, where it was made.
static Operand second_home(Selector *selector, Value value) {
    ValueState *state = &selector->values[value];
    IrType type = type_of(selector, value);
    if (!state->second_home)
        state->second_home = new_mask_register(selector, type).name[0];
    if (definition(selector, value)->block != selector->ir_block)
        selector->machine->registers.items[state->second_home].spans_blocks = true;
    return in_register(state->second_home, MAX(ir_size(type), 2));
}

static Operand copy_to_mask_register(Selector *selector, Value value) {
    Operand mask = new_mask_register(selector, type_of(selector, value));
    emit_move(selector, mask, use_register(selector, value));
    return mask;
}

static Operand use_mask(Selector *selector, Value value) {
    if (!is_made_in_mask_register(definition(selector, value)))
        return copy_to_mask_register(selector, value);
    result_register(selector, value); // makes it needed
    selector->values[value].uses--;
    return second_home(selector, value);
}

// ---- Operands

static Register fixed_register(char letter) {
    switch (letter) {
    case FORM_RAX: return RAX;
    case FORM_RBX: return RBX;
    case FORM_RCX: return RCX;
    case FORM_RDX: return RDX;
    case FORM_RDI: return RDI;
    default: return NO_REGISTER;
    }
}

static void add_immediate(Selection *work, Value value) {
    int64_t integer = constant_of(work, value, "immediate operand");
    if (integer < INT8_MIN || integer > UINT8_MAX)
        refuse(work, "immediate operand", "from 0 to 255");
    add(work, immediate((uint8_t)integer), READ);
}

// Any count that is too large has the same effect.
static void add_count(Selection *work, Value value) {
    int64_t integer;
    if (ir_is_constant(work->selector->ir, value, &integer)) {
        add(work, immediate(MIN((uint32_t)integer, UINT8_MAX)), READ);
        return;
    }
    Operand count = new_register(work->selector, IR_V128);
    emit2(work->selector, X86_MOVD, count, use_register(work->selector, value));
    add(work, count, READ);
}

static void add_scale(Selection *work, Value value) {
    int64_t scale = constant_of(work, value, "scale");
    if (scale < 1 || scale > 8 || !is_power_of_two(scale))
        refuse(work, "scale", "1, 2, 4 or 8");
    add(work, immediate(scale), READ);
}

static void set_rounding(Selection *work, Value value, bool has_direction) {
    enum { CURRENT_DIRECTION = 4, NO_EXCEPTIONS = 8 };
    static const char *const directions[] = {"{rn-sae}", "{rd-sae}", "{ru-sae}", "{rz-sae}"};
    int64_t mode = constant_of(work, value, "rounding mode");
    if (has_direction && mode >= NO_EXCEPTIONS && mode < NO_EXCEPTIONS + CURRENT_DIRECTION)
        work->spelling->rounding = directions[mode - NO_EXCEPTIONS];
    else if (!has_direction && (mode & ~CURRENT_DIRECTION) == NO_EXCEPTIONS)
        work->spelling->rounding = "{sae}";
    else if (mode != CURRENT_DIRECTION)
        refuse(work, "rounding mode",
               has_direction ? "_MM_FROUND_CUR_DIRECTION, or a direction with _MM_FROUND_NO_EXC"
                             : "_MM_FROUND_CUR_DIRECTION or _MM_FROUND_NO_EXC");
}

static void add_spent(Selection *work, Value value) {
    Operand copy = new_register(work->selector, type_of(work->selector, value));
    move_value(work->selector, copy, value);
    add(work, copy, UPDATE | EARLY);
}

static bool is_tied(const Selection *work, char letter) {
    return letter == FORM_TIED || letter == FORM_FUSED ||
           (!work->is_vex && (letter == FORM_TIED_IN_SSE || letter == FORM_COMMUTING));
}

static void add_operand(Selection *work, char letter, Value value) {
    Selector *selector = work->selector;
    switch (letter) {
    case FORM_REGISTER_OR_MEMORY:
        work->slot_index = work->count;
        // One that has no VEX form, as SHA's have not, wants aligned memory even beside AVX.
        add(work,
            !work->is_vex && may_use_avx(selector) && ir_is_vector(type_of(selector, value))
                ? use_register(selector, value)
                : use_register_or_memory(selector, value),
            READ);
        break;
    case FORM_MASK: add(work, use_mask(selector, value), READ); break;
    case FORM_MERGING_MASK:
    case FORM_ZEROING_MASK:
        work->spelling->zeroes = letter == FORM_ZEROING_MASK;
        work->mask = use_mask(selector, value);
        work->mask.role = READ;
        break;
    case FORM_SPENT_MASK:
        work->mask = copy_to_mask_register(selector, value);
        work->mask.role = UPDATE;
        break;
    case FORM_SPENT: add_spent(work, value); break;
    case FORM_ADDRESS: add(work, use_address(selector, value, 0), READ); break;
    case FORM_BASE:
        work->spelling->indexed_at = (int8_t)work->count;
        add(work, use_register(selector, value), READ);
        break;
    case FORM_SCALE: add_scale(work, value); break;
    case FORM_IMMEDIATE: add_immediate(work, value); break;
    case FORM_COUNT: add_count(work, value); break;
    case FORM_ROUNDING:
    case FORM_EXCEPTION_CONTROL: set_rounding(work, value, letter == FORM_ROUNDING); break;
    case FORM_XMM0:
        add(work, work->is_vex ? use_register(selector, value) : in_register(XMM0, SSE_SIZE), READ);
        break;
    default:
        if (!is_tied(work, letter) && !fixed_register(letter))
            add(work, use_register(selector, value), READ);
    }
}

// These come last, so that nothing else needs their registers in between.
static void load_fixed_registers(Selection *work) {
    for (unsigned i = 0; work->letters[i] != '|'; i++) {
        bool is_in_xmm0 = work->letters[i] == FORM_XMM0 && !work->is_vex;
        Register reg = is_in_xmm0 ? XMM0 : fixed_register(work->letters[i]);
        if (!reg)
            continue;
        IrType type = type_of(work->selector, work->inputs[i]);
        move_value(work->selector, in_register(reg, ir_size(type)), work->inputs[i]);
        work->reads |= REGISTER_BIT(reg);
    }
}

// ---- Results

static bool gives_only_flag(const Selection *work) {
    return *work->further &&
           (work->result == FORM_NO_RESULT ||
            definition(work->selector, work->value)->opcode != IR_INTRINSIC_EFFECT);
}

static void add_destination(Selection *work) {
    Selector *selector = work->selector;
    if (work->result == FORM_MASK)
        add(work, second_home(selector, work->value), WRITE);
    if (work->result != FORM_REGISTER)
        return;
    for (unsigned i = 0; work->letters[i] != '|'; i++) {
        if (is_tied(work, work->letters[i])) {
            bool is_gather = work->letters[i + 1] == FORM_BASE;
            add(work, start_from(selector, work->value, work->inputs[i]),
                is_gather ? UPDATE | EARLY : UPDATE);
            return;
        }
    }
    add(work, result_register(selector, work->value), WRITE);
}

static RegisterSet fixed_results(const Selection *work) {
    RegisterSet further = string_equal(work->further, "rcx") ? REGISTER_BIT(RCX) : 0;
    switch (work->result) {
    case FORM_XMM0: return REGISTER_BIT(XMM0);
    case FORM_PAIR_RESULT: return REGISTER_BIT(RAX) | REGISTER_BIT(RDX) | further;
    case FORM_ALL_VECTORS: return SSE_REGISTERS;
    default: return REGISTER_BIT(fixed_register(work->result));
    }
}

static void fetch_further_result(const Selection *work, Value value) {
    static const char names[][3] = {
#define CC(id, name, opposite) name,
#include "cc1/x86/conditions.def"
#undef CC
    };
    Operand result = result_register(work->selector, value);
    for (size_t code = 0; code < COUNT_OF(names); code++) {
        if (string_equal(work->further, names[code])) {
            emit1(work->selector, X86_SET, resized(result, 1))->condition = code;
            emit2(work->selector, X86_MOVZX, result, resized(result, 1));
            return;
        }
    }
    emit_move(work->selector, result, in_register(RCX, result.size));
}

static void fetch_results(const Selection *work) {
    Selector *selector = work->selector;
    Value further = gives_only_flag(work) ? work->value : needed_result(selector, work->value, 1);
    if (further)
        fetch_further_result(work, further);
    if (further == work->value || !is_needed(selector, work->value))
        return;
    if (work->result == FORM_PAIR_RESULT && is_i386()) {
        Operand home = home_slot(selector, work->value);
        emit_move(selector, displaced(home, 0, 4), in_whole(RAX));
        emit_move(selector, displaced(home, 4, 4), in_whole(RDX));
        return;
    }
    Operand result = result_register(selector, work->value);
    if (work->result == FORM_PAIR_RESULT) {
        Operand high = new_register(selector, IR_I64);
        emit_move(selector, result, in_register(RAX, result.size));
        emit_move(selector, high, in_register(RDX, high.size));
        emit2(selector, X86_SHL, high, immediate(32));
        emit2(selector, X86_OR, result, high);
    } else if (work->result == FORM_MASK && selector->values[work->value].uses) {
        emit_move(selector, result, work->operands[0]);
    } else if (work->writes) {
        emit_move(selector, result, in_register(first_register(work->writes), result.size));
    }
}

// ---- The whole

// a * b + c can overwrite a, as "132" does, or c, as "231" does. A sum in a loop wants the second.
static void choose_fused_order(Selection *work) {
    Value *inputs = work->inputs, sum = inputs[1];
    Spelling *spelling = work->spelling;
    order_sse_operands(work->selector, &inputs[0], &inputs[2]);
    inputs[1] = inputs[0];
    inputs[0] = sum;
    order_operands(work->selector, &inputs[0], &inputs[1]);
    if (inputs[0] != sum)
        return;
    char *mnemonic = arena_copy(work->selector->machine->arena, spelling->mnemonic.bytes,
                                spelling->mnemonic.length);
    char *digits = mnemonic + spelling->mnemonic.length - strlen("132ps");
    digits[0] = '2';
    digits[2] = '1';
    spelling->mnemonic.bytes = mnemonic;
}

static void read_form(Selection *work, const char *form) {
    Selector *selector = work->selector;
    bool has_twin = starts_with(form, FORM_TWIN);
    form += has_twin ? strlen(FORM_TWIN) : 0;
    Text mnemonic = {form, strcspn(form, "|")};
    work->result = form[mnemonic.length + 1];
    work->letters = form + mnemonic.length + strlen("|r|");
    work->further = strchr(work->letters, '|') + 1;
    work->is_vex = has_twin ? settings_have(selector->ir->settings, FEATURE_AVX) : *form == 'v';
    work->spelling = ARENA_NEW(selector->machine->arena, Spelling);
    *work->spelling = (Spelling){mnemonic, .adds_v = has_twin && work->is_vex, .indexed_at = -1};
    // One that pushes would spoil what a function without calls keeps below the stack pointer.
    selector->machine->makes_calls |= starts_with(form, "push");
}

static bool needs_missing_register(const Selection *work) {
    const Instruction *intrinsic = definition(work->selector, work->value);
    for (unsigned i = 0; i < intrinsic->operand_count; i++)
        if (lives_in_slot(work->selector, type_of(work->selector, work->inputs[i])))
            return true;
    return lives_in_slot(work->selector, intrinsic->type) && work->result != FORM_PAIR_RESULT;
}

void select_intrinsic(Selector *selector, Value value) {
    static const MachineOpcode opcodes[] = {X86_INTRINSIC, X86_INTRINSIC_UNARY,
                                            X86_INTRINSIC_BINARY};
    const Instruction *intrinsic = definition(selector, value);
    Selection work = {.selector = selector, .value = value};
    memcpy(work.inputs, ir_operands(intrinsic), intrinsic->operand_count * sizeof(Value));
    read_form(&work, intrinsic->form);
    if (is_i386() && needs_missing_register(&work)) {
        refuse_on_i386(selector, "an intrinsic on 64-bit integers, or on floats without -msse2,");
        return;
    }
    if (*work.letters == FORM_FUSED)
        choose_fused_order(&work);
    else if (*work.letters == FORM_COMMUTING)
        order_sse_operands(selector, &work.inputs[0], &work.inputs[1]);
    add_destination(&work);
    for (unsigned i = 0; i < intrinsic->operand_count; i++)
        add_operand(&work, work.letters[i], work.inputs[i]);
    work.spelling->is_masked = work.mask.role;
    if (work.mask.role)
        add(&work, work.mask, work.mask.role);
    load_fixed_registers(&work);

    MachineInstruction *instruction =
        machine_allocate(selector->machine, opcodes[work.slot_index], work.count);
    memcpy(instruction->operands, work.operands, work.count * sizeof(Operand));
    instruction->spelling = work.spelling;
    instruction->reads = work.reads;
    instruction->writes = work.writes = fixed_results(&work);
    emit_instruction(selector, instruction);
    fetch_results(&work);
}

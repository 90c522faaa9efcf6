// How a debugger is to find a term's value: in the place that holds it, or else by working it out
// from what is held, in the little stack language of DWARF. For `twice = multiply(%3, 2)`, with %3
// in register 0, that is
//
//     DW_OP_bregx 0 0, DW_OP_consts 2, DW_OP_mul
//
// The stack holds words. As in a register, only the low bytes of a narrower value mean anything, so
// it is extended for the operations that would see the others.
#include "cc1/debug/tracking/tracking.h"
#include "cc1/ir/fold.h"

#include <dwarf.h>

enum { LONGEST_RECIPE = 80, MOST_TERMS = 24 };

typedef struct Cook {
    Tracker *tracker;
    const Holdings *holdings;
    RegisterSet registers;
    uint8_t memory;
    unsigned term_count;
    uint32_t length; // may be more than there is room for
    Operation operations[LONGEST_RECIPE];
} Cook;

typedef enum Extension { AS_IT_IS, WITH_SIGN, WITH_ZEROS } Extension;

// The operations that DWARF has too.
static const struct {
    uint8_t code, extension;
} simple_operations[IR_OPCODE_COUNT] = {
    [IR_ADD] = {DW_OP_plus, AS_IT_IS},
    [IR_SUBTRACT] = {DW_OP_minus, AS_IT_IS},
    [IR_MULTIPLY] = {DW_OP_mul, AS_IT_IS},
    [IR_DIVIDE] = {DW_OP_div, WITH_SIGN},
    [IR_REMAINDER_UNSIGNED] = {DW_OP_mod, WITH_ZEROS},
    [IR_AND] = {DW_OP_and, AS_IT_IS},
    [IR_OR] = {DW_OP_or, AS_IT_IS},
    [IR_XOR] = {DW_OP_xor, AS_IT_IS},
    [IR_SHIFT_LEFT] = {DW_OP_shl, AS_IT_IS},
    [IR_SHIFT_RIGHT] = {DW_OP_shra, WITH_SIGN},
    [IR_SHIFT_RIGHT_UNSIGNED] = {DW_OP_shr, WITH_ZEROS},
    [IR_NEGATE] = {DW_OP_neg, AS_IT_IS},
    [IR_NOT] = {DW_OP_not, AS_IT_IS},
};

static const uint8_t comparisons[IR_CONDITION_COUNT] = {
    [IF_EQUAL] = DW_OP_eq,       [IF_NOT_EQUAL] = DW_OP_ne,  [IF_LESS] = DW_OP_lt,
    [IF_BELOW] = DW_OP_lt,       [IF_GREATER] = DW_OP_gt,    [IF_GREATER_EQUAL] = DW_OP_ge,
    [IF_ABOVE] = DW_OP_gt,       [IF_LESS_EQUAL] = DW_OP_le, [IF_ABOVE_EQUAL] = DW_OP_ge,
    [IF_BELOW_EQUAL] = DW_OP_le,
};

static void add_operation(Cook *cook, Operation operation) {
    if (cook->length < LONGEST_RECIPE)
        cook->operations[cook->length] = operation;
    cook->length++;
}

static void add_codes(Cook *cook, const uint8_t *codes) {
    for (; *codes; codes++)
        add_operation(cook, (Operation){.code = *codes});
}

#define ADD(cook, ...) add_codes(cook, (const uint8_t[]){__VA_ARGS__, 0})

static void add_number(Cook *cook, int64_t number) {
    add_operation(cook, (Operation){DW_OP_consts, .number = number});
}

static void add_with_number(Cook *cook, uint8_t code, int64_t number) {
    add_number(cook, number);
    ADD(cook, code);
}

static void extend(Cook *cook, unsigned size, Extension extension) {
    unsigned spare_bits = 8 * (word_size() - size);
    if (spare_bits && extension == WITH_ZEROS) {
        add_with_number(cook, DW_OP_and, ((int64_t)1 << 8 * size) - 1);
    } else if (spare_bits && extension == WITH_SIGN) {
        add_with_number(cook, DW_OP_shl, spare_bits);
        add_with_number(cook, DW_OP_shra, spare_bits);
    }
}

// ---- What is at hand

static Holder find_holder(const Cook *cook, TermId term, unsigned size) {
    for (uint32_t i = 0; i < cook->holdings->count; i++)
        if (cook->holdings->items[i].term == term && cook->holdings->items[i].size >= size)
            return cook->holdings->items[i].place;
    return 0;
}

static const Operand *arrival_of(const Cook *cook, TermId id) {
    const Term *term = term_at(cook->tracker->function, id);
    return term->opcode == IR_PARAMETER ? &cook->tracker->machine->arrivals[term->integer] : NULL;
}

static bool add_value(Cook *cook, TermId id, unsigned size);

static void add_loaded_address(Cook *cook, Term load) {
    IrFunction *function = cook->tracker->function;
    uint32_t length = cook->length;
    TermId address = load.kind == TERM_VALUE
                         ? ir_term_of(function, address_of(ir_at(function, load.value)))
                         : load.operands[0];
    cook->memory |= OTHER_MEMORY;
    if (!add_value(cook, address, word_size()))
        cook->length = length;
}

// The register that holds the term; or else 0, having added the address of any memory that does.
static Register add_place(Cook *cook, TermId id, unsigned size) {
    IrFunction *function = cook->tracker->function;
    Term term = *term_at(function, id);
    if (ir_opcode_properties[term.opcode] & OP_FLOATING)
        return 0;
    Holder place = find_holder(cook, computed_form(cook->tracker, id, size), size);
    const Operand *arrival = arrival_of(cook, id);
    if (place && place < FIRST_VIRTUAL)
        return place;
    if (arrival && arrival->anchor == ANCHOR_INCOMING) {
        add_operation(cook, (Operation){DW_OP_fbreg, .number = arrival->integer});
    } else if (place == IN_MEMORY) {
        add_loaded_address(cook, term);
    } else if (place) {
        add_operation(cook, (Operation){DW_OP_fbreg, .slot = place - FIRST_VIRTUAL});
        cook->memory |= SPILL_SLOTS;
    }
    return 0;
}

static bool is_integer_register(Register reg) {
    return target_registers.integer & REGISTER_BIT(reg);
}

// Debug information must not be what keeps a symbol in the program, or asks the linker for it.
static bool is_in_program(const IrSymbol *symbol) {
    return symbol->mentions && !symbol->is_thread_local && !symbol->alias_of &&
           (symbol->data || (symbol->function && !symbol->function->is_inline_only));
}

static bool add_fixed_value(Cook *cook, const Term *term) {
    if (term->opcode == IR_CONSTANT) {
        add_number(cook, term->integer);
        return true;
    }
    if (term->opcode == IR_SYMBOL) {
        add_operation(cook, (Operation){DW_OP_addr, .symbol = term->symbol});
        return is_in_program(term->symbol);
    }
    const Slot *slot = &cook->tracker->function->slots.items[term->slot];
    add_operation(cook, (Operation){DW_OP_fbreg, .slot = term->slot});
    return !slot->is_dead && !slot->is_stale;
}

// ---- Working it out

static IrType operand_type(const Cook *cook, const Term *term, unsigned index) {
    return term_at(cook->tracker->function, term->operands[index])->type;
}

static bool add_operand(Cook *cook, const Term *term, unsigned index, Extension extension) {
    IrType type = operand_type(cook, term, index);
    const Term *operand = term_at(cook->tracker->function, term->operands[index]);
    if (!ir_is_integer(type))
        return false;
    if (operand->opcode == IR_CONSTANT && index && is_shift_or_rotation(term->opcode)) {
        add_number(cook, operand->integer & (8 * ir_size(term->type) - 1));
        return true;
    }
    if (operand->opcode == IR_CONSTANT) {
        add_number(cook, extension == WITH_ZEROS ? (int64_t)ir_unsigned(type, operand->integer)
                                                 : operand->integer);
        return true;
    }
    if (!add_value(cook, term->operands[index], ir_size(type)))
        return false;
    extend(cook, ir_size(type), extension);
    return true;
}

static bool add_operands(Cook *cook, const Term *term, Extension extension) {
    bool is_shift = is_shift_or_rotation(term->opcode);
    for (unsigned i = 0; i < term->operand_count; i++)
        if (!add_operand(cook, term, i, is_shift && i ? AS_IT_IS : extension))
            return false;
    if (is_shift && term_at(cook->tracker->function, term->operands[1])->opcode != IR_CONSTANT)
        add_with_number(cook, DW_OP_and, 8 * ir_size(term->type) - 1);
    return true;
}

// DWARF compares signed words. Whole words are put in unsigned order by changing their top bits.
static bool add_comparison(Cook *cook, const Term *term) {
    bool is_signed = is_signed_order(term->condition);
    for (unsigned i = 0; i < 2; i++) {
        if (!add_operand(cook, term, i, is_signed ? WITH_SIGN : WITH_ZEROS))
            return false;
        if (!is_signed && ir_size(operand_type(cook, term, i)) == word_size())
            add_with_number(cook, DW_OP_xor, (int64_t)((uint64_t)1 << (8 * word_size() - 1)));
    }
    ADD(cook, comparisons[term->condition]);
    return true;
}

static bool add_rotation(Cook *cook, const Term *term) {
    bool goes_left = term->opcode == IR_ROTATE_LEFT;
    if (!add_operands(cook, term, WITH_ZEROS))
        return false;
    ADD(cook, DW_OP_over, DW_OP_over, goes_left ? DW_OP_shl : DW_OP_shr, DW_OP_rot, DW_OP_neg);
    add_with_number(cook, DW_OP_and, 8 * ir_size(term->type) - 1);
    ADD(cook, goes_left ? DW_OP_shr : DW_OP_shl, DW_OP_or);
    return true;
}

// The stack holds the bytes that are left, and above them those that have been taken.
static bool add_byte_swap(Cook *cook, const Term *term) {
    if (!add_operand(cook, term, 0, AS_IT_IS))
        return false;
    ADD(cook, DW_OP_lit0);
    for (unsigned i = 0; i < ir_size(term->type); i++) {
        ADD(cook, DW_OP_lit8, DW_OP_shl, DW_OP_over);
        add_with_number(cook, DW_OP_shr, 8 * i);
        add_with_number(cook, DW_OP_and, UINT8_MAX);
        ADD(cook, DW_OP_or);
    }
    ADD(cook, DW_OP_swap, DW_OP_drop);
    return true;
}

// if_false ^ (if_false ^ if_true) & -(condition != 0)
static bool add_choice(Cook *cook, const Term *term) {
    if (!add_operand(cook, term, 2, AS_IT_IS) || !add_operand(cook, term, 1, AS_IT_IS))
        return false;
    ADD(cook, DW_OP_over, DW_OP_xor);
    if (!add_operand(cook, term, 0, WITH_ZEROS))
        return false;
    ADD(cook, DW_OP_lit0, DW_OP_ne, DW_OP_neg, DW_OP_and, DW_OP_xor);
    return true;
}

static bool add_computation(Cook *cook, const Term *term) {
    if (!ir_is_integer(term->type))
        return false;
    bool is_known = false;
    switch (term->opcode) {
    case IR_SIGN_EXTEND: return add_operand(cook, term, 0, WITH_SIGN);
    case IR_ZERO_EXTEND: return add_operand(cook, term, 0, WITH_ZEROS);
    case IR_BYTE_SWAP: return add_byte_swap(cook, term);
    case IR_COMPARE: return add_comparison(cook, term);
    case IR_SELECT: return add_choice(cook, term);
    case IR_ROTATE_LEFT:
    case IR_ROTATE_RIGHT: return add_rotation(cook, term);
    case IR_REMAINDER:
        is_known = add_operands(cook, term, WITH_SIGN);
        ADD(cook, DW_OP_over, DW_OP_over, DW_OP_div, DW_OP_mul, DW_OP_minus);
        return is_known;
    case IR_DIVIDE_UNSIGNED:
        is_known = ir_size(term->type) < word_size() && add_operands(cook, term, WITH_ZEROS);
        ADD(cook, DW_OP_div);
        return is_known;
    default:
        is_known = simple_operations[term->opcode].code &&
                   add_operands(cook, term, simple_operations[term->opcode].extension);
        ADD(cook, simple_operations[term->opcode].code);
        return is_known;
    }
}

static bool add_value(Cook *cook, TermId id, unsigned size) {
    uint32_t length = cook->length;
    if (size > word_size() || ++cook->term_count > MOST_TERMS)
        return false;
    id = low_part(cook->tracker, id, size);
    Register reg = add_place(cook, id, size);
    if (reg) {
        add_operation(cook, (Operation){DW_OP_bregx, .number = register_dwarf_number(reg)});
        cook->registers |= REGISTER_BIT(reg);
        return is_integer_register(reg);
    }
    if (cook->length > length) {
        add_operation(cook, (Operation){DW_OP_deref_size, .number = size});
        return true;
    }
    const Operand *arrival = arrival_of(cook, id);
    if (arrival) {
        add_operation(cook, (Operation){DW_OP_entry_value,
                                        .number = register_dwarf_number(arrival->real[0])});
        return is_integer_register(arrival->real[0]);
    }
    Term term = unfold_term(cook->tracker, id);
    if (term.kind != TERM_OPERATION)
        return false;
    return term.operand_count ? add_computation(cook, &term) : add_fixed_value(cook, &term);
}

// ---- The whole

static void begin_cooking(Cook *cook, Tracker *tracker, const Holdings *holdings) {
    cook->tracker = tracker;
    cook->holdings = holdings;
    cook->registers = cook->term_count = cook->length = cook->memory = 0;
}

static const Recipe *serve(const Cook *cook, bool is_place) {
    size_t size = cook->length * sizeof(Operation);
    if (cook->length > LONGEST_RECIPE)
        return NULL;
    Recipe *recipe = arena_allocate(cook->tracker->arena, sizeof *recipe + size);
    *recipe = (Recipe){cook->registers, cook->memory, is_place, cook->length};
    memcpy(recipe->operations, cook->operations, size);
    return recipe;
}

const Recipe *find_value_recipe(Tracker *tracker, const Holdings *holdings, TermId term,
                                unsigned size) {
    Cook cook;
    begin_cooking(&cook, tracker, holdings);
    return add_value(&cook, term, size) ? serve(&cook, false) : NULL;
}

const Recipe *find_recipe(Tracker *tracker, const Holdings *holdings, TermId term, unsigned size) {
    enum { WIDEST_NAMED_REGISTER = 16 }; // the rest of a wider one has no number in DWARF
    Cook cook;
    begin_cooking(&cook, tracker, holdings);
    Register reg = add_place(&cook, term, size);
    if (reg && size > WIDEST_NAMED_REGISTER)
        return NULL;
    if (reg && !tracker->in_register[reg]) {
        add_operation(&cook, (Operation){DW_OP_regx, .number = register_dwarf_number(reg)});
        cook.registers = REGISTER_BIT(reg);
        tracker->in_register[reg] = serve(&cook, true);
    }
    if (reg)
        return tracker->in_register[reg];
    return cook.length ? serve(&cook, true) : find_value_recipe(tracker, holdings, term, size);
}

bool same_recipe(const Recipe *first, const Recipe *second) {
    return first == second ||
           (first && second && first->length == second->length &&
            first->is_place == second->is_place &&
            !memcmp(first->operations, second->operations, first->length * sizeof(Operation)));
}

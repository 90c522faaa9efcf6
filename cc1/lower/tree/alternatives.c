// In "=r,m"(a) : "m,r"(b), commas part the alternatives, and one is chosen for all the operands.
// cc1/constraints.h knows what each letter means.
#include "cc1/lower/tree/alternatives.h"

#include "cc1/sema/constants/constant.h"

static unsigned alternative_count(const char *constraint) {
    unsigned count = 1;
    for (; *constraint; constraint++)
        count += *constraint == ',';
    return count;
}

Text alternative_of(const char *constraint, unsigned alternative) {
    for (; alternative && strchr(constraint, ','); alternative--)
        constraint = strchr(constraint, ',') + 1;
    return (Text){constraint, strcspn(constraint, ",")};
}

const char *letters_of(Lowering *lower, Text alternative) {
    char *letters = arena_allocate(&lower->function.arena, alternative.length + 1), *end = letters;
    for (size_t i = 0; i < alternative.length; i++)
        if (!strchr("=+&% \t", alternative.bytes[i]))
            *end++ = alternative.bytes[i];
    return letters;
}

const char *flag_condition(const char *constraint) {
    return starts_with(constraint, "=@cc") ? constraint + strlen("=@cc") : NULL;
}

int matched_output(const char *letters) {
    const char *digits = strpbrk(letters, "0123456789");
    return digits ? (int)strtol(digits, NULL, 10) : -1;
}

bool is_allowed_number(const Expr *value, const char *letters, int64_t *number) {
    Constant constant;
    if (!parse_constraint(letters).allows_immediate || !is_scalar(value->type) ||
        is_floating(value->type) || form_of(value->type) != FORM_SCALAR ||
        !evaluate_constant(value, &constant) || constant.kind != CONSTANT_NUMBER)
        return false;
    *number = ir_wrap(ir_type_for(value->type), constant.value.low);
    return constraint_allows_integer(letters, *number);
}

static bool is_constant_address(const Expr *value) {
    Constant constant;
    return evaluate_constant(value, &constant) && constant.kind != CONSTANT_NUMBER;
}

IrType register_type(const Lowering *lower, const Type *type, RegisterSet registers) {
    if (registers & target_registers.stacked && is_floating(type) && !is_computed_by_calls(type))
        return IR_F80;
    unsigned widest = target_costs->keeps_binary128_in_words ? word_size() : WIDE_SIZE;
    if ((type->kind == TYPE_LONG_DOUBLE && !is_binary128(type)) || !is_power_of_two(type->size) ||
        type->size > MAX(widest_vector(&lower->function), widest))
        return IR_VOID;
    bool prefers_floating =
        is_floating(type) || is_vector(type) || !(registers & target_registers.integer);
    if (registers & target_registers.floating && prefers_floating &&
        (type->size >= 4 || is_half(type)))
        return type->size <= 4      ? IR_F32
               : type->size == 8    ? IR_F64
               : is_binary128(type) ? IR_F128
                                    : ir_vector_of_size(type->size);
    bool takes_integers = registers & (target_registers.integer | target_registers.masks);
    if (takes_integers && target_costs->compares_only_words && is_integer(type) && type->size < 4)
        return IR_I32; // the text has no way to name a part of the register
    return takes_integers && type->size <= 8 ? ir_integer_of_size(type->size) : IR_VOID;
}

bool takes_register_pair(const Lowering *lower, const Type *type, Constraint allowed) {
    return type->size == WIDE_SIZE && allowed.registers & target_registers.pair_starts &&
           !allowed.allows_memory && register_type(lower, type, allowed.registers) == IR_VOID;
}

static bool suits(Lowering *lower, const AsmOperand *operand, unsigned alternative) {
    const char *letters = letters_of(lower, alternative_of(operand->constraint, alternative));
    Constraint allowed = parse_constraint(letters);
    return allowed.allows_memory || matched_output(letters) >= 0 ||
           register_type(lower, operand->value->type, allowed.registers) != IR_VOID ||
           takes_register_pair(lower, operand->value->type, allowed) ||
           is_allowed_number(operand->value, letters, &(int64_t){0}) ||
           (allowed.symbols && is_constant_address(operand->value));
}

unsigned choose_alternative(Lowering *lower, const Asm *source) {
    uint32_t count = source->output_count + source->input_count;
    unsigned last = count ? alternative_count(source->operands[0].constraint) - 1 : 0;
    for (unsigned alternative = 0; alternative < last; alternative++) {
        uint32_t suited = 0;
        while (suited < count && suits(lower, &source->operands[suited], alternative))
            suited++;
        if (suited == count)
            return alternative;
    }
    return last;
}

int registers_for(uint64_t size) {
    return size > word_size() ? 2 : 1;
}

bool needs_address_register(const Expr *object) {
    return object->kind != EXPR_SYMBOL ||
           (object->symbol->kind != SYMBOL_LOCAL && options.code_model != CODE_FIXED);
}

static RegisterSet with_partner(Register reg, int needed) {
    const Register *partners = target_registers.partners;
    return REGISTER_BIT(reg) | (needed > 1 && partners ? REGISTER_BIT(partners[reg]) : 0);
}

SpareRegisters find_spare_registers(Lowering *lower, const Asm *source, unsigned alternative) {
    RegisterSet general = parse_constraint("r").registers & target_registers.integer;
    SpareRegisters spare = {.unclaimed = general & ~source->clobbered_registers &
                                         ~options.reserved_registers &
                                         ~REGISTER_BIT(target_registers.stack_pointer) &
                                         ~REGISTER_BIT(target_registers.frame_pointer)};
    spare.count = __builtin_popcountll(spare.unclaimed);
    for (uint32_t i = 0; i < source->output_count + source->input_count; i++) {
        const AsmOperand *operand = &source->operands[i];
        Constraint allowed =
            parse_constraint(letters_of(lower, alternative_of(operand->constraint, alternative)));
        if (allowed.allows_memory) {
            bool is_never_copied = !allowed.registers || i < source->output_count;
            spare.count -= is_never_copied && needs_address_register(operand->value);
        } else if (allowed.registers & general) {
            int needed = registers_for(operand->value->type->size);
            spare.count -= needed;
            if (is_power_of_two(allowed.registers))
                spare.unclaimed &= ~with_partner(first_register(allowed.registers), needed);
        }
    }
    return spare;
}

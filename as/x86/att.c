// Operands in AT&T syntax:
//
//     %rax          a register
//     $expression   an immediate
//     %fs:displacement(base, index, scale)
//                   memory; any part may be left out
//     *operand      for a jump or call, the place that holds the target
#include "as/x86/operand.h"

// A parenthesis may also open the displacement, as in (1 + 2)(%rax).
static bool opens_registers(Assembler *as) {
    if (peek(as) != '(')
        return false;
    const char *start = as->at++;
    bool result = peek(as) == '%' || peek(as) == ',' || parse_register(as);
    as->at = start;
    return result;
}

// registers: [base] ["," (scale | index ["," [scale]])] ")"
static void parse_registers(Assembler *as, Operand *operand) {
    operand->base = parse_register(as);
    if (accept(as, ',')) {
        operand->index = parse_register(as);
        if (!operand->index || (accept(as, ',') && peek(as) != ')'))
            operand->scale = parse_constant(as);
        if (!operand->index && operand->scale != 1)
            reject(as, operand->at, "a scale needs an index register, as in (%%rax,%%rcx,4)");
    } else if (!operand->base) {
        expected(as, "a register");
    }
    expect(as, ')');
}

// operand: "$" expression | ["*"] register
//        | ["*"] [segment ":" ["*"]] [expression] ["(" registers]
void att_parse_operand(Assembler *as, Operand *operand) {
    if (accept(as, '$')) {
        operand->kind = OPERAND_IMMEDIATE;
        operand->value = parse_expression(as);
        return;
    }
    operand->is_indirect = accept(as, '*');
    const Register *first = parse_register(as);
    if (first && (first->kind != REGISTER_SEGMENT || !accept(as, ':'))) {
        operand->kind = OPERAND_REGISTER;
        operand->base = first;
        return;
    }
    operand->kind = OPERAND_MEMORY;
    operand->segment = first;
    if (first && accept(as, '*'))
        operand->is_indirect = true;
    if (!opens_registers(as))
        operand->value = parse_expression(as);
    if (accept(as, '('))
        parse_registers(as, operand);
    else
        operand->may_be_target = !operand->is_indirect && !operand->segment;
}

// Register names, which both syntaxes share.
#include "as/syntax/operand.h"

// st is the top of the x87 stack, and st(3) is further down.
static const Register *parse_stack_depth(Assembler *as, const Register *top) {
    if (!accept(as, '('))
        return top;
    int64_t depth = parse_constant_within(as, 0, 7, "the number of an x87 register");
    expect(as, ')');
    return top + depth;
}

static COLD _Noreturn void reject_unknown_register(Assembler *as, const char *at, Text name) {
    if (is_wide_vector_register(name) || (name.length == 2 && name.bytes[0] == 'k'))
        reject(as, at, "the register '%.*s' belongs to AVX-512, which is not supported",
               TEXT_ARGUMENTS(name));
    reject(as, at, "there is no register '%%%.*s'", TEXT_ARGUMENTS(name));
}

const Register *parse_register(Assembler *as) {
    bool has_sign = accept(as, '%');
    if (!has_sign && !as->registers_are_bare && !as->has_register_aliases)
        return NULL;
    const char *start = as->at - has_sign;
    Text name = read_word(as);
    const Register *found = has_sign || as->registers_are_bare ? register_named(name) : NULL;
    if (found)
        return found->kind == REGISTER_X87 ? parse_stack_depth(as, found) : found;
    const Symbol *symbol = as->has_register_aliases ? symbol_find(as, name) : NULL;
    if (symbol && symbol->kind == SYMBOL_REGISTER) {
        as->depends_on_context = true;
        return symbol->alias;
    }
    if (has_sign || is_wide_vector_register(name))
        reject_unknown_register(as, start, name);
    as->at = start;
    return NULL;
}

// Under _FORTIFY_SOURCE, the C library's headers call functions that check the size of their
// destination. A check that cannot fail is dropped here.
#include "cc1/opt/simplify/simplifier.h"

// The size of the destination follows the arguments of the plain function. If it is unknown, or is
// enough, the plain function will do.
typedef struct CheckedFunction {
    const char *name, *plain_name, *signature;
    enum { WRITES_LENGTH, WRITES_STRING, WRITES_UNKNOWN } writes;
} CheckedFunction;

static const CheckedFunction checked_functions[] = {
    {"__memcpy_chk", "memcpy", "ppppp", WRITES_LENGTH},
    {"__mempcpy_chk", "mempcpy", "ppppp", WRITES_LENGTH},
    {"__memmove_chk", "memmove", "ppppp", WRITES_LENGTH},
    {"__memset_chk", "memset", "ppipp", WRITES_LENGTH},
    {"__strncpy_chk", "strncpy", "ppppp", WRITES_LENGTH},
    {"__stpncpy_chk", "stpncpy", "ppppp", WRITES_LENGTH},
    {"__strcpy_chk", "strcpy", "pppp", WRITES_STRING},
    {"__stpcpy_chk", "stpcpy", "pppp", WRITES_STRING},
    {"__strcat_chk", "strcat", "pppp", WRITES_UNKNOWN},
    {"__strncat_chk", "strncat", "ppppp", WRITES_UNKNOWN},
};

static bool is_sure_to_fit(Simplifier *simplifier, const Instruction *call,
                           const CheckedFunction *checked) {
    const Value *last = &ir_operands(call)[call->operand_count - 1];
    int64_t room;
    Text string;
    if (!is_constant(simplifier, *last, &room))
        return checked->writes == WRITES_LENGTH && last[-1] == *last;
    if (room == -1 || checked->writes == WRITES_UNKNOWN)
        return room == -1;
    if (checked->writes == WRITES_LENGTH)
        return possible_bits(simplifier, last[-1]) <= (uint64_t)room;
    return read_constant_string(simplifier, last[-1], &string) && string.length < (uint64_t)room;
}

void remove_needless_check(Simplifier *simplifier, Value value, const char *name) {
    Instruction call = peek(simplifier, value);
    for (size_t i = 0; i < COUNT_OF(checked_functions); i++) {
        const CheckedFunction *checked = &checked_functions[i];
        if (!string_equal(name, checked->name) ||
            !has_signature(simplifier, &call, checked->signature) ||
            !is_sure_to_fit(simplifier, &call, checked))
            continue;
        IrSymbol *callee = ir_runtime_function(checked->plain_name);
        if (callee == simplifier->function->symbol) // it would call itself
            return;
        Value plain = ir_symbol_address(simplifier->function, callee);
        call.call->library_name = checked->plain_name;
        Instruction *shorter = ir_at(simplifier->function, value);
        memcpy(shorter->inline_operands, ir_operands(&call),
               --shorter->operand_count * sizeof(Value));
        ir_operands(shorter)[0] = plain;
    }
}

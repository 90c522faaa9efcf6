// Operands in Intel syntax:
//
//     rax                                     a register
//     42, OFFSET name                         an immediate
//     DWORD PTR fs:name[rax + rcx*4 + 8]      memory; a bare name is memory too
//
// The parts of an address may come in any order and be nested, so the whole operand is parsed as
// one expression. Registers in it are collected on the side and count as zero, which leaves the
// displacement as the expression's value.
#include "as/x86/operand.h"
#include "as/x86/state.h"

enum { MOST_REGISTERS = 2 };

typedef struct IntelOperand {
    Operand *operand;
    const Register *registers[MOST_REGISTERS];
    int64_t scales[MOST_REGISTERS]; // 0 if the register was not multiplied
    unsigned register_count;
    unsigned open_brackets;
    bool has_brackets, has_offset;
} IntelOperand;

static const struct {
    char name[8];
    uint8_t size;
} SIZES[] = {{"qword", 8},    {"dword", 4},  {"byte", 1},    {"word", 2},  {"xmmword", 16},
             {"ymmword", 32}, {"tbyte", 10}, {"xword", 10},  {"fword", 6}, {"mmword", 8},
             {"oword", 16},   {"near", 0},   {"zmmword", 64}};

static const Infix WORD_OPERATORS[] = {
    {"and", OPERATOR_AND, BITWISE},
    {"or", OPERATOR_OR, BITWISE},
    {"xor", OPERATOR_XOR, BITWISE},
    {"mod", OPERATOR_REMAINDER, PRODUCT},
    {"shl", OPERATOR_SHIFT_LEFT, PRODUCT},
    {"shr", OPERATOR_SHIFT_RIGHT, PRODUCT},
    {"eq", OPERATOR_EQUAL, COMPARISON},
    {"ne", OPERATOR_NOT_EQUAL, COMPARISON},
    {"lt", OPERATOR_LESS, COMPARISON},
    {"le", OPERATOR_LESS_OR_EQUAL, COMPARISON},
    {"gt", OPERATOR_GREATER, COMPARISON},
    {"ge", OPERATOR_GREATER_OR_EQUAL, COMPARISON},
    {.spelling = ""},
};

const Dialect INTEL_DIALECT = {WORD_OPERATORS, .here = '$'};

// brackets: "[" expression "]"
static Value parse_brackets(Assembler *as, IntelOperand *state) {
    state->has_brackets = true;
    state->open_brackets++;
    Value value = parse_expression(as);
    expect(as, ']');
    state->open_brackets--;
    return value;
}

// register-part: segment ":" unary | register
static Value take_register(Assembler *as, IntelOperand *state, const Register *found,
                           const char *at) {
    if (found->kind == REGISTER_SEGMENT && accept(as, ':')) {
        state->operand->segment = found;
        return parse_unary(as);
    }
    if (!state->open_brackets)
        reject(as, at, "a register in an address must be inside brackets, as in [%s + 8]",
               found->name);
    if (state->register_count == MOST_REGISTERS)
        reject(as, at, "an address can have only two registers");
    state->registers[state->register_count] = found;
    return (Value){.registers = 1 << state->register_count++};
}

// size: ("BYTE" | "WORD" | ...) ("PTR" | "BCST")
//
// A size is a keyword only where an address follows it. Elsewhere it may be a symbol's name.
static bool take_size(Assembler *as, IntelOperand *state, Text word) {
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        if (!word_is(word, SIZES[i].name))
            continue;
        bool is_pointer = accept_word(as, "ptr");
        if (is_pointer || accept_word(as, "bcst")) {
            state->operand->is_broadcast = !is_pointer;
            state->operand->size = SIZES[i].size;
            return true;
        }
        if (starts_name(peek(as)) || (*as->at == '[' && as->at > word.bytes + word.length) ||
            (*as->at == '[' && !symbol_find(as, word)))
            reject(as, word.bytes, "'%.*s' needs PTR after it", TEXT_ARGUMENTS(word));
    }
    return false;
}

// If none does, the OFFSET or NOT before this is the name of a symbol.
static bool operand_follows(Assembler *as) {
    return !at_statement_end(as) && !strchr(",[]+@", *as->at);
}

// keyword: "OFFSET" | "FLAT" ":" | "FAR" "PTR" | "SHORT" | size
static bool take_keyword(Assembler *as, IntelOperand *state, Text word) {
    if (word_is(word, "offset") && operand_follows(as))
        return state->has_offset = true;
    if (word_is(word, "flat"))
        return accept(as, ':');
    if (word_is(word, "far") && accept_word(as, "ptr"))
        return state->operand->is_far = true;
    if (word_is(word, "far") && is_blank(word.bytes[word.length]) && peek(as) == '[')
        reject(as, word.bytes, "'%.*s' needs PTR after it", TEXT_ARGUMENTS(word));
    if (word_is(word, "short"))
        return scan_is(peek(as), SCAN_NAME) || *as->at == '"';
    return take_size(as, state, word);
}

// primary: register-part | brackets | "NOT" unary | keyword unary
static bool parse_primary(Assembler *as, Value *value) {
    IntelOperand *state = x86_state(as)->intel_operand;
    const char *start = as->at;
    const Register *found = parse_register(as);
    if (found) {
        *value = take_register(as, state, found, start);
        return true;
    }
    if (accept(as, '[')) {
        *value = parse_brackets(as, state);
        return true;
    }
    Text word = read_word(as);
    if (word_is(word, "not") && operand_follows(as)) {
        *value = value_combine(as, OPERATOR_XOR, (Value){.number = -1, .is_mask = true},
                               parse_unary(as), start);
        return true;
    }
    if (take_keyword(as, state, word)) {
        *value = parse_unary(as);
        return true;
    }
    as->at = start;
    return false;
}

static Value combine(Assembler *as, Operator operation, Value left, Value right, const char *at) {
    IntelOperand *state = x86_state(as)->intel_operand;
    unsigned registers = left.registers | right.registers;
    const Value *factor = left.registers ? &right : &left;
    if (operation == OPERATOR_MULTIPLY && !factor->registers && value_is_constant(factor) &&
        factor->number >= 1 && factor->number <= 8) {
        for (unsigned i = 0; i < MOST_REGISTERS; i++)
            if (registers & 1 << i)
                state->scales[i] = MIN(MAX(state->scales[i], 1) * factor->number, INT32_MAX);
    } else if (operation != OPERATOR_ADD && (operation != OPERATOR_SUBTRACT || right.registers)) {
        reject(as, at, "a register in an address can only be added, or multiplied by 1, 2, 4 or 8");
    }
    Value result = value_combine(as, operation, left, right, at);
    result.registers = registers;
    return result;
}

static const OperandGrammar GRAMMAR = {parse_primary, combine, .implies_sum = '['};

// The index is the register that is scaled or is a vector, and otherwise the second. But the stack
// pointer can only be the base.
static void assign_registers(Assembler *as, const IntelOperand *state, Operand *operand) {
    const Register *const *registers = state->registers;
    if (state->scales[0] && state->scales[1])
        reject(as, operand->at, "only one register in an address can be scaled");
    bool first_is_index = state->scales[0] || is_vector_register(registers[0]) ||
                          (registers[1] && !state->scales[1] && is_stack_pointer(registers[1]));
    unsigned index = first_is_index ? 0 : 1;
    operand->base = registers[1 - index];
    operand->index = registers[index];
    operand->scale = MAX(state->scales[index], 1);
}

// Only a sum can be an address. So (end - start) / 2 is a number, even before it can be worked out.
static bool is_number(const Value *value) {
    if (!value->plus || value->minus)
        return true;
    if (value->plus->kind != SYMBOL_EQUATION)
        return false;
    Operator operation = value->plus->equation->operation;
    return operation != OPERATOR_ADD && operation != OPERATOR_SUBTRACT;
}

// operand: register | expression
void intel_parse_operand(Assembler *as, Operand *operand) {
    const Register *first = parse_register(as);
    if (first && (peek(as) == ',' || at_statement_end(as) || *as->at == '{')) {
        operand->kind = OPERAND_REGISTER;
        operand->base = first;
        return;
    }
    as->at = operand->at;
    IntelOperand state = {.operand = operand};
    x86_state(as)->intel_operand = &state;
    as->operand_grammar = &GRAMMAR;
    operand->value = parse_expression(as);
    as->operand_grammar = NULL;
    x86_state(as)->intel_operand = NULL;

    if (state.register_count)
        assign_registers(as, &state, operand);
    if (state.register_count && state.has_offset)
        reject(as, operand->at,
               "OFFSET cannot be used with registers; lea computes such an address");
    bool is_place = state.has_brackets || operand->segment;
    if (operand->is_far && !is_place && peek(as) != ':')
        reject(as, operand->at, "a far address needs a segment, as in 8:start, or else brackets");
    if (operand->size && operand->value.minus && !is_place && !state.has_offset)
        reject(
            as, operand->at,
            "this difference may be a number or an address; write OFFSET before it, or brackets around it");
    operand->kind = state.has_offset || (!is_place && is_number(&operand->value))
                        ? OPERAND_IMMEDIATE
                        : OPERAND_MEMORY;
    operand->may_be_target = !is_place && !operand->size && !operand->is_far;
}

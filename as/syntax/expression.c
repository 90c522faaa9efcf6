// Expressions are parsed by precedence climbing. The levels are those of GNU as, and differ from
// C's: shifts bind as tightly as multiplication, and & | ^ more tightly than addition.
//
// A machine may add to them: see Dialect and OperandGrammar.
//
// Above each parser is its rule, in which [x] is optional, {x} repeats, and | parts the choices.
#include "as/syntax/expression.h"

#include <inttypes.h>

enum { DEEPEST_EXPRESSION = 1000 };

// Longer spellings come before those that they begin with.
static const Infix SIGNS[] = {
    {"+", OPERATOR_ADD, SUM},
    {"-", OPERATOR_SUBTRACT, SUM},
    {"*", OPERATOR_MULTIPLY, PRODUCT},
    {"/", OPERATOR_DIVIDE, PRODUCT},
    {"%", OPERATOR_REMAINDER, PRODUCT},
    {"<<", OPERATOR_SHIFT_LEFT, PRODUCT},
    {">>", OPERATOR_SHIFT_RIGHT, PRODUCT},
    {"&&", OPERATOR_LOGICAL_AND, BOTH},
    {"||", OPERATOR_LOGICAL_OR, EITHER},
    {"==", OPERATOR_EQUAL, COMPARISON},
    {"!=", OPERATOR_NOT_EQUAL, COMPARISON},
    {"<>", OPERATOR_NOT_EQUAL, COMPARISON},
    {"<=", OPERATOR_LESS_OR_EQUAL, COMPARISON},
    {">=", OPERATOR_GREATER_OR_EQUAL, COMPARISON},
    {"<", OPERATOR_LESS, COMPARISON},
    {">", OPERATOR_GREATER, COMPARISON},
    {"&", OPERATOR_AND, BITWISE},
    {"|", OPERATOR_OR, BITWISE},
    {"^", OPERATOR_XOR, BITWISE},
    {"!", OPERATOR_OR_NOT, BITWISE},
};

static Value parse_above(Assembler *as, Level least);

// The operator that comes next, which is not consumed; or NULL.
static const Infix *next_infix(Assembler *as) {
    char c = peek(as);
    if (scan_is(c, SCAN_END) || c == ',' || c == '(' || c == ')' || c == ']')
        return NULL;
    if (scan_is(c, SCAN_NAME)) {
        for (const Infix *word = as->dialect.word_operators; word && word->spelling[0]; word++)
            if (word_is(word_at(as->at), word->spelling))
                return word;
        return NULL;
    }
    for (const Infix *infix = SIGNS; infix < SIGNS + COUNT_OF(SIGNS); infix++)
        if (infix->spelling[0] == c && (!infix->spelling[1] || infix->spelling[1] == as->at[1]))
            return infix;
    return NULL;
}

// The base of the number at `*at`, which is moved past a 0x or 0b. `0b` alone is a label.
static unsigned read_base(const char **at) {
    const char *text = *at;
    if (text[0] != '0')
        return 10;
    bool is_hexadecimal = (text[1] == 'x' || text[1] == 'X') && is_hex_digit(text[2]);
    bool is_binary = (text[1] == 'b' || text[1] == 'B') && is_digit(text[2]);
    if (!is_hexadecimal && !is_binary)
        return 8;
    *at += 2;
    return is_hexadecimal ? 16 : 2;
}

// integer: ("0x" | "0b" | "0" | nothing) digits
void read_integer(Assembler *as, uint64_t halves[2]) {
    const char *start = as->at, *at = start;
    unsigned base = read_base(&at);
    uint64_t low = 0, high = 0;
    for (; is_hex_digit(*at) && digit_value(*at) < base; at++) {
        if (UNLIKELY(high || low >> 59)) { // the next digit may carry into the upper half
            uint64_t lowest_quarter = (low & UINT32_MAX) * base + digit_value(*at);
            uint64_t carry = ((low >> 32) * base + (lowest_quarter >> 32)) >> 32;
            if (high > (UINT64_MAX - carry) / base)
                reject(as, start, "this number does not fit in 128 bits");
            high = high * base + carry;
        }
        low = low * base + digit_value(*at);
    }
    halves[0] = low;
    halves[1] = high;
    as->at = at;
}

// suffix: "b" | "f" | {"U" | "L"}
//
// What follows the digits: the b or f of a numeric label, or the U and L that C headers leave.
static Value parse_number_suffix(Assembler *as, const char *start, uint64_t number) {
    Text suffix = read_word(as);
    if (text_is(suffix, "b") || text_is(suffix, "f")) {
        as->depends_on_context = true;
        Symbol *label = symbol_numeric(as, number, suffix.bytes[0] == 'f');
        if (!label)
            reject(as, start, "there is no label '%" PRIu64 ":' before this", number);
        return (Value){.plus = label};
    }
    if (strspn(suffix.bytes, "uUlL") == suffix.length)
        return (Value){.number = number, .is_huge = number > INT64_MAX};
    Text whole = {start, as->at - start};
    if ((as->at[-1] | 0x20) == 'h')
        reject(as, start, "'%.*s' is not a number here; hexadecimal is written 0x%.*s",
               TEXT_ARGUMENTS(whole), (int)whole.length - 1, start);
    reject(as, start, "'%.*s' is not a whole number%s", TEXT_ARGUMENTS(whole),
           *start == '0' && is_digit(*suffix.bytes) ? "; a leading 0 means octal" : "");
}

// number: integer [suffix]
static Value parse_number(Assembler *as) {
    const char *start = as->at;
    uint64_t halves[2];
    read_integer(as, halves);
    if (UNLIKELY(halves[1]))
        reject(as, start, "this number does not fit in 64 bits");
    if (UNLIKELY(scan_is(*as->at, SCAN_NAME)))
        return parse_number_suffix(as, start, halves[0]);
    return (Value){.number = halves[0], .is_huge = halves[0] > INT64_MAX};
}

// character: "'" (byte | escape) ["'"]
//
// The closing quote is optional.
static Value parse_character(Assembler *as) {
    as->at++;
    if (!*as->at || *as->at == '\n')
        expected(as, "a character");
    Value value = {.number = (uint8_t)read_character(as)};
    as->at += *as->at == '\'';
    return value;
}

Symbol *read_symbol(Assembler *as) {
    Symbol *symbol = symbol_named(as, read_name(as));
    symbol->is_mentioned = true;
    return symbol;
}

// formula: expression, read from where .eqv left its text
static Value parse_formula(Assembler *as, const Symbol *symbol) {
    const char *resume = as->at;
    source_charge_step(as);
    as->at = symbol->formula;
    Value value = parse_above(as, NO_OPERATOR);
    as->at = resume;
    return value;
}

// symbol: "." | name | string
Value parse_symbol(Assembler *as) {
    const char *at = as->at;
    as->depends_on_context = true;
    if ((*at == '.' || *at == as->dialect.here) && !scan_is(at[1], SCAN_NAME)) {
        as->at++;
        if (as->current.section->is_struct)
            return (Value){.number = section_end(as->current.section)};
        return (Value){.plus = symbol_at(as, current_position(as))};
    }
    Symbol *symbol = read_symbol(as);
    symbol->is_used |= !as->defines_formula;
    Value value = {.plus = symbol};
    if (symbol->kind == SYMBOL_CONSTANT || symbol->kind == SYMBOL_EQUATION)
        value_try_constant(as, &value);
    else if (symbol->kind == SYMBOL_FORMULA)
        value = parse_formula(as, symbol);
    else if (symbol->kind == SYMBOL_REGISTER)
        reject(as, at, "'%s' names a register, which cannot be used here", symbol->name.text);
    return value;
}

static Value combine(Assembler *as, Operator operation, Value left, Value right, const char *at) {
    if (UNLIKELY(left.registers || right.registers))
        return as->operand_grammar->combine(as, operation, left, right, at);
    return value_combine(as, operation, left, right, at);
}

// prefixed: ("-" | "+" | "~" | "!") unary
static Value parse_prefixed(Assembler *as, Operator operation, int64_t left) {
    const char *at = as->at++;
    return combine(as, operation, (Value){.number = left}, parse_unary(as), at);
}

// register-test: register ("==" | "!=") register
//
// A macro can ask which register it was given: `.if \base == %rsp`. Returns false, having read
// nothing, if no such comparison comes next.
static bool compare_registers(Assembler *as, Value *value) {
    const char *start = as->at;
    const void *left = as->machine->parse_register(as);
    const Infix *infix = left ? next_infix(as) : NULL;
    if (!infix || (infix->operation != OPERATOR_EQUAL && infix->operation != OPERATOR_NOT_EQUAL)) {
        as->at = start;
        return false;
    }
    as->at += strlen(infix->spelling);
    const void *right = as->machine->parse_register(as);
    if (!right)
        expected(as, "a register to compare with");
    *value = (Value){.number = -((left == right) == (infix->operation == OPERATOR_EQUAL))};
    return true;
}

static bool follows_operator(const Assembler *as) {
    const char *at = as->at;
    while (at > as->sources.current->text && is_blank(at[-1]))
        at--;
    return at > as->sources.current->text && strchr("+-$", at[-1]);
}

// primary: number | register-test | symbol | prefixed | character | "(" expression ")"
//        | "[" expression "]"
//
// Brackets only group, as in the `_GLOBAL_OFFSET_TABLE_+[.-1b]` of old sources. But at the start of
// an operand they are more likely another syntax's memory, and are left to be reported as that.
static Value parse_primary(Assembler *as) {
    Value value;
    char c = peek(as);
    if (is_digit(c))
        return parse_number(as);
    if (as->operand_grammar ? as->operand_grammar->parse_primary(as, &value)
                            : compare_registers(as, &value))
        return value;
    if (starts_name(c) || c == '"')
        return parse_symbol(as);
    switch (c) {
    case '-': return parse_prefixed(as, OPERATOR_SUBTRACT, 0);
    case '+': return parse_prefixed(as, OPERATOR_ADD, 0);
    case '~':
        value = parse_prefixed(as, OPERATOR_XOR, -1);
        value.is_mask = true;
        return value;
    case '!': // the comparison gives -1 or 0, and ! must give 1 or 0
        value = parse_prefixed(as, OPERATOR_EQUAL, 0);
        return combine(as, OPERATOR_AND, value, (Value){.number = 1}, as->at);
    case '\'': return parse_character(as);
    case '(':
        as->at++;
        value = parse_expression(as);
        expect(as, ')');
        return value;
    case '[':
        if (!follows_operator(as))
            break;
        as->at++;
        value = parse_expression(as);
        expect(as, ']');
        return value;
    default: break;
    }
    expected(as, "a number or a name");
}

// modifier: "@" word
static void parse_modifier(Assembler *as, Value *value) {
    const char *at = as->at++;
    Text name = read_word(as);
    if (value->modifier || !(value->modifier = modifier_named(as, name)))
        reject(as, at, "'@%.*s' is not a known kind of reference", TEXT_ARGUMENTS(name));
}

// unary: primary [modifier]
Value parse_unary(Assembler *as) {
    if (++as->expression_depth > DEEPEST_EXPRESSION)
        reject(as, as->at, "this expression is nested more than %d deep", DEEPEST_EXPRESSION);
    Value value = parse_primary(as);
    if (peek(as) == '@')
        parse_modifier(as, &value);
    as->expression_depth--;
    return value;
}

// above(level): unary {tighter-infix above(its level)}
//
// An expression whose operators all bind more tightly than `least`.
static Value parse_above(Assembler *as, Level least) {
    Value left = parse_unary(as);
    for (;;) {
        const Infix *infix = next_infix(as);
        const char *at = as->at;
        if (infix && infix->level > least) {
            as->at += strlen(infix->spelling);
            left = combine(as, infix->operation, left, parse_above(as, infix->level), at);
        } else if (as->operand_grammar && *at == as->operand_grammar->implies_sum && least < SUM) {
            // 2*8[rax] is 2*8 + [rax]
            left = combine(as, OPERATOR_ADD, left, parse_unary(as), at);
        } else {
            return left;
        }
    }
}

// Whether an operand that ends here is plainly the whole expression.
static bool ends_expression(const char *at) {
    return *at == ',' || *at == '\n' || *at == '(' ||
           (*at == ' ' && (is_digit(at[1]) || scan_is(at[1], SCAN_COMMENT)));
}

// Most expressions are one small number, which is read here without the general machinery.
static ALWAYS_INLINE bool read_lone_number(Assembler *as, int64_t *number) {
    enum { MOST_DIGITS = 15 }; // so that it cannot overflow
    bool is_negative = peek(as) == '-';
    const char *at = as->at + is_negative, *digits = at;
    uint64_t magnitude = 0;
    if (at[0] == '0' && at[1] == 'x') {
        for (digits = at += 2; is_hex_digit(*at); at++)
            magnitude = magnitude * 16 + digit_value(*at);
    } else if (at[0] == '0') {
        at++;
    } else {
        for (; is_digit(*at); at++)
            magnitude = magnitude * 10 + digit_value(*at);
    }
    if (at == digits || at - digits > MOST_DIGITS || !ends_expression(at))
        return false;
    as->at = at;
    *number = is_negative ? -magnitude : magnitude;
    return true;
}

// expression: unary {infix unary}
Value parse_expression(Assembler *as) {
    int64_t number;
    if (read_lone_number(as, &number))
        return (Value){.number = number};
    if (starts_name(*as->at) && !as->operand_grammar && ends_expression(name_end_in_source(as->at)))
        return parse_symbol(as);
    return parse_above(as, NO_OPERATOR);
}

static int64_t parse_general_constant(Assembler *as) {
    const char *at = as->at;
    Value value = parse_above(as, NO_OPERATOR);
    if (value_is_constant(&value) || value_try_constant(as, &value))
        return value.number;
    if (value.plus && value.plus->kind == SYMBOL_UNDEFINED)
        reject(as, at, "this must be a number that is known here, and '%s' is not defined yet",
               value.plus->name.text);
    reject(as, at, "this must be a number that is known here");
}

// constant: expression, whose value is known here
int64_t parse_constant(Assembler *as) {
    int64_t number;
    return read_lone_number(as, &number) ? number : parse_general_constant(as);
}

void check_fits(Assembler *as, const char *at, const Value *value, unsigned size) {
    if (!number_fits(value->number, size, value->is_mask || size == address_size(as)))
        reject(as, at, "the value %" PRId64 " does not fit in %u bits", value->number, 8 * size);
}

int64_t parse_constant_within(Assembler *as, int64_t least, int64_t most, const char *what) {
    peek(as);
    const char *at = as->at;
    int64_t number = parse_constant(as);
    if (number < least || number > most)
        reject(as, at, "%s must be from %" PRId64 " to %" PRId64 ", not %" PRId64, what, least,
               most, number);
    return number;
}

// Evaluating expressions during layout.
#include "ld/sections/address.h"
#include "ld/sections/outputs.h"

PRINTF_LIKE(3)
static Value fault(const Evaluation *evaluation, const Expression *expression, const char *format,
                   ...) {
    va_list arguments;
    va_start(arguments, format);
    if (evaluation->is_final)
        diag_report_list(SEVERITY_ERROR, &expression->place, NULL, format, arguments);
    va_end(arguments);
    return (Value){0};
}

static Value number(uint64_t value) {
    return (Value){.number = value};
}

static Value fixed_address(uint64_t value) {
    return (Value){.number = value, .is_absolute = true};
}

static Value evaluate_symbol(const Evaluation *evaluation, const Expression *expression) {
    const Symbol *symbol = expression->symbol;
    const char *problem = symbol->kind == SYMBOL_SHARED    ? "is in a shared library"
                          : symbol->kind != SYMBOL_DEFINED ? "is undefined"
                          : symbol->section && !symbol->section->output
                              ? "is in a discarded section"
                              : NULL;
    if (problem)
        return fault(evaluation, expression, "'%.*s' %s, so it has no value here",
                     TEXT_ARGUMENTS(symbol_name(symbol)), problem);
    return (Value){defined_address(symbol), symbol->section ? symbol->section->output : NULL,
                   false};
}

static Value evaluate_section(const Evaluation *evaluation, const Expression *expression) {
    OutputSection *section = find_output(evaluation->link, expression->text);
    if (!section)
        return fault(evaluation, expression, "there is no section called %s", expression->text);
    switch (expression->operation) {
    case OP_ADDRESS: return (Value){section->address, section, false};
    case OP_LOAD_ADDRESS: return fixed_address(section->load_address);
    case OP_SIZE: return number(section->size);
    default: return number(section->alignment);
    }
}

Region *find_region(const Script *script, const char *name) {
    for (size_t i = 0; i < script->regions.count; i++)
        if (string_equal(script->regions.items[i]->name, name))
            return script->regions.items[i];
    return NULL;
}

static Value evaluate_region(const Evaluation *evaluation, const Expression *expression) {
    const Region *region = find_region(&evaluation->link->script, expression->text);
    if (!region)
        return fault(evaluation, expression, "there is no memory region called %s",
                     expression->text);
    return expression->operation == OP_ORIGIN ? fixed_address(region->start) : number(region->size);
}

static Value evaluate_unary(Evaluation *evaluation, const Expression *expression) {
    Link *link = evaluation->link;
    Value value = evaluate(evaluation, expression->left);
    switch (expression->operation) {
    case OP_NEGATE: return number(-value.number);
    case OP_NOT: return number(!value.number);
    case OP_COMPLEMENT: return number(~value.number);
    case OP_ABSOLUTE: return (Value){value.number, NULL, value.section || value.is_absolute};
    case OP_LOG2: return number(value.number > 1 ? 64 - __builtin_clzll(value.number - 1) : 0);
    case OP_RELRO_END:
        if (link->options.relro)
            link->relro_end = value.number = align_up(value.number, HARDWARE_PAGE_SIZE);
        return value;
    default: return value.number ? value : fault(evaluation, expression, "%s", expression->text);
    }
}

// `b` is not zero where it divides.
static uint64_t calculate(Operation operation, uint64_t a, uint64_t b) {
    bool by_minus_one = b == UINT64_MAX; // which would trap with the most negative number
    switch (operation) {
    case OP_ADD: return a + b;
    case OP_SUBTRACT: return a - b;
    case OP_MULTIPLY: return a * b;
    case OP_DIVIDE: return by_minus_one ? -a : (uint64_t)((int64_t)a / (int64_t)b);
    case OP_REMAINDER: return by_minus_one ? 0 : (uint64_t)((int64_t)a % (int64_t)b);
    case OP_SHIFT_LEFT: return b < 64 ? a << b : 0;
    case OP_SHIFT_RIGHT: return b < 64 ? a >> b : 0;
    case OP_AND: return a & b;
    case OP_OR: return a | b;
    case OP_XOR: return a ^ b;
    case OP_ALIGN: return b ? (a + b - 1) / b * b : a;
    case OP_EQUAL: return a == b;
    case OP_UNEQUAL: return a != b;
    case OP_LESS: return a < b;
    case OP_LESS_OR_EQUAL: return a <= b;
    case OP_GREATER: return a > b;
    default: return a >= b;
    }
}

static bool is_address(Value value) {
    return value.section || value.is_absolute;
}

// An address that is moved or rounded is still an address. The distance between two is a number.
static Value evaluate_binary(Evaluation *evaluation, const Expression *expression) {
    Operation operation = expression->operation;
    Value left = evaluate(evaluation, expression->left);
    Value right = evaluate(evaluation, expression->right);
    if (operation == OP_MIN || operation == OP_MAX)
        return (left.number < right.number) == (operation == OP_MIN) ? left : right;
    if ((operation == OP_DIVIDE || operation == OP_REMAINDER) && !right.number)
        return fault(evaluation, expression, "division by zero");
    Value result = {0};
    if (operation == OP_ADD || operation == OP_AND || operation == OP_OR || operation == OP_ALIGN)
        result = is_address(left) ? left : right;
    else if (operation == OP_SUBTRACT && !is_address(right))
        result = left;
    result.number = calculate(operation, left.number, right.number);
    return result;
}

static bool is_true(Evaluation *evaluation, const Expression *expression) {
    return evaluate(evaluation, expression).number != 0;
}

Value evaluate(Evaluation *evaluation, const Expression *expression) {
    const Expression *left = expression->left, *right = expression->right;
    const Symbol *symbol = expression->symbol;
    switch (expression->operation) {
    case OP_NUMBER: return number(expression->number);
    case OP_DOT: return evaluation->dot;
    case OP_SYMBOL: return evaluate_symbol(evaluation, expression);
    case OP_DEFINED: return number(symbol->kind != SYMBOL_UNDEFINED && !symbol->is_unassigned);
    case OP_HEADERS_SIZE: return number(evaluation->link->headers.size);
    case OP_ADDRESS:
    case OP_LOAD_ADDRESS:
    case OP_SIZE:
    case OP_ALIGNMENT: return evaluate_section(evaluation, expression);
    case OP_ORIGIN:
    case OP_LENGTH: return evaluate_region(evaluation, expression);
    case OP_CHOOSE:
        return evaluate(evaluation, is_true(evaluation, expression->condition) ? left : right);
    case OP_AND_ALSO: return number(is_true(evaluation, left) && is_true(evaluation, right));
    case OP_OR_ELSE: return number(is_true(evaluation, left) || is_true(evaluation, right));
    default:
        return right ? evaluate_binary(evaluation, expression)
                     : evaluate_unary(evaluation, expression);
    }
}

// Mistakes that beginners make in valid C, and that gcc 12 does not look for. -Wall turns these on
// and -Werror spares them. Each asks for a narrow form that an expert would seldom write on
// purpose.
#include "cc1/sema/warnings/forms.h"
#include "cc1/sema/warnings/warnings.h"

// Input.

void check_scan_format(const Expr *format, Text text, uint32_t first_argument) {
    bool reads_terminal = first_argument == 2; // scanf, and not fscanf or sscanf
    if (reads_terminal && text.length > 1 && strchr(" \n", text.bytes[text.length - 1]) &&
        memchr(text.bytes, '%', text.length) &&
        warning_in(WARNING_SCANF_TRAILING_SPACE, format->range,
                   "white space at the end of this format makes scanf wait for more input"))
        note_in(format->range, "remove it; to skip white space before a '%%c', write \" %%c\"");
}

static bool is_call_of(const Expr *expr, const char *name) {
    return expr->kind == EXPR_CALL && string_equal(library_name(called_function(expr)), name);
}

void check_library_habits(const Expr *call, const Symbol *function) {
    const Expr *stream = call->argument_count == 1 ? call->arguments[0] : NULL;
    if (stream && stream->kind == EXPR_SYMBOL && stream->symbol->is_in_system_header &&
        string_equal(library_name(function), "fflush") &&
        string_equal(name_text(stream->symbol->name), "stdin") &&
        warning_at(WARNING_FFLUSH_INPUT, call->location,
                   "'fflush' does not throw away typed input"))
        note_at(call->location,
                "read up to the newline with getchar, or read whole lines with fgets");
}

static bool reads_character(const Expr *expr) {
    return is_call_of(expr, "getchar") || is_call_of(expr, "getc") || is_call_of(expr, "fgetc");
}

// As in (c = getchar()) != EOF.
void check_compared_character(const Expr *value, const Expr *number) {
    if (value->kind == EXPR_ASSIGN && value->type->kind == TYPE_CHAR &&
        (int64_t)number->value.low == -1 && reads_character(as_written(value->right)) &&
        warning_in(WARNING_EOF_IN_CHAR, value->left->range,
                   "a 'char' cannot hold every character and EOF too"))
        note_in(value->left->range, "declare this variable as an 'int'");
}

// Loops.

// Whether a read is among the first statements of the body, with nothing done about its result.
static const Expr *unchecked_read(const Stmt *body) {
    const Stmt *stmt = body->kind == STMT_BLOCK ? body->first : body;
    while (stmt && stmt->kind == STMT_DECLARATION && !stmt->initializer)
        stmt = stmt->next;
    if (!stmt || stmt->kind != STMT_EXPRESSION || !stmt->next || stmt->next->kind == STMT_IF)
        return NULL;
    const Expr *read = stmt->value;
    bool is_read = is_call_of(read, "fscanf") || is_call_of(read, "fgets") ||
                   is_call_of(read, "fread") ||
                   (read->kind == EXPR_ASSIGN && reads_character(as_written(read->right)));
    return is_read ? read : NULL;
}

static void check_end_of_file_loop(const Loop *loop) {
    const Expr *condition = loop->condition;
    const Expr *read = condition->kind == EXPR_NOT && is_call_of(condition->operand, "feof")
                           ? unchecked_read(loop->body)
                           : NULL;
    if (read &&
        warning_in(WARNING_FEOF_LOOP, condition->range,
                   "'feof' is true only after a read has failed, so this loop runs once too often"))
        note_in(read->range, "make the result of this read the loop's condition");
}

// As in for (j = 0; j < n; i++), where nothing changes j or n.
static void check_counter(const Stmt *stmt) {
    const Expr *condition = stmt->loop->condition, *step = stmt->loop->step;
    if (!step || step->kind != EXPR_MODIFY || step->left->kind != EXPR_SYMBOL ||
        !expr_kind_is(condition->kind, TESTS_ORDER) || stmt->loop->break_label)
        return;
    const Expr *operands[] = {as_written(condition->left), as_written(condition->right)};
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        const Symbol *symbol = operands[i]->kind == EXPR_SYMBOL ? operands[i]->symbol : NULL;
        if (symbol ? symbol->kind != SYMBOL_LOCAL || symbol->is_address_taken ||
                         operands[i]->has_effects || symbol->changed_at > condition->location
                   : !i || !is_number(operands[i]))
            return;
    }
    if (warning_in(WARNING_FOR_LOOP_ANALYSIS, condition->range,
                   "nothing in this loop changes its condition"))
        note_in(step->range, "this changes '%s'; did you mean '%s'?",
                name_text(step->left->symbol->name), name_text(operands[0]->symbol->name));
}

void check_loop_habits(const Stmt *stmt) {
    if (stmt->kind == STMT_WHILE && warning_is_enabled(WARNING_FEOF_LOOP))
        check_end_of_file_loop(stmt->loop);
    else if (stmt->kind == STMT_FOR && stmt->loop->condition &&
             warning_is_enabled(WARNING_FOR_LOOP_ANALYSIS))
        check_counter(stmt);
}

// Operators that mean something else in other languages.

static bool is_decimal_literal(const Expr *expr) {
    char first = preprocessed_text().bytes[expr->location];
    return expr->kind == EXPR_INTEGER && is_literal(expr) && first >= '1' && first <= '9' &&
           !is_in_expansion(expr->location);
}

void check_power(const Expr *left, const Expr *right, Location location) {
    if (left->kind == EXPR_INTEGER && (left->value.low == 2 || left->value.low == 10) &&
        warning_is_enabled(WARNING_XOR_USED_AS_POW) && is_decimal_literal(left) &&
        is_decimal_literal(right) &&
        warning_at(WARNING_XOR_USED_AS_POW, location,
                   "'^' is exclusive or, not a power: this gives %lu",
                   left->value.low ^ right->value.low))
        note_at(location, "for a power, write %s",
                left->value.low == 2 ? "'1 << n'" : "'pow(10, n)'");
}

void check_added_string(const Expr *pointer, const Expr *count, Location location) {
    const Expr *string = as_written(pointer);
    if (string->kind != EXPR_STRING || string->type->base->size != 1 || is_truth_value(count) ||
        (count->kind == EXPR_INTEGER ? count->value.low <= string->string->size
                                     : !count->is_lvalue) ||
        !warning_is_enabled(WARNING_STRING_PLUS_INT) || is_in_expansion(location) ||
        is_in_expansion(string->location))
        return;
    if (warning_at(WARNING_STRING_PLUS_INT, location,
                   "'+' does not append to a string; it skips characters"))
        note_at(location,
                "to put a number in text, use printf or snprintf; to skip, write '&\"...\"[n]'");
}

// Numbers that lose their fraction.

// The forms that an average or a fraction takes: sum / count, (a + b) / 2 and 1 / 2.
static bool is_plain_quotient(const Expr *value) {
    if (value->kind != EXPR_DIVIDE)
        return value->kind == EXPR_INTEGER && value->operation == EXPR_DIVIDE && !value->value.low;
    const Expr *left = as_written(value->left), *right = as_written(value->right);
    if (left->kind == EXPR_ADD)
        return as_written(left->right)->kind == EXPR_SYMBOL && is_literal(right);
    return left->kind == EXPR_SYMBOL && right->kind == EXPR_SYMBOL;
}

void check_stored_value(const Expr *value, const Type *type) {
    Bits whole, back;
    if (is_floating(type) && is_integer(value->type) && is_plain_quotient(value) &&
        !value->is_parenthesized) {
        if (warning_is_enabled(WARNING_TRUNCATED_DIVISION) && !is_in_expansion(value->location) &&
            warning_in(WARNING_TRUNCATED_DIVISION, value->range,
                       "this divides integers, so the fraction is lost before it becomes %s",
                       quote_type(type)))
            note_in(value->range,
                    "cast one operand to %s; if it is meant, put parentheses around the division",
                    quote_type(type));
    } else if (value->kind == EXPR_FLOATING && is_literal(value) && is_integer(type) &&
               type->kind != TYPE_BOOL && warning_is_enabled(WARNING_LITERAL_CONVERSION) &&
               !warning_is_enabled(WARNING_FLOAT_CONVERSION) &&
               fold_conversion(value->value, value->type, type, &whole) == OUTCOME_EXACT) {
        fold_conversion(whole, type, value->type, &back);
        if (wide_of(back) != wide_of(value->value) && !is_in_expansion(value->location))
            warning_in(WARNING_LITERAL_CONVERSION, value->range,
                       "%s cannot hold a fraction, so this becomes %lu", quote_type(type),
                       whole.low);
    }
}

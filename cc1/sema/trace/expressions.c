// Evaluates expressions with what is known, and checks each access to memory on the way.
#include "cc1/sema/trace/trace.h"

// The walk recurses, so it gives up on a function that is nested very deeply.
bool go_deeper(void) {
    if (trace.depth == DEEPEST_TRACE) {
        trace.has_given_up = true;
        trace.now.is_reachable = false;
        return false;
    }
    trace.depth++;
    return true;
}

// Variables.

static bool has_true_size(const Symbol *symbol) {
    const Type *type = symbol->type;
    if (is_record(type) && type->tag->has_flexible_member)
        return false;
    // `extern char etext;` is declared only for its address.
    return type->size && !is_function(type) && !is_void(type) &&
           (symbol->linkage != LINKAGE_EXTERNAL || symbol->is_defined ||
            (is_array(type) && type->length > 1));
}

Object *object_of_variable(Symbol *symbol) {
    size_t index = symbol->trace_index;
    if (index < trace.objects.count && trace.objects.items[index]->symbol == symbol)
        return trace.objects.items[index];
    if (trace.objects.count > UINT16_MAX)
        return new_object(OBJECT_UNKNOWN);
    Object *object = new_object(symbol->kind == SYMBOL_LOCAL ? OBJECT_LOCAL : OBJECT_STATIC);
    object->symbol = symbol;
    object->has_size = has_true_size(symbol);
    object->size.constant = (int64_t)symbol->type->size;
    object->is_exposed |= symbol->details->cleanup != NULL;
    symbol->trace_index = trace.objects.count;
    VECTOR_PUSH(trace.objects, object);
    return object;
}

static const Value *address_of_variable(Symbol *symbol) {
    if (!is_object_kind(symbol->kind) || symbol->is_register)
        return NULL;
    Value *address = new_pointer(object_of_variable(symbol));
    address->is_not_zero = !symbol_has(symbol, ATTRIBUTE_WEAK);
    return address;
}

static const Value *read_variable(Variable *variable, const Expr *expr) {
    const Value **value = value_of(variable);
    if (trace.now.is_after_longjmp && !variable->is_set_after_longjmp)
        variable->read_after_longjmp = expr;
    if (*value && (*value)->kind == VALUE_UNSET) {
        report_unset_variable(variable, expr);
        return NULL;
    }
    if (*value && !is_sure((*value)->since))
        return NULL;
    if (!*value) {
        Value *symbol = new_unknown(expr->type);
        if (symbol)
            symbol->origin = expr;
        *value = symbol;
    }
    return *value;
}

void set_variable(Variable *variable, const Value *value) {
    if (value && value->object)
        value->object->is_aliased = true;
    // A number that has no term becomes a symbol, so that its later uses can be compared.
    if (value && value->kind == VALUE_NUMBER && !is_exact(value) && !value->exact.symbol) {
        Value *symbol = copy_value(value);
        symbol->exact = (Term){symbol, 1, 0};
        symbol->origin = NULL;
        value = symbol;
    }
    *value_of(variable) = value;
}

static void change_variable(Variable *variable, const Expr *target, const Value *value) {
    if (trace.now.is_after_longjmp)
        variable->is_set_after_longjmp = true;
    else if (variable->is_older_than_setjmp && !variable->change_after_setjmp)
        variable->change_after_setjmp = target;
    variable->changed_at = target->location;
    set_variable(variable, value);
}

// Places.

static const Value *address_of_literal(const Expr *literal) {
    Object *object = new_object(OBJECT_LITERAL);
    object->origin = literal;
    object->has_size = true;
    object->size.constant = (int64_t)literal->string->size;
    Value *address = new_pointer(object);
    address->is_not_zero = true;
    return address;
}

static const Expr *decayed_array(const Expr *pointer) {
    return pointer->kind == EXPR_ADDRESS && is_array(pointer->operand->type) &&
                   pointer->type->base->size == pointer->operand->type->base->size
               ? pointer->operand
               : NULL;
}

// a[i] has become *(a + bytes).
static const Value *locate_pointee(const Expr *lvalue, bool is_accessed) {
    const Expr *base = lvalue->operand, *bytes = NULL;
    if (base->kind == EXPR_ADD) {
        bytes = base->right;
        base = base->left;
    }
    const Expr *array = decayed_array(base);
    const Value *pointer = array ? find_address(array, is_accessed) : evaluate(base);
    const Value *offset = bytes ? evaluate(bytes) : NULL;
    if (array && offset && !check_subscript(array, offset, lvalue, is_accessed))
        return moved(pointer, NULL);
    if (!array && is_accessed && pointer && !check_pointer(pointer, base)) {
        expose(pointer);
        return NULL;
    }
    return bytes ? moved(pointer, offset) : object_of(pointer) ? pointer : NULL;
}

static const Value *locate_part(const Expr *lvalue, bool is_accessed) {
    const Value *whole = find_address(lvalue->operand, is_accessed);
    if (lvalue->kind != EXPR_MEMBER || lvalue->member->offset_variable)
        return moved(whole, NULL);
    int64_t offset = (int64_t)lvalue->member->offset;
    return offset ? moved(whole, &(Value){.low = offset, .high = offset}) : whole;
}

const Value *find_address(const Expr *lvalue, bool is_accessed) {
    if (!trace.now.is_reachable || !go_deeper())
        return NULL;
    const Value *address = NULL;
    switch (lvalue->kind) {
    case EXPR_SYMBOL:
        address = variable_of(lvalue) ? NULL : address_of_variable(lvalue->symbol);
        break;
    case EXPR_STRING: address = address_of_literal(lvalue); break;
    case EXPR_COMPOUND_LITERAL:
        initialize(lvalue->symbol, lvalue->initializer);
        address = address_of_variable(lvalue->symbol);
        break;
    case EXPR_DEREFERENCE: address = locate_pointee(lvalue, is_accessed); break;
    case EXPR_MEMBER:
    case EXPR_REAL_PART:
    case EXPR_IMAGINARY_PART: address = locate_part(lvalue, is_accessed); break;
    default: evaluate(lvalue);
    }
    trace.depth--;
    return address;
}

// Writing.

void assign(const Expr *target, const Value *value) {
    Variable *variable = variable_of(target);
    if (variable)
        change_variable(variable, target, value);
    else
        store(find_address(target, true), target, value);
}

// `x = x` is a way to say that a variable is unused, or needs no value.
static const Value *evaluate_for(const Symbol *target, const Expr *value) {
    return value->kind == EXPR_SYMBOL && value->symbol == target ? NULL : evaluate(value);
}

static void initialize_text(const Value *address, const InitializerItem *item) {
    const StringLiteral *string = item->value->string;
    const Type *array = address->object->symbol->type;
    if (item->offset || !is_array(array) || array->base->size != 1)
        return;
    size_t length = strnlen(string->bytes, MIN(string->size, item->size));
    if (length < array->size)
        write_string(address, (int64_t)length);
    else
        add_fact((Fact){FACT_UNTERMINATED, .object = address->object, .end = (int64_t)length,
                        .origin = item->value});
}

// char word[] = {'h', 'i'};
static bool has_no_zero(const Symbol *symbol, const Initializer *initializer) {
    const Type *type = symbol->type;
    if (!is_array(type) || type->base->kind != TYPE_CHAR || initializer->count != type->size)
        return false;
    for (size_t i = 0; i < initializer->count; i++)
        if (initializer->items[i].value->kind != EXPR_INTEGER ||
            !initializer->items[i].value->value.low)
            return false;
    return initializer->count > 0;
}

void initialize(Symbol *symbol, const Initializer *initializer) {
    enum { MOST_REMEMBERED = 4 };
    if (initializer->setup)
        evaluate(initializer->setup);
    Variable *variable = variable_of_symbol(symbol);
    if (variable) {
        set_variable(variable, initializer->count == 1
                                   ? evaluate_for(symbol, initializer->items[0].value)
                                   : NULL);
        return;
    }
    const Value *address = address_of_variable(symbol);
    if (address && !address->object->symbol)
        address = NULL;
    for (size_t i = 0; i < initializer->count; i++) {
        const InitializerItem *item = &initializer->items[i];
        if (item->value->kind == EXPR_STRING) {
            if (address)
                initialize_text(address, item);
            continue;
        }
        const Value *value = evaluate_for(symbol, item->value);
        expose(value);
        int64_t offset = (int64_t)item->offset;
        if (address && value && i < MOST_REMEMBERED && !item->bit_field)
            remember(moved(address, new_range(offset, offset)), item->value, value);
    }
    if (address && has_no_zero(symbol, initializer))
        add_fact((Fact){FACT_UNTERMINATED, .object = address->object,
                        .end = (int64_t)initializer->count,
                        .origin = initializer->items[initializer->count - 1].value});
}

static const Value *evaluate_assignment(const Expr *expr) {
    const Expr *target = expr->left;
    const Value *value =
        evaluate_for(target->kind == EXPR_SYMBOL ? target->symbol : NULL, expr->right);
    assign(target, value);
    return bit_field_of(target) ? NULL : value;
}

static const Value *evaluate_modification(const Expr *expr) {
    const Expr *target = expr->left;
    const Value *right = evaluate(expr->right);
    Variable *variable = variable_of(target);
    const Value *address = variable ? NULL : find_address(target, true);
    if (!trace.now.is_reachable)
        return NULL;
    const Value *old = variable ? read_variable(variable, target) : load(address, target);
    const Value *left = converted(old, target->type, expr->computation);
    const Value *value = converted(calculated(expr->operation, left, right, expr->computation),
                                   expr->computation, target->type);
    if (variable)
        change_variable(variable, target, value);
    else
        store(address, target, value);
    return expr->is_postfix ? old : bit_field_of(target) ? NULL : value;
}

// Operators.

static const Value *evaluate_number(const Expr *expr) {
    int64_t number = (int64_t)expr->value.low;
    if (is_pointer(expr->type)) {
        if (number)
            return NULL;
        Value *null = new_pointer(NULL);
        null->is_null = true;
        null->origin = expr;
        return null;
    }
    bool fits = expr->type->width <= 64 && (number >= 0 || !expr->type->is_unsigned) &&
                number != INT64_MAX && number != INT64_MIN;
    return fits ? new_range(number, number) : NULL;
}

static const Value *evaluate_choice(const Expr *expr) {
    State otherwise, then;
    Fork fork = begin_fork();
    split(expr->condition, true, &otherwise);
    const Value *first = evaluate(expr->then);
    copy_state(&then, &trace.now);
    resume(&otherwise);
    const Value *second = evaluate(expr->otherwise);
    const Value *value = !then.is_reachable        ? second
                         : !trace.now.is_reachable ? first
                                                   : either(first, second);
    join(&trace.now, &then, false);
    end_fork(fork);
    return value;
}

static const Value *evaluate_truth(const Expr *expr) {
    State otherwise;
    Fork fork = begin_fork();
    split(expr, true, &otherwise);
    const Value *value = new_range(!otherwise.is_reachable, trace.now.is_reachable);
    join(&trace.now, &otherwise, false);
    end_fork(fork);
    return trace.now.is_reachable && is_integer(expr->type) ? value : NULL;
}

static const Value *evaluate_conversion(const Expr *expr) {
    if (is_void(expr->type) && !expr->has_effects) // (void)x reads nothing
        return NULL;
    const Value *value = evaluate(expr->operand);
    if (is_void(expr->type))
        return NULL;
    if (expr->operand->kind == EXPR_CALL && object_of(value) && is_pointer(expr->type))
        check_allocated_type(expr, value);
    return converted(value, expr->operand->type, expr->type);
}

static const Value *evaluate_operator(const Expr *expr) {
    if (expr_kind_is(expr->kind, COMPARES | SHORT_CIRCUITS) || expr->kind == EXPR_NOT)
        return evaluate_truth(expr);
    if (expr_kind_is(expr->kind, HAS_OPERAND)) {
        const Value *operand = evaluate(expr->operand);
        expose(operand);
        return expr->kind == EXPR_NEGATE
                   ? calculated(EXPR_MULTIPLY, operand, new_range(-1, -1), expr->type)
                   : NULL;
    }
    const Value *left = evaluate(expr->left), *right = evaluate(expr->right);
    if (is_pointer(expr->left->type) && !is_pointer(expr->type))
        return NULL;
    if (right && (expr->kind == EXPR_SHIFT_LEFT || expr->kind == EXPR_SHIFT_RIGHT))
        check_shift_range(expr, right);
    if (right && (expr->kind == EXPR_DIVIDE || expr->kind == EXPR_REMAINDER))
        check_divisor(expr, right);
    return calculated(expr->kind, left, right, expr->type);
}

static const Value *evaluate_by_kind(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_FLOATING:
    case EXPR_LABEL:
    case EXPR_ERROR: return NULL;
    case EXPR_SYMBOL:
    case EXPR_STRING:
    case EXPR_COMPOUND_LITERAL:
    case EXPR_DEREFERENCE:
    case EXPR_MEMBER:
    case EXPR_REAL_PART:
    case EXPR_IMAGINARY_PART: return load(find_address(expr, !is_void(expr->type)), expr);
    case EXPR_ADDRESS: return find_address(expr->operand, is_function(expr->operand->type));
    case EXPR_CONVERT: return evaluate_conversion(expr);
    case EXPR_ASSIGN: return evaluate_assignment(expr);
    case EXPR_MODIFY: return evaluate_modification(expr);
    case EXPR_CONDITIONAL: return evaluate_choice(expr);
    case EXPR_CALL:
    case EXPR_BUILTIN: return follow_call(expr);
    case EXPR_STATEMENTS: return follow_block(expr->block, expr->result);
    case EXPR_COMMA:
        if (expr->left->has_effects)
            evaluate(expr->left);
        return evaluate(expr->right);
    case EXPR_VA_ARG: overwrite(evaluate(expr->operand), INT64_MAX); return NULL;
    default: return evaluate_operator(expr);
    }
}

const Value *evaluate(const Expr *expr) {
    if (!trace.now.is_reachable)
        return NULL;
    if (expr->kind == EXPR_INTEGER)
        return evaluate_number(expr);
    Variable *variable = variable_of(expr);
    if (variable)
        return read_variable(variable, expr);
    if (!go_deeper())
        return NULL;
    const Value *value = evaluate_by_kind(expr);
    trace.depth--;
    return value;
}

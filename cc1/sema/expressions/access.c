// The expressions that name objects or ask about them: identifiers, & and *, subscripts, members,
// sizeof and _Alignof.
#include "cc1/sema/constants/arithmetic.h"
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/intrinsics/intrinsic.h"
#include "cc1/sema/messages/suggest.h"
#include "cc1/sema/nested/nested.h"
#include "cc1/sema/statements/jump.h"
#include "cc1/sema/types/record.h"
#include "cc1/sema/warnings/warnings.h"

// The name is then declared with the error type, so that it is reported only once in a function,
// or once in all if the cause is a missing header.
static Expr *report_undeclared(Name *name, Location location) {
    Symbol *stand_in = new_symbol(SYMBOL_STATIC, name, ERROR_TYPE, location);
    stand_in->is_implicit = !lacks_header(name);
    name->ordinary = NULL;
    report_unknown_name(name, location, WANT_VALUE);
    bind_at_file_scope(stand_in);
    return error_expr(location);
}

static bool stands_in_for_other_function(const Symbol *symbol) {
    return symbol->is_implicit && symbol->kind == SYMBOL_STATIC && unit.function &&
           symbol->location < unit.function->tree.symbol->location;
}

Expr *build_identifier(Name *name, Location location) {
    const Binding *binding = name->ordinary;
    if (!binding || UNLIKELY(stands_in_for_other_function(binding->symbol)))
        return report_undeclared(name, location);
    Symbol *symbol = binding->symbol;
    symbol->is_mentioned = true;
    if (UNLIKELY(symbol->attributes))
        check_deprecation(symbol, location);
    if (symbol->kind == SYMBOL_ENUMERATOR && !is_error(symbol->type)) {
        Expr *number = new_number(symbol->type, symbol->value, location);
        number->origin = OF_ENUMERATOR;
        number->origin_type = symbol->enumeration;
        return number;
    }
    symbol->read_count++;
    note_use(symbol);
    note_mention(symbol, location);
    if (symbol->linkage == LINKAGE_INTERNAL && unit.function && unit.function->is_inline_definition)
        warning_at(WARNING_CONSTRAINT, location,
                   "'%s' is static but used in the inline function '%s', which is not static",
                   name_text(name), name_text(unit.function->tree.symbol->name));
    Expr *expr = new_variable(symbol, location);
    if (binding->type)
        expr->type = binding->type;
    return expr;
}

// The variable that an lvalue is, or is a part of; or NULL.
static Symbol *enclosing_variable(const Expr *lvalue) {
    while (expr_kind_is(lvalue->kind, SELECTS_PART))
        lvalue = lvalue->operand;
    bool is_variable = lvalue->kind == EXPR_SYMBOL || lvalue->kind == EXPR_COMPOUND_LITERAL;
    return is_variable ? lvalue->symbol : NULL;
}

Expr *take_address(Expr *operand, Type *pointer) {
    Symbol *variable = enclosing_variable(operand);
    if (variable)
        variable->is_address_taken = true;
    if (variable && UNLIKELY(variable->details->stands_for))
        use_stand_in(variable, operand->range);
    return new_unary(EXPR_ADDRESS, pointer, operand);
}

Expr *build_address(Expr *operand, Location location) {
    if (is_invalid(operand))
        return operand;
    if (operand->kind == EXPR_SYMBOL && is_void(operand->type) && !operand->type->qualifiers)
        note_extension(location, "taking the address of a void object");
    const Symbol *variable = enclosing_variable(operand);
    if (!operand->is_lvalue && !is_function(operand->type))
        error_in(operand->range,
                 "cannot take the address of this expression, which is not an lvalue");
    else if (bit_field_of(operand))
        error_in(operand->range, "cannot take the address of the bit-field '%s'",
                 name_text(operand->member->name));
    else if (is_reversed(operand->type) && !is_array(operand->type))
        error_in(operand->range,
                 "cannot take the address of a number in a big-endian struct or union");
    else if (variable && variable->is_register)
        error_in(operand->range, "cannot take the address of a 'register' variable");
    else
        return take_address(operand, pointer_to(operand->type));
    return error_expr(location);
}

Expr *build_dereference(Expr *operand, Location location) {
    operand = rvalue(operand);
    if (is_invalid(operand))
        return operand;
    if (!is_pointer(operand->type) || operand->type->flavour == FLAVOUR_NULLPTR) {
        error_at(location, "unary '*' needs a pointer, not %s", quote_type(value_type(operand)));
        return error_expr(location);
    }
    if (warning_is_enabled(WARNING_STRICT_ALIASING) && operand->kind == EXPR_CONVERT)
        check_punned_access(operand);
    Type *type = operand->type->base;
    Expr *expr = new_unary(EXPR_DEREFERENCE, type, operand);
    expr->location = location;
    expr->is_lvalue = !is_function(type);
    expr->has_effects |= is_volatile_or_atomic(type);
    return expr;
}

Expr *build_subscript(Expr *base, Expr *index, Location location) {
    if (is_vector(base->type))
        base = take_address(base,
                            pointer_to(add_qualifiers(base->type->base, base->type->qualifiers)));
    base = rvalue(base);
    index = rvalue(index);
    if (is_invalid(base) || is_invalid(index))
        return error_expr(location);
    const Expr *pointer = is_pointer(index->type) && !is_pointer(base->type) ? index : base;
    const Expr *count = pointer == base ? index : base;
    if (!is_pointer(pointer->type) || is_function(pointer->type->base)) {
        error_in(pointer->range, "only an array or a pointer to an object can be indexed, not %s",
                 quote_type(as_written(pointer)->type));
        return error_expr(location);
    }
    if (!is_integer(count->type)) {
        error_in(count->range, "an array index must be an integer, not %s",
                 quote_type(value_type(count)));
        return error_expr(location);
    }
    if (count == index)
        check_subscript_type(index);
    return build_dereference(build_arithmetic(EXPR_ADD, base, index, location), location);
}

// The type of a member's value. Arithmetic on a bit-field wider than int keeps to its width.
static Type *member_type(const Member *member) {
    Type *type = member->type;
    unsigned width = member->bit_width;
    if (!member->is_bit_field || width <= INT_TYPE->width || width == type->width ||
        type->kind == TYPE_BIT_INT)
        return type;
    Type *exact = width == INT64_TYPE->width
                      ? integer_of_size(width / 8, type->is_unsigned)
                      : bit_int_type(width, type->is_unsigned, FLAVOUR_BIT_FIELD);
    return add_qualifiers(exact, type->qualifiers);
}

static Expr *select_member(Expr *record, Member *member, Location location) {
    unsigned inherited =
        record->type->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE | QUALIFIER_SPACES);
    Type *type = add_qualifiers(member_type(member), inherited);
    Expr *expr = new_unary(EXPR_MEMBER, type, record);
    expr->member = member;
    expr->location = location;
    expr->is_lvalue = record->is_lvalue;
    expr->has_effects |= is_volatile_or_atomic(type);
    return expr;
}

// The struct or union that stands before `.` or `->`, or an error.
static Expr *record_operand(Expr *base, const Name *name, bool is_arrow, Location location) {
    if (is_arrow || is_array(base->type))
        base = is_record(base->type) ? base : rvalue(base);
    const Type *type = base->type;
    if (is_error(type))
        return base;
    const Type *record = is_pointer(type) ? type->base : type;
    if (!is_record(record)) {
        error_at(location, "cannot take the member '%s' of %s, which is not %sa struct or union",
                 name_text(name), quote_type(value_type(base)), is_arrow ? "a pointer to " : "");
    } else if (is_arrow != is_pointer(type)) {
        error_in(base->range, "%s is %sa pointer; did you mean to use '%s'?",
                 quote_type(value_type(base)), is_arrow ? "not " : "", is_arrow ? "." : "->");
    } else if (!record->is_complete) {
        error_at(location, "cannot take the member '%s' of the incomplete type %s", name_text(name),
                 quote_type(record));
        explain_incomplete_type(record);
    } else {
        return is_arrow ? build_dereference(base, location) : base;
    }
    return error_expr(location);
}

Expr *build_member(Expr *base, Name *name, bool is_arrow, Location location) {
    Expr *expr = record_operand(base, name, is_arrow, location);
    if (is_invalid(expr))
        return expr;
    Member *member;
    do { // through any anonymous members
        member = find_member(expr->type->tag, name);
        if (!member) {
            report_unknown_member(expr->type, name, location);
            return error_expr(location);
        }
        expr = select_member(expr, member, location);
    } while (!member->name);
    if (member->is_deprecated)
        warning_at(WARNING_DEPRECATED_DECLARATIONS, location, "'%s' is deprecated",
                   name_text(name));
    return expr;
}

Expr *build_complex_part(ExprKind kind, Expr *operand, Location location) {
    Type *type = operand->type;
    if (is_complex(type) && operand->is_provisional)
        return with_excess_precision(build_complex_part(kind, operand->operand, location),
                                     type->base);
    if (is_complex(type)) {
        Expr *part = new_unary(
            kind, add_qualifiers(type->base, type->qualifiers & ~QUALIFIER_ATOMIC), operand);
        part->is_lvalue = operand->is_lvalue;
        return part;
    }
    if (is_real(type) && kind == EXPR_IMAGINARY_PART) {
        Bits zero; // a decimal one has bits for its exponent
        fold_conversion((Bits){0}, INT_TYPE, type, &zero);
        return new_sequence(operand->has_effects ? operand : NULL,
                            new_number(type->unqualified, zero, location));
    }
    if (is_real(type) || is_error(type))
        return operand;
    error_at(location, "%s has no real or imaginary part", quote_type(type));
    return error_expr(location);
}

static bool can_measure(const char *keyword, const Type *type, const Expr *operand,
                        Location location) {
    if (is_error(type))
        return false;
    if (operand && operand->kind == EXPR_MEMBER && operand->member->is_bit_field) {
        error_at(location, "cannot apply '%s' to a bit-field", keyword);
        return false;
    }
    if (is_void(type) || is_function(type)) {
        pedantic_at(location, "ISO C does not allow '%s' of %s", keyword, quote_type(type));
    } else if (!type->is_complete) {
        error_at(location, "cannot apply '%s' to the incomplete type %s", keyword,
                 quote_type(type));
        explain_incomplete_type(type);
        return false;
    }
    return true;
}

Expr *build_sizeof(Type *type, Expr *operand, Location location) {
    if (!can_measure("sizeof", type, operand, location))
        return error_expr(location);
    if (operand && operand->kind == EXPR_SYMBOL && operand->symbol->is_array_parameter &&
        warning_in(WARNING_SIZEOF_ARRAY_ARGUMENT, operand->range,
                   "'sizeof' on the array parameter '%s' gives the size of the pointer %s",
                   name_text(operand->symbol->name), quote_type(type)))
        note_at(operand->symbol->location, "declared here; pass the length as another parameter");
    Expr *size = size_of(type, location);
    if (!type->has_variable_size) {
        size->origin = operand ? OF_SIZE_OF_OPERAND : OF_SIZE_OF_TYPE;
        if (operand)
            size->measured = operand;
        else
            size->origin_type = type;
        return size;
    }
    // The operand is evaluated, since that may be what sets the size.
    if (operand && operand->has_effects)
        return new_sequence(is_array(type) ? rvalue(operand) : operand, size);
    return new_unary(EXPR_CONVERT, SIZE_TYPE, size);
}

Expr *build_alignof(Type *type, Expr *operand, bool is_preferred, Location location) {
    uint32_t alignment = is_preferred || operand ? preferred_alignment(type) : type->alignment;
    if (operand && operand->kind == EXPR_SYMBOL && !is_error(type))
        alignment = symbol_alignment(operand->symbol);
    else if (operand && operand->kind == EXPR_MEMBER && !operand->member->is_bit_field)
        alignment = operand->member->alignment;
    else if (!can_measure("_Alignof", type, operand, location))
        return error_expr(location);
    return new_integer(SIZE_TYPE, alignment, location);
}

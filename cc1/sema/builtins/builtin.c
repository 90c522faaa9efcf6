// Checking calls of the builtins that are not library functions, other than the atomic ones.
#include "cc1/sema/builtins/builtin.h"

#include "cc1/sema/attributes/function_settings.h"
#include "cc1/sema/constants/constant.h"
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/statements/jump.h"
#include "cc1/sema/warnings/warnings.h"
#include "lib/bit_int/calls.h"
#include "lib/c/characters.h"

// A call whose arguments have been read as values.
typedef struct BuiltinCall {
    BuiltinId id;
    Expr **arguments;
    uint32_t count;
    Range range;
} BuiltinCall;

bool check_argument_count(BuiltinId builtin, uint32_t count, uint32_t least, uint32_t most,
                          Range range) {
    if (count < least || count > most)
        error_in(range, "too %s arguments to function '%s'", count < least ? "few" : "many",
                 builtin_name(builtin));
    return count >= least && count <= most;
}

static bool takes(const BuiltinCall *call, uint32_t least, uint32_t most) {
    return check_argument_count(call->id, call->count, least, most, call->range);
}

static Expr *failed(const BuiltinCall *call) {
    return error_expr(call->range.start);
}

static Expr *bad_argument(const BuiltinCall *call, uint32_t index, const char *wanted) {
    error_in(call->arguments[index]->range, "argument %u of '%s' must be %s", index + 1,
             builtin_name(call->id), wanted);
    return failed(call);
}

// A builtin that only computes a value, which is worked out now if it can be.
static Expr *pure_builtin(const BuiltinCall *call, Type *type) {
    Expr *expr = new_builtin(call->id, type, call->arguments, call->count, call->range.start);
    bool are_numbers = true;
    expr->has_effects = false;
    for (uint32_t i = 0; i < call->count; i++) {
        expr->has_effects |= call->arguments[i]->has_effects;
        are_numbers &= is_number(call->arguments[i]);
    }
    Constant constant;
    if (are_numbers && evaluate_constant(expr, &constant))
        return new_number(type, constant.value, call->range.start);
    return expr;
}

static bool is_microsoft_list(const Expr *list) {
    return is_pointer(list->type) && list->type->convention == CONVENTION_MICROSOFT;
}

static bool is_list_a_value(Convention convention) {
    return convention == CONVENTION_MICROSOFT || !is_array(va_list_type());
}

// A list that is a pointer or a struct does not decay, so the builtins take its address.
static Expr *address_of_list(Expr *list, Convention convention) {
    bool is_microsoft = convention == CONVENTION_MICROSOFT;
    if (is_microsoft ? is_microsoft_list(list) : list->type->canonical == va_list_type())
        return build_address(list, list->range.start);
    if (!is_invalid(list))
        error_in(list->range, "this argument must be a '%s'",
                 is_microsoft ? "__builtin_ms_va_list" : "va_list");
    return error_expr(list->location);
}

// For a list that is not an array.
static Expr *build_end_or_copy(BuiltinCall *call, uint32_t count, Convention convention) {
    if (!takes(call, count, count))
        return failed(call);
    Expr *effect = call->arguments[0];
    if (is_invalid(address_of_list(effect, convention)))
        return failed(call);
    if (count == 2)
        effect = build_assignment(effect, call->arguments[1], call->range.start);
    return build_cast(VOID_TYPE, effect, call->range.start);
}

static Expr *build_va_start(BuiltinCall *call, Convention convention) {
    if (!takes(call, is_at_least(C23) ? 1 : 2, 2))
        return failed(call);
    const Function *function = unit.function ? &unit.function->tree : NULL;
    if (!function || !function->symbol->type->is_variadic) {
        error_in(call->range, "'va_start' is used in a function without '...'");
        return failed(call);
    }
    if (convention != (function->symbol->type->convention & CONVENTION_MICROSOFT)) {
        error_in(
            call->range,
            "'__builtin_ms_va_start' is for functions with the attribute 'ms_abi', and 'va_start' for all others");
        return failed(call);
    }
    if (call->count == 2)
        check_last_parameter(function, call->arguments[1]);
    Expr *list = is_list_a_value(convention)
                     ? address_of_list(call->arguments[0], convention)
                     : convert_as_if_assigned(call->arguments[0], pointer_to(va_list_type()->base),
                                              (Purpose){.kind = TO_PASS, .argument = 1});
    return new_builtin(BUILTIN_VA_START, VOID_TYPE, &list, 1, call->range.start);
}

Expr *build_va_arg(Expr *list, Type *type, Location location) {
    Convention convention = is_microsoft_list(list) ? CONVENTION_MICROSOFT : CONVENTION_SYSTEM_V;
    list = is_list_a_value(convention) ? address_of_list(list, convention) : rvalue(list);
    if (is_invalid(list) || is_error(type))
        return error_expr(location);
    if (!is_list_a_value(convention) &&
        (!is_pointer(list->type) || list->type->base->canonical != va_list_type()->base)) {
        error_in(list->range, "the first argument of 'va_arg' must be a 'va_list'");
        return error_expr(location);
    }
    if (space_of(list->type->base)) {
        error_in(list->range, "a 'va_list' in a named address space is not supported");
        return error_expr(location);
    }
    if (!type->is_complete || is_function(type) || is_array(type)) {
        error_at(location, "no argument can have the type %s", quote_type(type));
        return error_expr(location);
    }
    Expr *argument = new_unary(EXPR_VA_ARG, type->unqualified, list);
    argument->has_effects = true;
    Type *passed = promote_argument(argument)->type;
    if (passed->size != type->size)
        warning_at(WARNING_UNNAMED, location, "%s is promoted to %s when passed through '...'",
                   quote_type(type), quote_type(passed));
    argument->type = passed;
    return convert(argument, type);
}

// Whether its only calls are to string functions that just read, which the optimiser either works
// out or drops.
static bool only_reads(const Expr *expr) {
    while (expr->has_effects && expr->kind != EXPR_CALL) {
        if (expr_kind_is(expr->kind, CALCULATES | COMPARES) && only_reads(expr->right))
            expr = expr->left;
        else if (expr->kind == EXPR_CONVERT || expr->kind == EXPR_NOT)
            expr = expr->operand;
        else
            return false;
    }
    if (!expr->has_effects)
        return true;
    const Symbol *function = called_function(expr);
    for (uint32_t i = 0; i < expr->argument_count; i++)
        if (expr->arguments[i]->has_effects)
            return false;
    return function && !function->has_body &&
           (function->builtin == BUILTIN_STRLEN || function->builtin == BUILTIN_STRCMP);
}

// `x && 0` and `x || 1` have one value whatever x is.
static bool is_settled_by_right(const Expr *expr, bool *is_true) {
    return (expr->kind == EXPR_LOGICAL_AND || expr->kind == EXPR_LOGICAL_OR) &&
           only_reads(expr->left) && evaluate_condition(expr->right, is_true) &&
           *is_true == (expr->kind == EXPR_LOGICAL_OR);
}

static Expr *build_constant_p(BuiltinCall *call) {
    if (!takes(call, 1, 1))
        return failed(call);
    const Expr *argument = call->arguments[0];
    bool is_true;
    while (argument->kind == EXPR_CONDITIONAL && is_settled_by_right(argument->condition, &is_true))
        argument = is_true ? argument->then : argument->otherwise;
    if (is_settled_by_right(argument, &is_true))
        return new_integer(INT_TYPE, true, call->range.start);
    Constant constant;
    bool is_constant = (!argument->is_lvalue || unit.settings->optimization != OPTIMIZE_NONE) &&
                       evaluate_constant(argument, &constant) &&
                       (constant.kind == CONSTANT_NUMBER || constant.kind == CONSTANT_STRING);
    bool may_become_constant = unit.settings->optimization != OPTIMIZE_NONE && unit.function &&
                               !unit.is_in_static_initializer && only_reads(argument) &&
                               is_real(argument->type);
    if (is_constant || !may_become_constant)
        return new_integer(INT_TYPE, is_constant, call->range.start);
    Expr *question = pure_builtin(call, INT_TYPE);
    question->has_effects = false;
    return question;
}

// The numbers of gcc's typeclass.h.
static int type_class(const Type *type) {
    enum { INTEGER = 1, POINTER = 5, REAL = 8, COMPLEX = 9, STRUCT = 12, UNION = 13, OTHER = -1 };
    if (is_real(type))
        return is_integer(type) ? INTEGER : REAL;
    if (is_record(type))
        return type->kind == TYPE_STRUCT ? STRUCT : UNION;
    return is_pointer(type) ? POINTER : is_complex(type) ? COMPLEX : OTHER;
}

static Expr *build_complex(BuiltinCall *call) {
    if (!takes(call, 2, 2))
        return failed(call);
    Expr *real = call->arguments[0], *imaginary = call->arguments[1];
    if (!is_floating(real->type))
        return bad_argument(call, 0, "a real floating value");
    if (is_decimal(real->type))
        return bad_argument(call, 0, "a binary floating value");
    if (real->type->canonical != imaginary->type->canonical)
        return bad_argument(call, 1, "of the same type as the first");
    return new_binary(EXPR_MAKE_COMPLEX, complex_of(real->type), real, imaginary,
                      call->range.start);
}

static Expr *build_source_query(BuiltinCall *call) {
    if (!takes(call, 0, 0))
        return failed(call);
    SourceLine line = source_line(call->range.start);
    if (call->id == BUILTIN_LINE)
        return new_integer(INT_TYPE, line.line, call->range.start);
    const char *text = call->id == BUILTIN_FILE ? line.file
                       : unit.function          ? name_text(unit.function->tree.symbol->name)
                                                : "";
    Type *element = add_qualifiers(CHAR_TYPE, QUALIFIER_CONST);
    return rvalue(new_string(text, strlen(text) + 1, element, call->range.start));
}

// As strtoull in base 0 would, but it keeps the lowest 128 bits. As for the C library's nan, text
// that is not all one number gives no payload.
static Bits read_payload(const char *text) {
    text += strspn(text, " \t+-");
    unsigned base = text[0] != '0' ? 10 : (text[1] | 0x20) == 'x' ? 16 : 8;
    Bits value = {0};
    for (const char *at = text + (base == 16 ? 2 : 0); *at; at++) {
        uint64_t digit = is_hex_digit(*at) ? digit_value(*at) : base;
        if (digit >= base)
            return (Bits){0};
        uint64_t low = (value.low & UINT32_MAX) * base + digit,
                 middle = (value.low >> 32) * base + (low >> 32);
        value = (Bits){middle << 32 | (uint32_t)low, value.high * base + (middle >> 32)};
    }
    return value;
}

static Expr *build_floating_constant(BuiltinCall *call, Type *type) {
    const char *name = builtin_name(call->id);
    if (ends_with(name, "f32") || ends_with(name, "f64"))
        type = floating_type(type->kind, FLAVOUR_INTERCHANGE);
    else if (ends_with(name, "x"))
        type = floating_type(type->kind, FLAVOUR_EXTENDED);
    if (builtin_family(call->id) == FAMILY_INFINITY)
        return new_number(type, floating_infinity(floating_format(type)), call->range.start);
    const char *payload = constant_string(call->arguments[0]);
    if (!payload)
        return bad_argument(call, 0, "a string literal");
    Bits nan = floating_nan(floating_format(type), read_payload(payload),
                            builtin_family(call->id) == FAMILY_QUIET_NAN);
    return new_number(type, nan, call->range.start);
}

static bool is_plain_integer(const Type *type) {
    return is_integer(type) && type->kind != TYPE_BOOL && !is_enum(type);
}

static Expr *build_overflow(BuiltinCall *call) {
    if (!takes(call, 3, 3))
        return failed(call);
    for (uint32_t i = 0; i < 2; i++)
        if (!is_integer(call->arguments[i]->type))
            return bad_argument(call, i, "an integer");
    const Type *result = call->arguments[2]->type;
    if (!is_pointer(result) || !is_plain_integer(result->base) ||
        (result->base->qualifiers & QUALIFIER_CONST))
        return bad_argument(call, 2, "a pointer to an integer that can be changed");
    return new_builtin(call->id, BOOL_TYPE, call->arguments, 3, call->range.start);
}

// __builtin_add_overflow_p(a, b, c) stores into a temporary of the type of c.
static Expr *build_overflow_test(BuiltinCall *call) {
    if (!takes(call, 3, 3))
        return failed(call);
    Expr *left = call->arguments[0], *right = call->arguments[1], *model = call->arguments[2];
    if (!is_plain_integer(model->type))
        return bad_argument(call, 2, "an integer");
    const Member *field = bit_field_of(model);
    Type *type = field ? bit_int_type(field->bit_width, model->type->is_unsigned, FLAVOUR_BIT_FIELD)
                       : value_type(model);
    Expr *effect = model->has_effects ? model : NULL;
    ExprKind operation = call->id == BUILTIN_ADD_OVERFLOW_P   ? EXPR_ADD
                         : call->id == BUILTIN_SUB_OVERFLOW_P ? EXPR_SUBTRACT
                                                              : EXPR_MULTIPLY;
    unsigned exact_width = left->type->width + right->type->width + 2;
    if (left->kind == EXPR_INTEGER && right->kind == EXPR_INTEGER &&
        exact_width <= WIDEST_BIT_INT) {
        const Type *wide = bit_int_type(exact_width, false, FLAVOUR_STANDARD);
        Bits first, second, exact;
        fold_conversion(left->value, left->type, wide, &first);
        fold_conversion(right->value, right->type, wide, &second);
        fold_binary(operation, wide, first, second, &exact);
        bool overflows = !integer_fits(exact, wide, type->width, type->is_unsigned);
        return new_sequence(effect, new_integer(BOOL_TYPE, overflows, call->range.start));
    }
    Expr *temporary = new_variable(new_hidden_variable(type, model->location), model->location);
    call->arguments[2] = take_address(temporary, pointer_to(type));
    call->id = builtin_becomes(call->id);
    return new_sequence(effect, build_overflow(call));
}

static Expr *build_classification(BuiltinCall *call) {
    uint32_t last = call->id == BUILTIN_FPCLASSIFY ? FLOATING_CLASS_COUNT : 0;
    if (!takes(call, last + 1, last + 1))
        return failed(call);
    for (uint32_t i = 0; i < last; i++)
        call->arguments[i] = convert_as_if_assigned(call->arguments[i], INT_TYPE,
                                                    (Purpose){.kind = TO_PASS, .argument = i + 1});
    if (!is_floating(call->arguments[last]->type))
        return bad_argument(call, last, "a real floating value");
    return pure_builtin(call, INT_TYPE);
}

static Expr *build_floating_comparison(BuiltinCall *call) {
    if (!takes(call, 2, 2))
        return failed(call);
    Expr **operands = call->arguments;
    for (uint32_t i = 0; i < 2; i++)
        if (!is_real(operands[i]->type))
            return bad_argument(call, i, "a real value");
    if (mixes_radixes(operands[0]->type, operands[1]->type))
        return report_mixed_radixes(operands[0], operands[1], call->range.start);
    Type *type = common_type(promoted_type(operands[0]), promoted_type(operands[1]));
    if (!is_floating(type))
        return bad_argument(call, 0, "a real floating value");
    operands[0] = convert(operands[0], evaluation_type(type));
    operands[1] = convert(operands[1], evaluation_type(type));
    return pure_builtin(call, INT_TYPE);
}

// Makes an argument an EXPR_INTEGER, or reports that it is none.
static bool fold_argument(BuiltinCall *call, uint32_t index) {
    Expr **argument = &call->arguments[index];
    Bits value;
    if (!evaluate_integer(*argument, &value))
        return !is_invalid(bad_argument(call, index, "a constant"));
    *argument = folded_from(*argument, value_type(*argument), value);
    return true;
}

static bool is_alignment_in_bits(uint64_t bits) {
    return is_power_of_two(bits) && bits >= 8 && bits <= UINT32_MAX;
}

static Expr *build_cpu_query(BuiltinCall *call) {
    const char *name = constant_string(call->arguments[0]);
    if (!name)
        return bad_argument(call, 0, "a string literal");
    const Processor *processor = processor_of(options.target);
    bool is_kind = call->id == BUILTIN_CPU_IS;
    int question = is_kind ? processor->run_time_kind(name) : processor->run_time_feature(name);
    if (question >= 0) {
        Expr *number = new_integer(INT_TYPE, question, call->range.start);
        return new_builtin(call->id, INT_TYPE, &number, 1, call->range.start);
    }
    error_in(call->arguments[0]->range, "testing for the %s '%s' is not supported",
             is_kind ? "processor" : "feature", name);
    return failed(call);
}

static Expr *build_object_size(BuiltinCall *call) {
    if (!fold_argument(call, 1))
        return failed(call);
    uint64_t kind = call->arguments[1]->value.low, size;
    if (kind > 3)
        return bad_argument(call, 1, "from 0 to 3");
    if (find_object_size(call->arguments[0], kind, &size))
        return new_integer(SIZE_TYPE, size, call->range.start);
    return pure_builtin(call, SIZE_TYPE);
}

// The function's registers now mean more than its type says, so no caller may look into it.
// Nothing may come between __builtin_return's loading of the result and the epilogue.
static bool prepare_untyped_function(const BuiltinCall *call) {
    Function *function = unit.function ? &unit.function->tree : NULL;
    if (!function || function->outer || function->symbol->type->convention & CONVENTION_MICROSOFT) {
        error_in(call->range, "'%s' must be in a function that is neither nested nor 'ms_abi'",
                 builtin_name(call->id));
        return false;
    }
    function->symbol->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_NOIPA);
    function->saves_arguments |= call->id == BUILTIN_APPLY_ARGS;
    Settings *settings = stop_optimizing();
    if (call->id == BUILTIN_RETURN) {
        function->symbol->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_NO_STACK_PROTECTOR);
        settings->checks = settings->hooks = settings->cleared_registers = 0;
    }
    return true;
}

// The arguments already suit the signature.
static Expr *build_prototyped(BuiltinCall *call, Type *result) {
    BuiltinId id = call->id;
    call->id = builtin_becomes(id);
    switch (builtin_family(id)) {
    case FAMILY_INFINITY:
    case FAMILY_QUIET_NAN:
    case FAMILY_SIGNALLING_NAN: return build_floating_constant(call, result);
    case FAMILY_OVERFLOW: return build_overflow(call);
    case FAMILY_PURE: return pure_builtin(call, result);
    default: break;
    }
    Expr *effects = NULL;
    switch (id) {
    case BUILTIN_OBJECT_SIZE:
    case BUILTIN_DYNAMIC_OBJECT_SIZE: return build_object_size(call);
    case BUILTIN_CPU_IS:
    case BUILTIN_CPU_SUPPORTS: return build_cpu_query(call);
    case BUILTIN_FRAME_ADDRESS:
    case BUILTIN_RETURN_ADDRESS:
    case BUILTIN_ALLOCA_WITH_ALIGN:
        if (!fold_argument(call, call->count - 1))
            return failed(call);
        if (id != BUILTIN_ALLOCA_WITH_ALIGN && call->arguments[0]->value.low)
            warning_in(WARNING_FRAME_ADDRESS, call->range,
                       "a caller's frame may be impossible to find, so any level but 0 is unsafe");
        if (id == BUILTIN_ALLOCA_WITH_ALIGN && !is_alignment_in_bits(call->arguments[1]->value.low))
            return bad_argument(call, 1, "a power of 2, from 8 to 2147483648");
        break;
    case BUILTIN_APPLY_ARGS:
    case BUILTIN_RETURN:
        if (!prepare_untyped_function(call))
            return failed(call);
        break;
    case BUILTIN_ASSUME_ALIGNED:
    case BUILTIN_PREFETCH:
        for (; call->count > 1; call->count--)
            if (call->arguments[call->count - 1]->has_effects)
                effects = new_sequence(effects, call->arguments[call->count - 1]);
        break;
    default: break;
    }
    return new_sequence(effects,
                        new_builtin(id, result, call->arguments, call->count, call->range.start));
}

static Expr *build_generic(BuiltinCall *call) {
    BuiltinId id = call->id;
    Location location = call->range.start;
    switch (builtin_family(id)) {
    case FAMILY_SOURCE_QUERY: return build_source_query(call);
    case FAMILY_OVERFLOW: return build_overflow(call);
    case FAMILY_OVERFLOW_TEST: return build_overflow_test(call);
    case FAMILY_CLASSIFICATION: return build_classification(call);
    case FAMILY_COMPARISON: return build_floating_comparison(call);
    default: break;
    }
    switch (id) {
    case BUILTIN_VA_START: return build_va_start(call, CONVENTION_SYSTEM_V);
    case BUILTIN_MS_VA_START: return build_va_start(call, CONVENTION_MICROSOFT);
    case BUILTIN_MS_VA_END: return build_end_or_copy(call, 1, CONVENTION_MICROSOFT);
    case BUILTIN_MS_VA_COPY: return build_end_or_copy(call, 2, CONVENTION_MICROSOFT);
    case BUILTIN_CONSTANT_P: return build_constant_p(call);
    case BUILTIN_COMPLEX: return build_complex(call);
    case BUILTIN_CLASSIFY_TYPE:
        return takes(call, 1, 1)
                   ? new_integer(INT_TYPE, type_class(call->arguments[0]->type), location)
                   : failed(call);
    case BUILTIN_SHUFFLE:
        return takes(call, 2, 3) ? build_shuffle(call->arguments, call->count, location)
                                 : failed(call);
    case BUILTIN_SHUFFLEVECTOR:
        return takes(call, 3, UINT32_MAX)
                   ? build_shuffle_vector(call->arguments, call->count, location)
                   : failed(call);
    default: return build_atomic_builtin(id, call->arguments, call->count, call->range);
    }
}

void note_rounding(const Symbol *callee) {
    if (callee->sets_rounding && unit.function)
        unit.function->tree.symbol->sets_rounding = true;
}

static Expr *build_intrinsic(const BuiltinCall *call, const Symbol *symbol) {
    note_rounding(symbol);
    if (!convert_arguments(symbol->type, symbol, call->arguments, call->count, call->range))
        return failed(call);
    Expr *expr =
        new_builtin(call->id, symbol->type->base, call->arguments, call->count, call->range.start);
    expr->callee = new_expr(EXPR_SYMBOL, symbol->type, call->range.start);
    expr->callee->symbol = (Symbol *)symbol;
    return expr;
}

Expr *build_builtin(const Symbol *symbol, Expr **arguments, uint32_t count, Range range) {
    BuiltinCall call = {symbol->builtin, arguments, count, range};
    if (call.id == BUILTIN_INTRINSIC)
        return build_intrinsic(&call, symbol);
    if (call.id == BUILTIN_TGMATH)
        return build_type_generic_call(arguments, count, range);
    if ((call.id == BUILTIN_VA_END || call.id == BUILTIN_VA_COPY) && !is_array(va_list_type()))
        return build_end_or_copy(&call, symbol->type->parameter_count, CONVENTION_SYSTEM_V);
    if (symbol->type)
        return convert_arguments(symbol->type, symbol, arguments, count, range)
                   ? build_prototyped(&call, symbol->type->base)
                   : failed(&call);
    for (uint32_t i = 0; i < count; i++) {
        arguments[i] = rvalue(arguments[i]);
        if (is_invalid(arguments[i]))
            return failed(&call);
    }
    unsigned size = atomic_size_in_name(symbol->name);
    if (size && count && is_pointer(arguments[0]->type) && !space_of(arguments[0]->type->base))
        arguments[0] = convert(arguments[0], pointer_to(integer_of_size(size, true)));
    return build_generic(&call);
}

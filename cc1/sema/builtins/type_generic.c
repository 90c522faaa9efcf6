// __builtin_tgmath, on which glibc's <tgmath.h> is built. It takes a family of functions and then
// the arguments, and calls the function that suits their types:
//
//     __builtin_tgmath(powf, pow, powl, cpowf, cpow, cpowl, 2.0f, 3)    is    pow(2.0f, 3)
//
// Only the generic parameters count, which are those whose type differs from function to function.
// Their arguments are brought to a common type, with an integer standing for a double.
#include "cc1/sema/builtins/builtin.h"
#include "cc1/sema/expressions/expression.h"

typedef struct Family {
    Expr **functions;
    uint32_t count;
    const Type *first; // the type of the first function
} Family;

// NULL unless it is, or points to, a function with a prototype and a fixed number of parameters.
static const Type *signature_of(const Expr *function) {
    const Type *type = is_pointer(function->type) ? function->type->base : function->type;
    return is_function(type) && type->has_prototype && !type->is_variadic ? type : NULL;
}

static Type *real_part(Type *type) {
    return is_complex(type) ? type->base : type;
}

static bool is_generic(const Family *family, uint32_t parameter) {
    for (uint32_t i = 1; i < family->count; i++)
        if (!types_are_compatible(signature_of(family->functions[i])->parameters[parameter],
                                  family->first->parameters[parameter]))
            return true;
    return false;
}

// A family such as fadd, faddl always rounds to one floating type.
static bool is_narrowing(const Family *family) {
    for (uint32_t i = 1; i < family->count; i++)
        if (!types_are_compatible(signature_of(family->functions[i])->base, family->first->base))
            return false;
    return is_floating(family->first->base);
}

// Whether some generic argument is decimal, or every function takes nothing else.
static bool is_decimal_call(const Family *family, Expr **arguments) {
    bool takes_binary = false;
    for (uint32_t i = 0; i < family->first->parameter_count; i++) {
        if (!is_generic(family, i))
            continue;
        if (is_decimal(arguments[i]->type))
            return true;
        for (uint32_t k = 0; k < family->count; k++)
            takes_binary |= !is_decimal(signature_of(family->functions[k])->parameters[i]);
    }
    return !takes_binary;
}

static Type *stand_in_for_integers(const Family *family, Expr **arguments) {
    if (is_decimal_call(family, arguments))
        return &basic_types[TYPE_DECIMAL64];
    const Type *result = family->first->base;
    bool is_interchange = result->flavour != FLAVOUR_STANDARD || result->kind == TYPE_FLOAT16;
    return is_narrowing(family) && is_interchange ? floating_type(TYPE_DOUBLE, FLAVOUR_INTERCHANGE)
                                                  : DOUBLE_TYPE;
}

// NULL if no parameter is generic, or if the argument for one is no number or does not go with the
// others.
static Type *generic_type(const Family *family, Expr **arguments) {
    Type *common = NULL;
    for (uint32_t i = 0; i < family->first->parameter_count; i++) {
        if (!is_generic(family, i))
            continue;
        Type *given = arguments[i]->type->unqualified;
        if (!is_arithmetic(given))
            return NULL;
        Type *type = is_floating(real_part(given)) ? real_part(given)
                                                   : stand_in_for_integers(family, arguments);
        if ((is_complex(given) && is_decimal(type)) || (common && mixes_radixes(common, type)))
            return NULL;
        type = is_complex(given) ? complex_of(type) : type;
        common = common ? common_type(common, type) : type;
    }
    return common;
}

// The best is an exact match. A real argument may go to a complex function, as for creal, and a
// function that narrows may take any type that holds the argument.
static Expr *choose_function(const Family *family, Type *wanted) {
    uint32_t parameter = 0;
    while (!is_generic(family, parameter))
        parameter++;
    Expr *second_best = NULL;
    bool narrows = is_narrowing(family);
    for (uint32_t i = 0; i < family->count; i++) {
        Type *taken = signature_of(family->functions[i])->parameters[parameter];
        if (!is_floating(real_part(taken)) || mixes_radixes(taken, wanted) ||
            (is_complex(wanted) && !is_complex(taken)))
            continue;
        if (types_are_compatible(taken, wanted))
            return family->functions[i];
        if (!second_best && (narrows ? type_rank(real_part(taken)) >= type_rank(real_part(wanted))
                                     : types_are_compatible(real_part(taken), wanted)))
            second_best = family->functions[i];
    }
    return second_best;
}

static bool find_family(Expr **arguments, uint32_t count, Family *family) {
    const Type *first = count ? signature_of(arguments[0]) : NULL;
    if (!first || count < first->parameter_count + 2)
        return false;
    *family = (Family){arguments, count - first->parameter_count, first};
    for (uint32_t i = 1; i < family->count; i++) {
        const Type *other = signature_of(arguments[i]);
        if (!other || other->parameter_count != first->parameter_count)
            return false;
    }
    return true;
}

Expr *build_type_generic_call(Expr **arguments, uint32_t count, Range range) {
    for (uint32_t i = 0; i < count; i++)
        if (is_invalid(arguments[i]))
            return error_expr(range.start);
    Family family;
    if (!find_family(arguments, count, &family)) {
        error_in(range, "'__builtin_tgmath' takes two or more functions with the same number of "
                        "parameters, and then their arguments");
        return error_expr(range.start);
    }
    Type *type = generic_type(&family, arguments + family.count);
    Expr *function = type ? choose_function(&family, type) : NULL;
    if (function)
        return build_call(function, arguments + family.count, count - family.count, range);
    error_in(range, "no form of this type-generic function takes these arguments");
    return error_expr(range.start);
}

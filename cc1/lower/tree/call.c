// Calls as the source writes them. Arguments are evaluated from last to first, as gcc does it: C
// leaves the order open, but programs come to depend on it.
#include "cc1/lower/symbols.h"
#include "cc1/lower/tree/profile.h"
#include "cc1/lower/tree/undefined.h"
#include "cc1/lower/tree/unset.h"
#include "cc1/lower/value/chain.h"
#include "cc1/lower/value/passing.h"
#include "cc1/sema/builtins/builtin.h"
#include "cc1/sema/constants/constant.h"
#include "cc1/sema/messages/report.h"
#include "cc1/sema/nested/nested.h"

Symbol *named_function(const Expr *call) {
    const Expr *callee = call->callee;
    if (callee->kind != EXPR_ADDRESS || callee->operand->kind != EXPR_SYMBOL)
        return NULL;
    return callee->operand->symbol;
}

static bool ends_with_argument_pack(const Lowering *lower, const Expr *call) {
    const Expr *last = call->argument_count ? call->arguments[call->argument_count - 1] : NULL;
    return last && last->kind == EXPR_BUILTIN && last->builtin == BUILTIN_VA_ARG_PACK &&
           has_argument_pack(lower);
}

// Of the library functions that the compiler knows, only those that use a stream can wait, and so
// have their thread cancelled.
static bool may_unwind(const Symbol *function) {
    static const char *const stream_words[] = {"printf", "scanf", "put", "write"};
    if (!function)
        return true;
    if (symbol_has(function, ATTRIBUTE_NOTHROW))
        return false;
    for (size_t i = 0; function->builtin && i < COUNT_OF(stream_words); i++)
        if (strstr(name_text(function->name), stream_words[i]))
            return true;
    return !function->builtin;
}

// Coverage must allow for a call that ends in exit or longjmp, or comes back twice.
static bool surely_returns_once(const Symbol *function) {
    if (!function || symbol_has(function, ATTRIBUTE_RETURNS_TWICE))
        return false;
    return function_effects(function) & EFFECT_NO_WRITES ||
           (function->builtin && !may_unwind(function));
}

// Most of <math.h> only computes, and sets errno. lgamma also sets `signgam`.
static bool only_computes(const Lowering *lower, const Expr *call, const Symbol *function) {
    if (function->is_defined || !is_allowed(&lower->function, MAY_IGNORE_ENVIRONMENT) ||
        lower->state.sets_rounding || builtin_family(function->builtin) != FAMILY_MATHEMATICS ||
        strstr(name_text(function->name), "lgamma"))
        return false;
    for (uint32_t i = 0; i < call->argument_count; i++)
        if (!is_real(call->arguments[i]->type))
            return false;
    return is_real(call->type);
}

// As with gcc, a program that needs only sqrt(2.0) links without the library.
static bool fold_mathematical_call(Lowering *lower, const Expr *call, const Symbol *function,
                                   Rvalue *result) {
    Constant constant;
    if (builtin_family(function->builtin) != FAMILY_MATHEMATICS || !is_floating(call->type) ||
        !function->type->has_prototype || !only_computes(lower, call, function) ||
        settings_heed(lower->function.settings, STRICT_MATH) || !evaluate_constant(call, &constant))
        return false;
    *result = constant_rvalue(lower, call->type, constant.value);
    return true;
}

// Leaves their values on the stack of arguments, in order.
static void lower_arguments(Lowering *lower, const Expr *call, uint32_t count, Location marked) {
    size_t first = lower->arguments.count;
    VECTOR_RESERVE(lower->arguments, first + count + 1);
    lower->arguments.count += count;
    // The C library's checking wrappers have this attribute.
    const Symbol *function = named_function(call);
    bool is_measured = function && symbol_has(function, ATTRIBUTE_ARTIFICIAL);
    uint32_t first_with_effects = 0;
    while (first_with_effects < count && !call->arguments[first_with_effects]->has_effects)
        first_with_effects++;
    const char *outer_receiver = lower->unset.receiver;
    lower->unset.receiver = checks_unset(lower) ? library_name_of(function) : NULL;
    for (uint32_t i = count; i-- > 0;) {
        const Expr *argument = call->arguments[i];
        if (checks_unset(lower) && !lower->unset.receiver)
            mark_copied(argument);
        if (is_covered(lower))
            mark_argument_of(lower, argument, marked);
        Rvalue value =
            is_measured ? lower_measured(lower, argument) : lower_rvalue(lower, argument);
        if (is_covered(lower))
            mark_use_of(lower, argument, marked);
        // An object stands for its value only until something may have changed it.
        if (i > first_with_effects && form_of(value.type) == FORM_MEMORY &&
            argument->kind != EXPR_CALL)
            value = load_rvalue(lower, copy_to_temporary(lower, value));
        lower->arguments.items[first + i] = value;
    }
    if (UNLIKELY(lower->unset.receiver) && count == call->argument_count)
        check_pointed_to(lower, call, &lower->arguments.items[first]);
    lower->unset.receiver = outer_receiver;
}

// Whether a value of this type travels in one way if registers have this width, and in another if
// they have that.
static bool depends_on_width(const Abi *abi, const Type *type, unsigned narrow, unsigned wide) {
    return type->size > narrow &&
           classify_result(abi, type, narrow).kind != classify_result(abi, type, wide).kind;
}

// Vectors travel in registers if the caller has such registers. But a function whose body is here
// is known to take them by its own features.
static unsigned widest_passed_vector(Lowering *lower, const Expr *call, const Symbol *function) {
    unsigned own = widest_vector(&lower->function);
    if (!function || settings_of(function) == lower->function.settings)
        return own;
    unsigned expected = target_costs->widest_vector(settings_of(function));
    if (expected <= own)
        return function->has_body ? expected : own;
    const Type *signature = call->callee->type->base;
    const Abi *abi = abi_of(signature->convention);
    bool differs = depends_on_width(abi, call->type, own, expected);
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        differs |= depends_on_width(abi, signature->parameters[i], own, expected);
    if (differs)
        error_in(call->range,
                 "'%s' takes or returns a vector in a register that this function's processor "
                 "lacks; give both the same attribute 'target', or pass a pointer",
                 name_text(function->name));
    return own;
}

// The body will be inlined whatever happens, so the caller must be allowed its instructions.
static void check_forced_inlining(const Lowering *lower, const Expr *call, const Symbol *callee) {
    const Settings *settings = lower->function.settings;
    FeatureSet needs =
        features_without(settings_of(callee)->features.chosen, settings->processor->baseline);
    char *names = lower->ir.block ? missing_feature_options(settings, needs) : NULL;
    if (names)
        error_in(call->range,
                 "'%s' is always inlined, and needs %s, or the attribute 'target' with the same",
                 name_text(callee->name), names);
    free(names);
}

// Whether a function looks for them where the other's unnamed arguments would be put. On i386 the
// conventions do not differ over a `...`.
static bool takes_arguments_of(const Type *callee, const Type *caller) {
    if (callee->is_variadic)
        return !((callee->convention ^ caller->convention) & CONVENTION_MICROSOFT);
    return callee->convention == caller->convention &&
           !(callee->convention & ~CONVENTION_MICROSOFT) && !usual_abi()->passes_unnamed_apart;
}

Rvalue lower_call(Lowering *lower, const Expr *call, Value destination) {
    Symbol *function = named_function(call);
    Location marked = is_covered(lower) ? marked_location(lower, call) : 0;
    Rvalue result;
    if (function && function->builtin &&
        (fold_mathematical_call(lower, call, function, &result) ||
         lower_library_call(lower, call, function->builtin, &result) ||
         lower_without_library(lower, call, function, &result))) {
        mark_line(lower, marked);
        return result;
    }

    const Type *signature = call->callee->type->base;
    CallSite site = begin_call(lower, call->argument_count);
    site.space.widest_vector = widest_passed_vector(lower, call, function);
    if (!function || !function->has_body)
        check_passing(&lower->function, signature, call->range.start);
    if (signature->is_variadic)
        site.named_count = signature->parameter_count;
    site.call->is_variadic = signature->is_variadic || !signature->has_prototype;
    site.space.convention = signature->convention;
    site.space.is_variadic = signature->is_variadic;
    site.size_parameters = signature->size_parameters[0] ? signature->size_parameters : NULL;
    site.call->forwards_arguments = ends_with_argument_pack(lower, call);
    if (site.call->forwards_arguments && !takes_arguments_of(signature, lower->state.symbol->type))
        error_in(
            call->range,
            "'__builtin_va_arg_pack' cannot pass arguments on to a function with another calling convention");
    site.call->effects = signature->is_no_return ? EFFECT_NO_RETURN : 0;
    if (function) {
        site.operands[0] = ir_symbol_address(&lower->function, lower_callee(lower, function));
        IrSymbol *stand_in =
            UNLIKELY(options.profiling.is_wanted) ? counting_stand_in(function) : NULL;
        if (stand_in)
            site.operands[0] = ir_symbol_address(&lower->function, stand_in);
        mark_use(function, call->range.start, lower->function.symbol);
        site.call->effects |= function_effects(function);
        if (only_computes(lower, call, function))
            site.call->effects |= is_allowed(&lower->function, MAY_IGNORE_ERRNO)
                                      ? EFFECT_NO_WRITES | EFFECT_NO_READS
                                      : EFFECT_ONLY_ERRNO;
        if (needs_chain(function))
            site.chain = chain_for(lower, function);
        site.call->library_name = prefixed_library_name(function);
        site.call->error = function->details->call_error;
        site.call->warning = function->details->call_warning;
        lower->function.calls_setjmp |= symbol_has(function, ATTRIBUTE_RETURNS_TWICE);
        if (symbol_has(function, ATTRIBUTE_ALWAYS_INLINE)) {
            check_forced_inlining(lower, call, function);
            site.sources = call->arguments;
            const IrFunction *body = lower_callee(lower, function)->function;
            lower->function.calls_always_inline = true;
            lower->function.awaits_callee |= !body || body->awaits_callee;
        } else {
            lower_symbol(lower, function)->has_plain_call = true;
            // The attribute may yet come with the body.
            if (function->is_inline && !function->has_body)
                lower->function.calls_always_inline = lower->function.awaits_callee = true;
        }
    } else if (call->callee->has_effects) {
        site.operands[0] = lower_rvalue(lower, call->callee).value;
    }

    site.call->may_unwind = options.exceptions && may_unwind(function);
    site.should_land = site.call->may_unwind && call_should_land(lower);
    bool never_returns = site.call->effects & EFFECT_NO_RETURN;

    uint32_t position = lower->ir.position;
    uint32_t count = call->argument_count - site.call->forwards_arguments;
    size_t first = lower->arguments.count;
    locate(lower, call->range.start);
    lower_arguments(lower, call, count, marked);
    if (!site.operands[0])
        site.operands[0] = lower_rvalue(lower, call->callee).value;
    if (checks_undefined(lower))
        check_arguments(lower, call, function, &lower->arguments.items[first], count);
    if (UNLIKELY(options.checks.enabled & HEAP_CHECKS))
        note_guarded_call(lower, call, function, site.call);
    mark_line(lower, marked);
    result =
        make_call(lower, &site, call->type, &lower->arguments.items[first], count, destination);
    if (site.should_land)
        branch_if_unwinding(lower, site.exception);
    note_cleanups(lower); // longjmp may have come back here
    if (site.should_land && never_returns)
        build_dead_end(&lower->ir, IR_UNREACHABLE);
    if (checks_unset(lower) && count == call->argument_count)
        note_written(lower, call, function, &lower->arguments.items[first], result);
    if (is_covered(lower) && !surely_returns_once(function))
        add_mark(lower, MARK_CALLED, 0);
    lower->arguments.count = first;
    lower->ir.position = position;
    return result;
}

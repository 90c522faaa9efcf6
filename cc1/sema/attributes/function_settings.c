// As in gcc, these options count as if they came at the end of the command line:
//
//     #pragma GCC optimize("O0")                   // with -O2 -fwrapv, what follows has -O0
//     -fwrapv
//     __attribute__((optimize("Os"))) void f(void); // and f has -Os -fwrapv
//
// What one declaration of a function says holds for the later ones too, unless they overrule it.
#include "cc1/sema/attributes/function_settings.h"

#include "cc1/sema/constants/constant.h"
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/statements/jump.h"
#include "lib/c/tuning.h"

// gcc lets one function have these, and they change what it does. Each stands for all that start
// so.
static const char *const unsupported[] = {
    "-fexceptions",
    "-fharden-",
    "-flive-patching",
    "-fno-toplevel-reorder",
    "-fnon-call-exceptions",
    "-fpack-struct",
    "-fpcc-struct-return",
    "-fshort-",
    "-fsingle-precision-constant",
    "-fstack-check",
    "-fstack-reuse",
    "-fstrict-volatile-bitfields",
    "-ftrapv",
};

// An option counts only where it last stands, so the list stays short.
static void append_option(Strings *list, const char *option) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (!string_equal(list->items[i], option))
            list->items[kept++] = list->items[i];
    list->count = kept;
    VECTOR_PUSH(*list, option);
}

// The next of the words that commas part, after a prefix. NULL at the end.
static const char *next_option(const char **words, const char *(*prefix_for)(const char *word)) {
    *words += strspn(*words, ", ");
    if (!**words)
        return NULL;
    const char *prefix = prefix_for(*words);
    size_t length = strcspn(*words, ", ");
    char *option = arena_allocate(&unit.lasting, strlen(prefix) + length + 1);
    *(char *)mempcpy(stpcpy(option, prefix), *words, length) = '\0';
    *words += length;
    return option;
}

// "2", "s" and "O2" are levels, and "wrapv" is -fwrapv.
static const char *optimize_prefix(const char *word) {
    if (*word == '-')
        return "";
    if (*word == 'O')
        return "-";
    return strchr("0123456789", *word) || (*word == 's' && strchr(", ", word[1])) ? "-O" : "-f";
}

static const char *target_prefix(const char *word) {
    (void)word;
    return "-m";
}

static bool is_unsupported(const char *option) {
    for (size_t i = 0; i < COUNT_OF(unsupported); i++)
        if (starts_with(option, unsupported[i]))
            return true;
    return false;
}

void list_optimize_options(Strings *list, const char *argument, Location location) {
    for (const char *option; (option = next_option(&argument, optimize_prefix));) {
        if (settings_take_option(&(Settings){0}, option))
            append_option(list, option);
        else if (is_unsupported(option))
            error_at(location, "'%s' is not supported in 'optimize'", option);
        else if (!is_tuning_option(options.target, option))
            warning_at(WARNING_ATTRIBUTES, location,
                       "'%s' is ignored: it is not an option that one function can have", option);
    }
}

void list_target_options(Strings *list, const char *argument, Location location) {
    for (const char *option; (option = next_option(&argument, target_prefix));) {
        // On RISC-V, as in gcc 12, the whole file has one choice. So it has of code model.
        if (!target_is_riscv(options.target) && !starts_with(option, "-mcmodel=") &&
            processor_of(options.target)->take_option(&(FeatureChoices){0}, option))
            append_option(list, option);
        else if (!is_tuning_option(options.target, option) && !string_equal(option, "-mdefault"))
            error_at(location, "'%s' is not supported in 'target'", option + strlen("-m"));
    }
}

static void list_argument(Strings *list, const Attribute *attribute, Expr *argument) {
    const char *words = constant_string(rvalue(argument));
    Bits level;
    if (words && attribute->id == ATTRIBUTE_TARGET)
        list_target_options(list, words, attribute->location);
    else if (words)
        list_optimize_options(list, words, attribute->location);
    else if (attribute->id == ATTRIBUTE_OPTIMIZE && evaluate_integer(argument, &level))
        append_option(list, level.low > 1 ? "-O2" : level.low ? "-O1" : "-O0");
    else if (!is_invalid(argument))
        error_in(argument->range, "the argument of '%s' must be a string",
                 attribute_name(attribute->id));
}

// The attribute that was written last comes first in their list.
static Strings list_attribute_options(const Attribute *attributes) {
    VECTOR(const Attribute *) found = {0};
    for (; attributes; attributes = attributes->next)
        if (attributes->id == ATTRIBUTE_OPTIMIZE || attributes->id == ATTRIBUTE_TARGET)
            VECTOR_PUSH(found, attributes);
    Strings list = {0};
    while (found.count) {
        const Attribute *attribute = VECTOR_POP(found);
        for (uint32_t i = 0; i < attribute->count; i++)
            list_argument(&list, attribute, attribute->arguments[i]);
    }
    VECTOR_FREE(found);
    return list;
}

static Settings *edit_settings(Symbol *function) {
    Settings *copy = arena_copy(&unit.lasting, settings_of(function), sizeof *copy);
    edit_details(function)->settings = copy;
    return copy;
}

static void take_options(Settings *settings, const Strings *list) {
    for (size_t i = 0; i < list->count; i++)
        if (!settings_take_option(settings, list->items[i]))
            processor_of(options.target)->take_option(&settings->features, list->items[i]);
}

// In a file at -O0, the callers of an always_inline function could not finish an optimised body.
static void apply_options(Symbol *function, const Strings *own) {
    Settings *settings = edit_settings(function);
    take_options(settings, &unit.pragma_options);
    take_options(settings, own);
    if (symbol_has(function, ATTRIBUTE_ALWAYS_INLINE) &&
        options.file_settings.optimization == OPTIMIZE_NONE)
        settings_take_option(settings, "-O0");
}

static void check_late_options(const Symbol *function, const Strings *own, Location location) {
    Settings wanted = *settings_of(function);
    take_options(&wanted, own);
    if (!settings_are_alike(&wanted, settings_of(function)))
        warning_at(WARNING_ATTRIBUTES, location,
                   "'optimize' and 'target' are ignored here, since '%s' is already defined",
                   name_text(function->name));
}

// The argument is a list such as "address,undefined".
static CheckSet named_checks(const Attribute *attribute, Expr *argument) {
    const char *list = constant_string(rvalue(argument));
    if (!list && !is_invalid(argument))
        error_in(argument->range, "the argument of 'no_sanitize' must be a string");
    CheckSet all = 0, one;
    for (Text name; list && next_check_name(&list, &name); all |= one)
        if (!find_checks_to_remove(name, &one))
            warning_at(WARNING_ATTRIBUTES, attribute->location, "there is no check called '%.*s'",
                       TEXT_ARGUMENTS(name));
    return all;
}

static void remove_checks(Symbol *function, const Attribute *attribute) {
    CheckSet unwanted = 0;
    if (attribute->id == ATTRIBUTE_NO_SANITIZE_UNDEFINED)
        find_checks_to_remove(text_of("undefined"), &unwanted);
    else if (attribute->id == ATTRIBUTE_NO_SANITIZE_ADDRESS ||
             attribute->id == ATTRIBUTE_NO_ADDRESS_SAFETY_ANALYSIS)
        unwanted = CHECK_BIT(ADDRESS);
    else if (attribute->id == ATTRIBUTE_NO_SANITIZE_THREAD)
        unwanted = HOOK_RACES;
    else if (attribute->id == ATTRIBUTE_NO_SANITIZE_COVERAGE)
        unwanted = HOOK_BLOCKS;
    for (uint32_t i = 0; attribute->id == ATTRIBUTE_NO_SANITIZE && i < attribute->count; i++)
        unwanted |= named_checks(attribute, attribute->arguments[i]);
    if (unwanted & CHECK_BIT(ADDRESS))
        unwanted |= HOOK_ACCESSES;
    if (settings_of(function)->hooks & unwanted)
        edit_settings(function)->hooks &= ~unwanted;
    if (settings_of(function)->checks & unwanted)
        edit_settings(function)->checks &= ~unwanted;
}

// ---- Attributes that stand for one option, or for a FunctionManner

static void apply_as_option(Symbol *function, const Attribute *attribute, const char *prefix) {
    const char *value = string_argument(attribute);
    if (!value)
        return;
    char *option = format_string("%s%s", prefix, value);
    Settings *settings = edit_settings(function);
    if (!settings_take_option(settings, option) &&
        !settings->processor->take_option(&settings->features, option))
        error_in(attribute->arguments[0]->range, "there is no %s '%s'",
                 attribute_name(attribute->id), value);
    free(option);
}

static void apply_patch_area(Symbol *function, const Attribute *attribute) {
    uint64_t size = integer_argument(attribute, 0, 0), lead = integer_argument(attribute, 1, 0);
    if (size > UINT16_MAX || lead > size) {
        error_at(attribute->location,
                 "'patchable_function_entry' needs a number from 0 to %d, and then none larger",
                 UINT16_MAX);
        return;
    }
    Settings *settings = edit_settings(function);
    settings->patch_size = size;
    settings->patch_lead = lead;
}

static void apply_interrupt(Symbol *function, const Attribute *attribute) {
    const char *mode = attribute->count ? string_argument(attribute) : NULL;
    Settings *settings = edit_settings(function);
    settings->manners |= HANDLES_INTERRUPTS | SAVES_ALL_REGISTERS;
    bool has_modes = target_is_riscv(options.target);
    if (has_modes) {
        settings_take_option(settings, "-fno-optimize-sibling-calls");
        settings_take_option(settings, "-fno-shrink-wrap");
    }
    if (has_modes && mode && string_equal(mode, "supervisor"))
        settings->manners |= IS_FOR_SUPERVISOR;
    else if (mode && !(has_modes && string_equal(mode, "machine")))
        error_in(attribute->arguments[0]->range, "a handler of '%s' interrupts is not supported",
                 mode);
}

static void check_interrupt_handler(const Type *type, Location location) {
    if (target_is_riscv(options.target)) {
        if (!is_void(type->base) || type->parameter_count)
            error_at(location, "an interrupt handler must return void, and take no arguments");
        return;
    }
    unsigned count = type->has_prototype && !type->is_variadic ? type->parameter_count : 0;
    bool has_code = count == 2 && is_integer(type->parameters[1]) &&
                    type->parameters[1]->size == target_pointer_size(options.target);
    if (!is_void(type->base) || !(count == 1 || has_code) || !is_pointer(type->parameters[0]))
        error_at(location, "an interrupt handler must return void, and take a pointer and perhaps "
                           "an integer of the same size");
}

static void apply_setting(Symbol *function, const Attribute *attribute) {
    static const uint8_t manners[ATTRIBUTE_COUNT] = {
        [ATTRIBUTE_CF_CHECK] = REQUESTS_BRANCH_MARK,
        [ATTRIBUTE_FORCE_ALIGN_ARG_POINTER] = ALIGNS_STACK,
        [ATTRIBUTE_NAKED] = IS_NAKED,
        [ATTRIBUTE_NO_CALLER_SAVED_REGISTERS] = SAVES_ALL_REGISTERS,
        [ATTRIBUTE_NOCF_CHECK] = LACKS_BRANCH_MARK,
    };
    switch (attribute->id) {
    case ATTRIBUTE_FUNCTION_RETURN:
        apply_as_option(function, attribute, "-mfunction-return=");
        break;
    case ATTRIBUTE_INDIRECT_BRANCH:
        apply_as_option(function, attribute, "-mindirect-branch=");
        break;
    case ATTRIBUTE_ZERO_CALL_USED_REGS:
        apply_as_option(function, attribute, "-fzero-call-used-regs=");
        break;
    case ATTRIBUTE_INTERRUPT: apply_interrupt(function, attribute); break;
    case ATTRIBUTE_PATCHABLE_FUNCTION_ENTRY: apply_patch_area(function, attribute); break;
    default: edit_settings(function)->manners |= manners[attribute->id]; break;
    }
}

static void check_late_setting(const Symbol *function, const Attribute *attribute) {
    Symbol changed = *function;
    SymbolDetails details = *function->details;
    changed.details = &details;
    apply_setting(&changed, attribute);
    if (!settings_are_alike(settings_of(&changed), settings_of(function)))
        error_at(attribute->location, "the attribute '%s' comes after the definition of '%s'",
                 attribute_name(attribute->id), name_text(function->name));
}

// A naked function has nowhere to keep its parameters, so it is optimised at every level.
static void follow_manners(Symbol *function, Location location) {
    unsigned manners = settings_of(function)->manners;
    if (manners & (IS_NAKED | HANDLES_INTERRUPTS))
        function->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_NOIPA);
    if (manners & ALIGNS_STACK)
        function->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_NOINLINE);
    if (manners & HANDLES_INTERRUPTS)
        check_interrupt_handler(function->type, location);
    if (!(manners & IS_NAKED))
        return;
    if (manners & (SAVES_ALL_REGISTERS | ALIGNS_STACK))
        error_at(location, "a naked function can neither save registers nor align the stack");
    function->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_NO_INSTRUMENT_FUNCTION) |
                            ATTRIBUTE_BIT(ATTRIBUTE_NO_PROFILE_INSTRUMENT_FUNCTION) |
                            ATTRIBUTE_BIT(ATTRIBUTE_NO_STACK_PROTECTOR);
    Settings *settings = edit_settings(function);
    settings_take_option(settings, "-O1");
    settings_take_option(settings, "-fomit-frame-pointer");
    settings->checks = settings->hooks = 0;
}

void apply_function_settings(Symbol *function, const Declaration *declaration) {
    Strings own = list_attribute_options(declaration->attributes);
    if (function->has_body && !declaration->is_definition) {
        check_late_options(function, &own, declaration->location);
        for (const Attribute *each = declaration->attributes; each; each = each->next)
            if (attribute_is_setting(each->id))
                check_late_setting(function, each);
    } else {
        if (own.count || unit.pragma_options.count || function->details->settings)
            apply_options(function, &own);
        if (unit.accesses_environment)
            give_access_to_environment(function);
        for (const Attribute *each = declaration->attributes; each; each = each->next)
            (attribute_is_setting(each->id) ? apply_setting : remove_checks)(function, each);
        if (settings_of(function)->manners)
            follow_manners(function, declaration->location);
    }
    VECTOR_FREE(own);
}

Settings *stop_optimizing(void) {
    Settings *settings = edit_settings(unit.function->tree.symbol);
    settings_take_option(settings, "-O0");
    unit.settings = settings;
    return settings;
}

// The optimiser takes floating arithmetic to be pure, and moves it past calls such as fesetround.
void give_access_to_environment(Symbol *function) {
    Settings *settings = edit_settings(function);
    settings_take_option(settings, "-O0");
    choices_state(&settings->liberties, MAY_IGNORE_ENVIRONMENT, false);
}

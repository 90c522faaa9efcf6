#include "cc1/sema/x86/clones.h"

#include "cc1/sema/constants/constant.h"
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/statements/jump.h"

#include <ctype.h>
#include <stdlib.h>

static const char *lasting(char *text) {
    const char *copy = arena_copy(&unit.lasting, text, strlen(text) + 1);
    free(text);
    return copy;
}

static bool take_target(FeatureChoices *features, const char *name) {
    return processor_of(options.target)
        ->take_option(features, lasting(format_string("-m%s", name)));
}

// ---- The attribute

static bool describe_target(CloneTarget *target) {
    const Processor *processor = processor_of(options.target);
    FeatureChoices features = default_features(options.target);
    if (string_equal(target->name, "default"))
        return true;
    if (!take_target(&features, target->name))
        return false;
    for (unsigned feature = 1; feature < MOST_FEATURES; feature++)
        target->features += features_have(features.chosen, feature);
    bool is_model = starts_with(target->name, "arch=");
    const char *name = target->name + (is_model ? strlen("arch=") : 0);
    target->question = processor->run_time_feature(name);
    target->asks = target->question < 0 && is_model ? BUILTIN_CPU_IS : BUILTIN_CPU_SUPPORTS;
    if (target->asks == BUILTIN_CPU_IS)
        target->question = processor->run_time_kind(name);
    return target->question >= 0;
}

static void add_target(CloneTarget **list, Text name, Location location) {
    CloneTarget target = {.name = lasting(format_string("%.*s", TEXT_ARGUMENTS(name)))};
    for (const CloneTarget *each = *list; each; each = each->next)
        if (string_equal(each->name, target.name))
            return;
    if (!describe_target(&target)) {
        error_at(location, "'%s' is not supported in 'target_clones'", target.name);
        return;
    }
    while (*list && (*list)->features < target.features)
        list = &(*list)->next;
    target.next = *list;
    *list = arena_copy(&unit.lasting, &target, sizeof target);
}

void apply_target_clones(Symbol *function, const Attribute *attribute) {
    CloneTarget *list = NULL;
    for (uint32_t i = 0; i < attribute->count; i++) {
        const char *words = constant_string(rvalue(attribute->arguments[i]));
        if (!words) {
            error_at(attribute->location, "the arguments of 'target_clones' must be strings");
            return;
        }
        for (size_t length; (length = strcspn(words += strspn(words, ", "), ", ")); words += length)
            add_target(&list, (Text){words, length}, attribute->location);
    }
    if (!list || !list->next)
        warning_at(WARNING_ATTRIBUTES, attribute->location,
                   "'target_clones' is ignored, since it leaves nothing to choose from");
    else if (list->asks)
        error_at(attribute->location, "'target_clones' needs \"default\" among its targets");
    else if (function->has_body && !function->details->clone_targets)
        warning_at(WARNING_ATTRIBUTES, attribute->location,
                   "'target_clones' is ignored here, since '%s' is already defined",
                   name_text(function->name));
    else
        edit_details(function)->clone_targets = list;
}

// ---- The clones

static Symbol *new_helper(const Symbol *function, const char *suffix, Type *type) {
    char *link_name = format_string("%s.%s", symbol_link_name(function), suffix);
    for (char *c = link_name + strlen(link_name) - strlen(suffix); *c; c++)
        *c = isalnum((uint8_t)*c) ? *c : '_';
    Symbol *helper = new_symbol(SYMBOL_FUNCTION, function->name, type, function->location);
    helper->linkage = LINKAGE_INTERNAL;
    helper->is_identified = helper->is_used = helper->has_body = helper->is_defined = true;
    edit_details(helper)->assembler_name = lasting(link_name);
    return helper;
}

static Settings *inherit_settings(Symbol *helper, const Symbol *function) {
    Settings *settings = arena_copy(&unit.lasting, settings_of(function), sizeof *settings);
    edit_details(helper)->settings = settings;
    return settings;
}

Symbol *new_clone(const Symbol *function, const CloneTarget *target) {
    const AttributeSet of_the_name =
        ATTRIBUTE_BIT(ATTRIBUTE_CONSTRUCTOR) | ATTRIBUTE_BIT(ATTRIBUTE_DESTRUCTOR) |
        ATTRIBUTE_BIT(ATTRIBUTE_WEAK) | ATTRIBUTE_BIT(ATTRIBUTE_VISIBILITY) |
        ATTRIBUTE_BIT(ATTRIBUTE_ALWAYS_INLINE);
    Symbol *clone = new_helper(function, target->name, function->type);
    SymbolDetails details = *function->details;
    details.assembler_name = clone->details->assembler_name;
    details.versions = NULL;
    *edit_details(clone) = details;
    clone->attributes = function->attributes & ~of_the_name;
    clone->alignment = function->alignment;
    if (target->asks)
        take_target(&inherit_settings(clone, function)->features, target->name);
    return clone;
}

// Whether it is, or is filled by, a vector that only some processors have registers for.
static bool is_wide_vector(const Type *type) {
    enum { SSE_SIZE = 16, WIDEST_REGISTER = 64 };
    if (type->size <= SSE_SIZE || type->size > WIDEST_REGISTER)
        return false;
    if (is_array(type))
        return type->base->size == type->size && is_wide_vector(type->base);
    if (is_record(type))
        for (const Member *member = type->tag->members; member; member = member->next)
            if (member->type->size == type->size && is_wide_vector(member->type))
                return true;
    return is_vector(type);
}

void check_first_clone(const Function *first) {
    const Symbol *symbol = first->symbol;
    bool passes_vector = is_wide_vector(symbol->type->base), may_store_label = false;
    for (uint32_t i = 0; i < first->parameter_count; i++)
        passes_vector |= is_wide_vector(first->parameters[i]->type);
    for (const Label *label = first->labels; label; label = label->next)
        may_store_label |= label->is_address_taken && first->statics;
    if (passes_vector)
        error_at(symbol->location,
                 "the clones of '%s' would not all pass a vector of over 16 bytes in the same way; "
                 "pass a pointer to it",
                 name_text(symbol->name));
    else if (may_store_label)
        error_at(
            symbol->location,
            "'%s' cannot be cloned, since it has both static variables and addresses of labels",
            name_text(symbol->name));
}

void share_statics(Function *clone, const Function *first) {
    const LocalStatic *original = first->statics;
    for (LocalStatic *each = clone->statics; each && original; each = each->next) {
        each->same_as = original->symbol;
        original = original->next;
    }
}

// ---- The choice among them

static Expr *address_of(const Function *tree) {
    Symbol *clone = tree->symbol;
    return build_cast(pointer_to(VOID_TYPE), rvalue(new_variable(clone, clone->location)),
                      clone->location);
}

// It runs while the loader relocates, before the run-time checks, the counters or the guard of the
// stack are ready.
static Symbol *new_resolver(const Symbol *function) {
    Type *type = function_returning(pointer_to(VOID_TYPE));
    type->has_prototype = true;
    Symbol *resolver = new_helper(function, "resolver", type);
    resolver->name = name_of(resolver->details->assembler_name);
    resolver->attributes = ATTRIBUTE_BIT(ATTRIBUTE_NO_INSTRUMENT_FUNCTION) |
                           ATTRIBUTE_BIT(ATTRIBUTE_NO_PROFILE_INSTRUMENT_FUNCTION) |
                           ATTRIBUTE_BIT(ATTRIBUTE_NO_STACK_PROTECTOR);
    inherit_settings(resolver, function)->checks = 0;
    append_symbol(&unit.linked, resolver);
    return resolver;
}

Function *build_resolver(Symbol *function, Function *const *clones) {
    Location location = function->location;
    Expr *choice = address_of(*clones++);
    for (const CloneTarget *each = function->details->clone_targets->next; each;
         each = each->next) {
        Expr *question = new_integer(INT_TYPE, each->question, location);
        choice = build_conditional(new_builtin(each->asks, INT_TYPE, &question, 1, location),
                                   address_of(*clones++), choice, location);
    }
    Function *resolver = NEW_IN_TREE(Function);
    *resolver = (Function){
        .symbol = new_resolver(function), .body = new_stmt(STMT_BLOCK, location), .end = location};
    resolver->body->first = new_stmt(STMT_RETURN, location);
    resolver->body->first->value =
        new_sequence(new_builtin(BUILTIN_CPU_INIT, VOID_TYPE, NULL, 0, location), choice);
    function->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_IFUNC);
    edit_details(function)->target = resolver->symbol->details->assembler_name;
    return resolver;
}

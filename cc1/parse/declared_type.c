// From specifiers and a declarator to the type that they spell, and type names (C17 6.7.7), which
// are just those two without a name.
#include "cc1/parse/parser.h"

static Type *derive_function(Type *result, const Derivation *step, const Declarator *declarator) {
    const ParameterList *list = step->parameters;
    Type *type = function_returning(check_result_type(result, declarator->name, step->location));
    if (list->has_errors)
        return type;
    if (!list->has_prototype) {
        if (list->count && !list->is_of_definition)
            warning_at(
                WARNING_CONSTRAINT, list->symbols.first->location,
                "a function's declaration needs the types of its parameters, not just names");
        else if (!list->is_of_definition || !declarator->name->linked ||
                 !declarator->name->linked->type->has_prototype)
            warning_at(
                WARNING_STRICT_PROTOTYPES, step->location,
                "this function declaration is not a prototype; write '(void)' for no parameters");
        return type;
    }
    type->has_prototype = true;
    type->is_variadic = list->is_variadic;
    type->parameters = ARENA_ARRAY(&unit.lasting, Type *, list->count);
    for (const Symbol *symbol = list->symbols.first; symbol; symbol = symbol->next)
        add_parameter_type(type, symbol->type->unqualified);
    return type;
}

static Type *with_alignment(Type *type, uint32_t alignment) {
    if (!alignment || is_error(type) || !type->is_complete || is_function(type))
        return type;
    type = new_variant(type);
    type->alignment = alignment;
    return type;
}

static Type *derive_pointer(Type *base, const Derivation *step) {
    Type *type = pointer_to(with_alignment(base, step->base_alignment));
    return qualify(with_alignment(type, step->alignment), step->qualifiers, step->location);
}

Type *declared_type(Type *base, const Declarator *declarator, bool is_parameter) {
    Type *type = declarator->attributes
                     ? apply_to_base_type(base, declarator->attributes, declarator->first)
                     : base;
    for (const Derivation *step = declarator->first; step; step = step->next) {
        // In `char *MS name(void)` there is no function yet, so the convention waits for the next.
        bool waits = step->conventions && step->kind == TYPE_FUNCTION &&
                     !(is_pointer(type) && is_function(type->base));
        if (step->conventions && !waits)
            type = apply_convention(type, step->conventions);
        if (step->kind == TYPE_POINTER) {
            type = derive_pointer(type, step);
        } else if (step->kind == TYPE_FUNCTION) {
            type = derive_function(type, step, declarator);
            type = waits ? apply_convention(type, step->conventions) : type;
        } else {
            if ((step->is_static || step->qualifiers) && (!is_parameter || step->next))
                error_at(
                    step->location,
                    "'static' and qualifiers can be used only in the first brackets of a parameter");
            type = derive_array(type, step->length, step->is_unspecified, declarator->name,
                                step->location);
        }
    }
    if (declarator->attributes)
        type = apply_allocation_size(apply_convention(type, declarator->attributes),
                                     declarator->attributes);
    return check_type_depth(type, declarator->location);
}

static Type *parse_abstract_declaration(Parser *parser) {
    if (at(parser, TOKEN_IDENTIFIER) && !parser->token.name->ordinary)
        declare_unknown_type(parser->token.name, here(parser));
    if (!at_type_name(parser)) {
        syntax_error(parser, "a type");
        return ERROR_TYPE;
    }
    Specifiers specifiers;
    Declarator declarator;
    parse_specifiers(parser, &specifiers, NULL);
    parse_declarator(parser, &specifiers, NAME_FORBIDDEN, &declarator);
    require_type(&specifiers, NULL, specifiers.location);
    const Properties *properties = &specifiers.properties;
    if (!specifiers.type || properties->storage || properties->is_thread_local ||
        properties->is_inline || properties->is_no_return) {
        error_at(specifiers.location, "a type name can have only type specifiers and qualifiers");
        return ERROR_TYPE;
    }
    Type *type = apply_to_named_type(declared_type(specifiers.type, &declarator, false),
                                     declarator.attributes);
    if (properties->has_alignas && peek(parser, 1) != TOKEN_LEFT_BRACE)
        error_at(specifiers.location,
                 "'_Alignas' can be used in a type name only for a compound literal");
    if (!check_alignas(properties->alignment, type, specifiers.location) || is_error(type))
        return type;
    type = new_variant(type);
    type->alignment = properties->alignment;
    return type;
}

Type *parse_type_name(Parser *parser, Expr **sizes) {
    Expr *outer = unit.pending_sizes;
    unit.pending_sizes = NULL;
    Type *type = nest(parser) ? parse_abstract_declaration(parser) : ERROR_TYPE;
    parser->nesting--;
    *sizes = unit.pending_sizes;
    unit.pending_sizes = outer;
    return type;
}

// Declarators (C17 6.7.6). They read inside out, so the parser first lists the steps that one
// takes (pointer to, array of, function returning), and the type is built from the list afterwards.
#include "cc1/parse/parser.h"

static void parse_nested_declarator(Parser *parser, Naming naming, Declarator *declarator);

static Derivation *new_derivation(TypeKind kind, Location location) {
    Derivation *step = NEW_IN_TREE(Derivation);
    step->kind = kind;
    step->location = location;
    return step;
}

// function-suffix = "(" parameters
static Derivation *parse_function(Parser *parser, Location opening) {
    Derivation *step = new_derivation(TYPE_FUNCTION, opening);
    step->parameters = parse_parameters(parser, opening);
    return step;
}

// array-suffix = "[" "static"? qualifiers "static"? (assignment | "*")? "]"
static Derivation *parse_array(Parser *parser, Declarator *declarator) {
    Derivation *step = new_derivation(TYPE_ARRAY, advance(parser));
    step->is_static = accept(parser, TOKEN_STATIC);
    step->qualifiers = parse_qualifiers(parser, &declarator->attributes);
    step->is_static = step->is_static || accept(parser, TOKEN_STATIC);
    if (at(parser, TOKEN_STAR) && !step->is_static && peek(parser, 1) == TOKEN_RIGHT_BRACKET) {
        step->is_unspecified = accept(parser, TOKEN_STAR);
        if (!unit.is_in_parameters)
            error_at(step->location, "'[*]' can be used only among the parameters of a prototype");
    } else if (step->is_static || !at(parser, TOKEN_RIGHT_BRACKET)) {
        unsigned unevaluated = unit.unevaluated; // even sizeof evaluates a length
        unit.unevaluated = 0;
        step->length = parse_assignment(parser);
        unit.unevaluated = unevaluated;
    }
    if (step->is_static || step->qualifiers || step->is_unspecified)
        note_feature(C99, step->location, "'static', '*' and qualifiers in an array declarator");
    if (!expect_closing(parser, TOKEN_RIGHT_BRACKET, step->location))
        step->length = error_expr(step->location);
    return step;
}

// An alignment beside a star belongs to a type. Other attributes pass on to what is declared.
static uint32_t take_alignment(Attribute *attributes, Declarator *declarator) {
    uint32_t alignment = attributes ? requested_alignment(attributes) : 0;
    for (Attribute *next; attributes; attributes = next) {
        next = attributes->next;
        if (attributes->id == ATTRIBUTE_PACKED) {
            warning_at(WARNING_ATTRIBUTES, attributes->location,
                       "the attribute 'packed' is ignored here");
        } else if (attributes->id != ATTRIBUTE_ALIGNED) {
            attributes->next = declarator->attributes;
            declarator->attributes = attributes;
        }
    }
    return alignment;
}

// Moves the calling conventions from one list to another.
static void move_conventions(Attribute **from, Attribute **to) {
    while (*from) {
        Attribute *attribute = *from;
        if (!attribute_is_convention(attribute->id)) {
            from = &attribute->next;
            continue;
        }
        *from = attribute->next;
        attribute->next = *to;
        *to = attribute;
    }
}

// A convention belongs to the type as it stands where the attribute is written. So in
// `void (MS *find(int))(void)` it is for the function that `find` returns a pointer to.
static void parse_after_conventions(Parser *parser, Naming naming, Declarator *declarator,
                                    Attribute *conventions) {
    parse_nested_declarator(parser, naming, declarator);
    move_conventions(&conventions,
                     declarator->first ? &declarator->first->conventions : &declarator->attributes);
}

// pointer = "*" qualifiers nested-declarator
//
// With the rest of the declarator.
static Derivation *parse_pointer(Parser *parser, Naming naming, Declarator *declarator) {
    Derivation *step = new_derivation(TYPE_POINTER, advance(parser));
    Attribute *attributes = NULL, *conventions = NULL;
    step->qualifiers = parse_qualifiers(parser, &attributes);
    move_conventions(&attributes, &conventions);
    step->alignment = take_alignment(attributes, declarator);
    parse_after_conventions(parser, naming, declarator, conventions);
    return step;
}

// Where there need be no name, a parenthesis may open a list of parameters instead.
static bool at_parameters(const Parser *parser, Naming naming) {
    return naming != NAME_REQUIRED &&
           (at(parser, TOKEN_RIGHT_PAREN) || at(parser, TOKEN_ELLIPSIS) || at_declaration(parser));
}

// inner-declarator = nested-declarator
//
// After the opening parenthesis and its attributes.
static void parse_inner_declarator(Parser *parser, Naming naming, Declarator *declarator,
                                   Attribute *attributes) {
    uint32_t base_alignment = 0;
    Attribute *conventions = NULL;
    move_conventions(&attributes, &conventions);
    if (at(parser, TOKEN_STAR)) {
        base_alignment = take_alignment(attributes, declarator);
    } else if (attributes) {
        Attribute *last = attributes;
        while (last->next)
            last = last->next;
        last->next = declarator->attributes;
        declarator->attributes = attributes;
    }
    parse_after_conventions(parser, naming, declarator, conventions);
    if (base_alignment && declarator->first)
        declarator->first->base_alignment = base_alignment;
}

// foreign-declarator = ("&" | array-suffix) name
//
// C++'s `int &a` and Java's `int[] a`. Each is read as it was meant, so that its uses are quiet.
static Derivation *parse_foreign_declarator(Parser *parser, Declarator *declarator) {
    Derivation *array = NULL;
    if (at(parser, TOKEN_AMPERSAND)) {
        error_at(advance(parser), "references belong to C++; in C, use a pointer");
    } else {
        error_at(here(parser), "the brackets of an array go after its name");
        array = parse_array(parser, declarator);
    }
    declarator->location = here(parser);
    declarator->name = expect_name(parser);
    return array;
}

static bool at_foreign_declarator(const Parser *parser) {
    if (at(parser, TOKEN_AMPERSAND))
        return peek(parser, 1) == TOKEN_IDENTIFIER;
    return at(parser, TOKEN_LEFT_BRACKET) && peek(parser, 1) == TOKEN_RIGHT_BRACKET &&
           peek(parser, 2) == TOKEN_IDENTIFIER;
}

// declarator-core = name? | "(" attributes inner-declarator ")" | function-suffix
//
// The name, or a declarator in parentheses. If it meets parameters, it returns them as a suffix.
static Derivation *parse_declarator_core(Parser *parser, Naming naming, Declarator *declarator) {
    declarator->location = here(parser);
    if (at(parser, TOKEN_IDENTIFIER) && naming != NAME_FORBIDDEN) {
        declarator->name = parser->token.name;
        advance(parser);
    } else if (at(parser, TOKEN_LEFT_PAREN)) {
        Location opening = advance(parser);
        Attribute *attributes = NULL;
        parse_attributes(parser, &attributes);
        if (at_parameters(parser, naming))
            return parse_function(parser, opening);
        parse_inner_declarator(parser, naming, declarator, attributes);
        expect_closing(parser, TOKEN_RIGHT_PAREN, opening);
    } else if (naming != NAME_FORBIDDEN && at_foreign_declarator(parser)) {
        return parse_foreign_declarator(parser, declarator);
    } else if (naming == NAME_REQUIRED) {
        syntax_error(parser, "a name");
    }
    return NULL;
}

// Adds a step that comes before those listed so far: further from the name.
static void prepend(Declarator *declarator, Derivation *step) {
    step->next = declarator->first;
    declarator->first = step;
    declarator->last = declarator->last ? declarator->last : step;
}

// nested-declarator = pointer | declarator-core (function-suffix | array-suffix | attributes)*
//
// Each step counts as a level of nesting, since the type that it makes is that much deeper.
static void parse_nested_declarator(Parser *parser, Naming naming, Declarator *declarator) {
    if (!nest(parser))
        return;
    if (at(parser, TOKEN_STAR)) {
        prepend(declarator, parse_pointer(parser, naming, declarator));
        return;
    }
    Derivation *parameters = parse_declarator_core(parser, naming, declarator);
    if (parameters)
        prepend(declarator, parameters);
    for (;; nest(parser)) {
        if (at(parser, TOKEN_LEFT_PAREN))
            prepend(declarator, parse_function(parser, advance(parser)));
        else if (!at(parser, TOKEN_LEFT_BRACKET))
            return;
        else if (at_attribute(parser))
            parse_attributes(parser, &declarator->attributes);
        else
            prepend(declarator, parse_array(parser, declarator));
    }
}

// declarator = attributes nested-declarator
void parse_declarator(Parser *parser, const Specifiers *specifiers, Naming naming,
                      Declarator *declarator) {
    unsigned nesting = parser->nesting;
    *declarator = (Declarator){
        .start = here(parser), .location = here(parser), .attributes = specifiers->attributes};
    parse_attributes(parser, &declarator->attributes);
    parse_nested_declarator(parser, naming, declarator);
    parser->nesting = nesting;
}

// From specifiers and a declarator to the type that they spell, and type names (C17 6.7.7), which
// are just those two without a name.

static Type *derive_function(Type *result, const Derivation *step, const Declarator *declarator) {
    const ParameterList *list = step->parameters;
    Type *type = function_returning(check_result_type(result, declarator->name, step->location));
    if (result->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE) && !is_void(result) &&
        !is_array(result))
        warning_at(WARNING_IGNORED_QUALIFIERS, declarator->location,
                   "a qualifier on a function's result has no effect");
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

// abstract-declaration = specifiers declarator, which has no name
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

// type-name = abstract-declaration
Type *parse_type_name(Parser *parser, Expr **sizes) {
    Expr *outer = unit.pending_sizes;
    unit.pending_sizes = NULL;
    Type *type = nest(parser) ? parse_abstract_declaration(parser) : ERROR_TYPE;
    parser->nesting--;
    *sizes = unit.pending_sizes;
    unit.pending_sizes = outer;
    return type;
}

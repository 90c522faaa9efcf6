// Function definitions (C17 6.9.1).
//
// Most are checked, handed on and forgotten. An inline function that defines no external symbol is
// held back, since headers are full of them and few are used: the user's is checked at once and
// its tree kept, and a system header's is not even parsed until it turns out to be needed.
#include "cc1/parse/parser.h"
#include "cc1/sema/intrinsics/intrinsic.h"
#include "cc1/sema/messages/suggest.h"
#include "cc1/sema/nested/nested.h"
#include "cc1/sema/warnings/warnings.h"
#include "cc1/sema/x86/clones.h"

typedef struct DeferredBody {
    Function *tree;    // NULL until it has been parsed
    Function **clones; // in its place, under target_clones
    Use *uses;
    const ParameterList *parameters;
    Location start; // the opening brace
    uint32_t packing;
    bool is_big_endian;
    bool is_wanted_early, was_handed_on;
} DeferredBody;

// Old-style definitions.

// Puts a parameter that has now been declared in place of its bare name.
static void settle_parameter(const Map *by_name, const Symbol *declared) {
    Symbol *listed = map_get(by_name, interned_text(&declared->name->spelling));
    if (!listed) {
        error_at(declared->location, "'%s' is not among the function's parameters",
                 name_text(declared->name));
        return;
    }
    Symbol *next = listed->next;
    *listed = *declared;
    listed->next = next;
    declared->name->ordinary->symbol = listed;
}

// old-parameter = specifiers declarator attributes ("," declarator attributes)* ";"
static void parse_parameter_declaration(Parser *parser, const Map *by_name) {
    Specifiers specifiers;
    parse_specifiers(parser, &specifiers, NULL);
    if (accept(parser, TOKEN_SEMICOLON)) {
        warning_at(WARNING_CONSTRAINT, specifiers.location,
                   "this declaration does not declare a parameter");
        return;
    }
    do {
        Declarator declarator;
        parse_declarator(parser, &specifiers, NAME_REQUIRED, &declarator);
        parse_attributes(parser, &declarator.attributes);
        if (declarator.name)
            settle_parameter(by_name, declare_parameter_from(&specifiers, &declarator));
    } while (accept(parser, TOKEN_COMMA));
    expect_semicolon(parser);
}

// old-parameters = old-parameter*
static void parse_parameter_declarations(Parser *parser, ParameterList *list) {
    OuterState outer = open_parameter_scope(list);
    Map by_name = {0};
    for (Symbol *symbol = list->symbols.first; symbol; symbol = symbol->next)
        map_put(&by_name, interned_text(&symbol->name->spelling), symbol);
    while (at_declaration(parser))
        parse_parameter_declaration(parser, &by_name);
    map_free(&by_name);
    for (Symbol *symbol = list->symbols.first; symbol; symbol = symbol->next) {
        if (!symbol->is_implicit)
            continue;
        require_type(&(Specifiers){0}, symbol->name, symbol->location);
        if (!is_at_least(C99))
            warning_at(WARNING_MISSING_PARAMETER_TYPE, symbol->location,
                       "the type of '%s' defaults to 'int'", name_text(symbol->name));
        bind_unique_symbol(symbol);
    }
    close_parameter_scope(list, outer);
}

// The arguments arrive promoted, unless an earlier prototype gives a parameter's own type.
static void record_old_parameters(Type *type, const ParameterList *list, const Symbol *earlier) {
    const Type *prototype = earlier && is_function(earlier->type) && earlier->type->has_prototype
                                ? earlier->type
                                : NULL;
    type->is_old_definition = true;
    type->is_variadic = prototype && prototype->is_variadic;
    type->parameters = ARENA_ARRAY(&unit.lasting, Type *, list->count);
    for (Symbol *symbol = list->symbols.first; symbol; symbol = symbol->next) {
        uint32_t index = type->parameter_count++;
        Type *passed = value_type(promote_argument(new_variable(symbol, symbol->location)));
        if (prototype && index < prototype->parameter_count &&
            !types_are_compatible(passed, prototype->parameters[index]) &&
            unqualified_types_are_compatible(symbol->type, prototype->parameters[index])) {
            pedantic_at(symbol->location,
                        "the promoted parameter '%s' does not match the prototype",
                        name_text(symbol->name));
            passed = symbol->type->unqualified;
        }
        type->parameters[index] = symbol->passed_type = passed;
    }
}

// Very old programs leave out the type of a function that was declared to return void.
static void take_void_result(Declaration *declaration) {
    const Symbol *earlier = declaration->name->linked;
    if (!earlier || !is_function(earlier->type) || !is_void(earlier->type->base))
        return;
    warning_at(WARNING_CONSTRAINT, declaration->location,
               "conflicting types for '%s', which was declared to return void",
               name_text(declaration->name));
    declaration->type->base = VOID_TYPE;
}

// Checks.

static void check_parameters(const ParameterList *list, Location location) {
    if (list->has_unspecified_length)
        error_at(location, "'[*]' cannot be used in a function's definition");
    for (Symbol *symbol = list->symbols.first; symbol; symbol = symbol->next) {
        if (!symbol->name)
            note_feature(C23, symbol->location, "a parameter without a name in a definition");
        if (!symbol->type->is_complete) {
            error_at(symbol->location, "this parameter has the incomplete type %s",
                     quote_type(symbol->type));
            explain_incomplete_type(symbol->type);
            symbol->type = ERROR_TYPE;
        }
        if (symbol->name && symbol->name->ordinary)
            check_shadowing(symbol, symbol->name->ordinary->symbol);
        if (!symbol->passed_type)
            symbol->passed_type = symbol->type;
    }
}

void check_defined_result(const Declaration *declaration) {
    Type *type = declaration->type;
    const char *name = name_text(declaration->name);
    Location location = declaration->location;
    if (!type->base->is_complete && !is_void(type->base)) {
        error_at(location, "the function '%s' returns the incomplete type %s", name,
                 quote_type(type->base));
        type->base = ERROR_TYPE;
    }
    if (is_record(type->base))
        warning_at(WARNING_AGGREGATE_RETURN, location, "'%s' returns a whole struct or union",
                   name);
}

static void check_signature(const Declaration *declaration, const ParameterList *list) {
    Type *type = declaration->type;
    const Symbol *earlier = declaration->name->linked;
    const char *name = name_text(declaration->name);
    Location location = declaration->location;
    check_defined_result(declaration);
    if (!list->has_prototype && list->count && is_at_least(C23))
        warning_at(WARNING_CONSTRAINT, location, "C23 has no old-style function definitions");
    else if (!list->has_prototype)
        warning_at(WARNING_OLD_STYLE_DEFINITION, location, "old-style function definition");
    if (declaration->properties.storage == STORAGE_STATIC)
        return;
    if (!string_equal(name, "main") || options.freestanding) {
        Warning warning = earlier || warning_is_enabled(WARNING_MISSING_PROTOTYPES)
                              ? WARNING_MISSING_PROTOTYPES
                              : WARNING_MISSING_DECLARATIONS;
        if ((!earlier || !earlier->type->has_prototype) && !declaration->properties.is_inline)
            warning_at(warning, location, "no previous prototype for '%s'", name);
    } else if (declaration->properties.is_inline || declaration->properties.is_no_return) {
        warning_at(WARNING_CONSTRAINT, location,
                   "'main' cannot be declared 'inline' or '_Noreturn'");
    } else if (!unqualified_types_are_compatible(type->base, INT_TYPE)) {
        warning_at(WARNING_MAIN, location, "'main' should return 'int'");
    } else {
        check_main_parameters(type, location);
    }
}

// Bodies.

Function *parse_defined_body(Parser *parser, Symbol *symbol, const ParameterList *list) {
    FunctionState *state = NEW_IN_TREE(FunctionState), *outer = unit.function;
    LocalStatic *statics = outer ? unit.statics : NULL, *last_static = unit.last_static;
    const Settings *settings = unit.settings;
    Function *function = &state->tree;
    bool is_in_system_header = parser->lexer.is_in_system_header;
    function->symbol = symbol;
    function->parameters = ARENA_ARRAY(unit.tree, Symbol *, list->count);
    for (Symbol *parameter = list->symbols.first; parameter; parameter = parameter->next)
        function->parameters[function->parameter_count++] = parameter;
    state->is_inline_definition = is_inline_only(symbol) && !symbol->has_extern_inline;
    state->outermost_opening = here(parser);
    if (outer)
        enter_nested_function(state, list);
    unit.function = state;
    unit.settings = settings_of(symbol);
    unit.statics = NULL;
    function->body = parse_function_body(parser, list);
    function->end = parser->previous_end - 1;
    function->statics = unit.statics;
    resolve_jumps();
    if (!has_reported_error_since(0)) {
        check_flow(function);
        if (!is_in_system_header && !outer && !function->inner) // it follows one frame
            trace_function(function, state->is_suspect);
    }
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        check_unused_local(function->parameters[i]);
        check_null_test(symbol, function->parameters[i], i);
    }
    if (function->nested_symbols && !outer)
        finish_nested_functions(function);
    unit.statics = statics;
    unit.last_static = last_static;
    unit.function = outer;
    unit.level -= outer != NULL;
    unit.settings = settings;
    return function;
}

static void hand_on_function(const Parser *parser, Function *function) {
    for (Function *inner = function->inner; inner; inner = inner->next)
        hand_on_function(parser, inner);
    if (is_handing_on(parser))
        parser->consumer->function(parser->consumer->context, function);
}

static void hand_on_held_function(Parser *parser, Symbol *symbol);

// At -O0 the caller can then be written at once. Only a static function's body is sure to be final,
// and only a user's has been parsed.
static void hand_on_for_inlining(Parser *parser, Symbol *symbol, unsigned depth) {
    enum { DEEPEST = 100 };
    DeferredBody *body = symbol->kind == SYMBOL_FUNCTION ? symbol->deferred : NULL;
    if (!body || !body->tree || body->is_wanted_early || depth == DEEPEST ||
        symbol->linkage != LINKAGE_INTERNAL || !symbol_has(symbol, ATTRIBUTE_ALWAYS_INLINE))
        return;
    body->is_wanted_early = true;
    for (const Use *use = body->uses; use; use = use->next)
        hand_on_for_inlining(parser, use->symbol, depth + 1);
    hand_on_held_function(parser, symbol);
}

static void define_function(Parser *parser, Symbol *symbol, const ParameterList *list) {
    Function *function = parse_defined_body(parser, symbol, list);
    if (options.file_settings.optimization == OPTIMIZE_NONE)
        while (parser->wanted_seen < unit.wanted.count)
            hand_on_for_inlining(parser, unit.wanted.items[parser->wanted_seen++], 0);
    hand_on_function(parser, function);
}

static void hold_back(Parser *parser, Symbol *symbol, const ParameterList *list) {
    DeferredBody *body = symbol->deferred = NEW_LASTING(DeferredBody);
    *body = (DeferredBody){.parameters = list,
                           .start = here(parser),
                           .packing = unit.packing,
                           .is_big_endian = unit.is_big_endian};
    if (symbol->is_used)
        VECTOR_PUSH(unit.wanted, symbol);
    if (parser->lexer.is_in_system_header) {
        skip_brackets(parser);
        return;
    }
    unit.held_uses = &body->uses;
    body->tree = parse_defined_body(parser, symbol, list);
    unit.held_uses = NULL;
}

Symbol *hold_stand_in(Symbol *symbol) {
    if (!symbol->deferred)
        symbol->deferred = NEW_LASTING(DeferredBody);
    symbol->has_body = symbol->is_defined = true;
    return symbol;
}

Declaration parse_heading(Parser *parser, const Specifiers *specifiers,
                          const Declarator *declarator) {
    ParameterList *list = declarator->last->parameters;
    Declaration declaration = {.name = declarator->name,
                               .location = declarator->location,
                               .properties = specifiers->properties,
                               .attributes = declarator->attributes,
                               .is_definition = true};
    if (!specifiers->type || declaration.properties.storage == STORAGE_TYPEDEF) {
        error_at(specifiers->location,
                 "a function's definition needs a type, and cannot be a typedef");
        declaration.properties.storage = STORAGE_NONE;
    }
    list->is_of_definition = true;
    require_type(specifiers, declarator->name, declarator->location);
    declaration.type =
        declared_type(specifiers->type ? specifiers->type : ERROR_TYPE, declarator, false);
    if (!specifiers->has_type && declaration.type->base == INT_TYPE && !unit.function)
        take_void_result(&declaration);
    if (!list->has_prototype && !list->has_errors) {
        parse_parameter_declarations(parser, list);
        record_old_parameters(declaration.type, list,
                              unit.function ? NULL : declarator->name->linked);
    }
    check_parameters(list, declarator->location);
    return declaration;
}

static void go_back_to(Parser *parser, Location location) {
    parser->lexer.at = parser->lexer.text + location;
    advance(parser);
}

// Parses the definition once for each target. The trees end with the resolver's, and then NULL.
static Function **parse_clones(Parser *parser, const Specifiers *specifiers, Declarator *declarator,
                               Symbol *symbol) {
    const CloneTarget *target = symbol->details->clone_targets;
    bool is_in_system_header = parser->lexer.is_in_system_header;
    PackingState packing = save_packing(parser);
    VECTOR(Function *) trees = {0};
    VECTOR_PUSH(
        trees, parse_defined_body(parser, new_clone(symbol, target), declarator->last->parameters));
    check_first_clone(trees.items[0]);
    reports_mute_warnings(parser->is_rereading = true);
    while ((target = target->next) && !diag_error_count) {
        parser->lexer.is_in_system_header = is_in_system_header;
        parser->lexer.pragmas.count = 0; // those after the body, which will be met again
        restore_packing(parser, packing);
        go_back_to(parser, declarator->start);
        parse_declarator(parser, specifiers, NAME_REQUIRED, declarator);
        parse_heading(parser, specifiers, declarator);
        Function *clone =
            parse_defined_body(parser, new_clone(symbol, target), declarator->last->parameters);
        share_statics(clone, trees.items[0]);
        VECTOR_PUSH(trees, clone);
    }
    if (!diag_error_count) {
        Function *resolver = build_resolver(symbol, trees.items);
        VECTOR_PUSH(trees, resolver);
    }
    reports_mute_warnings(parser->is_rereading = false);
    VECTOR_PUSH(trees, NULL);
    Function **result = arena_copy(unit.tree, trees.items, trees.count * sizeof(Function *));
    VECTOR_FREE(trees);
    return result;
}

static void hand_on_clones(const Parser *parser, Function *const *trees) {
    for (; *trees; trees++)
        hand_on_function(parser, *trees);
}

// See sema/x86/clones.h.
static void define_clones(Parser *parser, const Specifiers *specifiers, Declarator *declarator,
                          Symbol *symbol) {
    if (!specifiers->properties.is_inline || symbol->linkage != LINKAGE_INTERNAL) {
        hand_on_clones(parser, parse_clones(parser, specifiers, declarator, symbol));
        return;
    }
    DeferredBody *body = symbol->deferred = NEW_LASTING(DeferredBody);
    if (symbol->is_used)
        VECTOR_PUSH(unit.wanted, symbol);
    unit.held_uses = &body->uses;
    body->clones = parse_clones(parser, specifiers, declarator, symbol);
    unit.held_uses = NULL;
}

bool at_sound_body(Parser *parser, const ParameterList *list) {
    if (!at(parser, TOKEN_LEFT_BRACE))
        syntax_error(parser, "'{'");
    else if (list->has_errors) // its parameters would all be reported as undeclared
        skip_brackets(parser);
    else
        return true;
    return false;
}

// function-definition = old-parameters function-body
void parse_function_definition(Parser *parser, const Specifiers *specifiers,
                               Declarator *declarator) {
    ParameterList *list = declarator->last->parameters;
    Declaration declaration = parse_heading(parser, specifiers, declarator);
    check_signature(&declaration, list);
    Symbol *symbol = declare(&declaration);
    compare_parameters(symbol, declarator);
    apply_name_pragma(parser, declaration.name);
    apply_simd_pragma(parser, symbol);
    if (!at_sound_body(parser, list))
        return;
    symbol->has_body = true;
    symbol->deferred = NULL;
    symbol->is_defined = !is_inline_only(symbol);
    check_vector_variants(symbol);
    if (symbol->details->clone_targets && symbol->is_defined)
        define_clones(parser, specifiers, declarator, symbol);
    else if (specifiers->properties.is_inline &&
             (symbol->linkage == LINKAGE_INTERNAL || !symbol->is_defined))
        hold_back(parser, symbol, list);
    else
        define_function(parser, symbol, list);
}

// At the end of the file.

static Function *parse_skipped_body(Parser *parser, Symbol *symbol) {
    const DeferredBody *body = symbol->deferred;
    parser->lexer.is_in_system_header = true;
    unit.packing = body->packing;
    unit.is_big_endian = body->is_big_endian;
    go_back_to(parser, body->start);
    return parse_defined_body(parser, symbol, body->parameters);
}

static void hand_on_held_function(Parser *parser, Symbol *symbol) {
    DeferredBody *body = symbol->deferred;
    bool may_be_inlined = options.file_settings.optimization != OPTIMIZE_NONE ||
                          symbol_has(symbol, ATTRIBUTE_ALWAYS_INLINE);
    if (!body || body->was_handed_on || (!symbol->is_defined && !may_be_inlined))
        return;
    body->was_handed_on = true;
    for (const Use *use = body->uses; use; use = use->next)
        note_use(use->symbol);
    if (body->clones) {
        hand_on_clones(parser, body->clones);
        return;
    }
    Function *function = body->tree                    ? body->tree
                         : symbol->details->stands_for ? build_stand_in(symbol)
                                                       : parse_skipped_body(parser, symbol);
    function->is_inline_only = !symbol->is_defined;
    hand_on_function(parser, function);
}

static void drop_held_function(Symbol *symbol) {
    symbol->is_defined = false;
    if (!symbol->deferred->clones)
        return;
    edit_details(symbol)->target = NULL;
    symbol->attributes &= ~ATTRIBUTE_BIT(ATTRIBUTE_IFUNC);
    for (Function *const *tree = symbol->deferred->clones; *tree; tree++)
        (*tree)->symbol->is_defined = false;
}

// A function that only `if (0) f();` calls may use what is defined nowhere, so it must be left out.
static bool is_needed(const Parser *parser, const Symbol *function) {
    return !is_handing_on(parser) || !parser->consumer->needs || function->is_needed_uncalled ||
           parser->consumer->needs(function);
}

void hand_on_held_functions(Parser *parser) {
    const AttributeSet keeping = ATTRIBUTE_BIT(ATTRIBUTE_USED) |
                                 ATTRIBUTE_BIT(ATTRIBUTE_CONSTRUCTOR) |
                                 ATTRIBUTE_BIT(ATTRIBUTE_DESTRUCTOR);
    for (Symbol *symbol = unit.linked.first; symbol; symbol = symbol->next) {
        if (symbol->kind != SYMBOL_FUNCTION || !symbol->deferred)
            continue;
        // A later declaration may have made an inline definition an external one.
        symbol->is_defined = !is_inline_only(symbol);
        if ((symbol->is_defined && symbol->linkage == LINKAGE_EXTERNAL) ||
            (symbol->attributes & keeping) || is_kept_inline(symbol)) {
            symbol->is_needed_uncalled = true;
            VECTOR_PUSH(unit.wanted, symbol);
        }
    }
    for (size_t i = 0; i < unit.wanted.count && !diag_error_count; i++) {
        if (is_needed(parser, unit.wanted.items[i]))
            hand_on_held_function(parser, unit.wanted.items[i]);
        arena_reset(&unit.passing);
    }
    for (Symbol *symbol = unit.linked.first; symbol; symbol = symbol->next)
        if (symbol->kind == SYMBOL_FUNCTION && symbol->deferred && !symbol->deferred->was_handed_on)
            drop_held_function(symbol);
}

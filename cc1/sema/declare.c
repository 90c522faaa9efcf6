#include "cc1/sema/declare.h"

#include "cc1/sema/builtin.h"
#include "cc1/sema/initializer.h"
#include "cc1/sema/jump.h"
#include "cc1/sema/suggest.h"
#include "cc1/sema/suspicious.h"
#include "cc1/sema/unit.h"

static void show_previous(const Symbol *old, Location location) {
    const char *name = name_text(old->name);
    if (!old->location || explain_double_inclusion(old->location, location))
        return;
    if (old->is_implicit)
        note_at(old->location, "'%s' was declared implicitly by this call; declare it before use",
                name);
    else
        note_at(old->location, "the previous %s of '%s' is here, with type %s",
                old->is_defined || old->has_body ? "definition" : "declaration", name,
                quote_type(old->kind == SYMBOL_TYPEDEF ? old->aliased : old->type));
}

// Reports a clash with an earlier declaration. The symbol that comes back is bound to no name.
static Symbol *reject(const Declaration *declaration, const Symbol *old, const char *before,
                      const char *after) {
    if (!is_error(declaration->type)) {
        error_at(declaration->location, "%s'%s'%s", before, name_text(declaration->name), after);
        show_previous(old, declaration->location);
    }
    SymbolKind kind = is_function(declaration->type) ? SYMBOL_FUNCTION : SYMBOL_STATIC;
    return new_symbol(kind, declaration->name, declaration->type, declaration->location);
}

// What the name already means in this scope, unless that was an error.
static Symbol *rival_in_scope(const Name *name) {
    const Binding *binding = name->ordinary;
    if (!is_in_this_scope(binding))
        return NULL;
    Symbol *symbol = binding->symbol;
    return symbol->kind == SYMBOL_BUILTIN || is_error(symbol->type) ? NULL : symbol;
}

void bind_unique_symbol(Symbol *symbol) {
    const Binding *outer = symbol->name->ordinary;
    const Symbol *rival = outer ? rival_in_scope(symbol->name) : NULL;
    if (rival) {
        Declaration declaration = {
            .name = symbol->name, .location = symbol->location, .type = symbol->type};
        if (rival->kind == symbol->kind)
            reject(&declaration, rival, "redefinition of ", "");
        else
            reject(&declaration, rival, "", " is redeclared as a different kind of symbol");
    } else if (outer && !unit.is_in_parameters) {
        check_shadowing(symbol, outer->symbol);
    }
    bind_symbol(symbol);
}

uint32_t check_alignas(uint32_t alignment, const Type *type, Location location) {
    if (!alignment || alignment >= type->alignment)
        return alignment;
    error_at(location, "'_Alignas' cannot reduce the alignment of %s", quote_type(type));
    return 0;
}

static void refuse_specifier(const Declaration *declaration, bool is_present, const char *keyword,
                             const char *what) {
    if (UNLIKELY(is_present))
        error_at(declaration->location, "%s cannot be declared '%s'", what, keyword);
}

static void refuse_object_specifiers(const Declaration *declaration, const char *what) {
    const Properties *properties = &declaration->properties;
    refuse_specifier(declaration, properties->has_alignas, "_Alignas", what);
    refuse_specifier(declaration, properties->is_thread_local, "_Thread_local", what);
    refuse_specifier(declaration, properties->is_constexpr, "constexpr", what);
}

static void warn_of_function_specifiers(const Declaration *declaration) {
    const Properties *properties = &declaration->properties;
    if (UNLIKELY(properties->is_inline || properties->is_no_return))
        warning_at(WARNING_CONSTRAINT, declaration->location,
                   "only a function can be declared '%s'",
                   properties->is_inline ? "inline" : "_Noreturn");
}

static Symbol *symbol_for(const Declaration *declaration, SymbolKind kind) {
    Symbol *symbol = new_symbol(kind, declaration->name, declaration->type, declaration->location);
    symbol->is_in_system_header = declaration->properties.is_in_system_header;
    return symbol;
}

// A typedef may be repeated, if it names the same type.
static void check_repeated_typedef(const Declaration *declaration, const Symbol *old) {
    const Type *type = declaration->type;
    if (!types_are_same(old->type, type))
        reject(declaration, old, "conflicting types for ", "");
    else if (type->is_variably_modified)
        reject(declaration, old, "redefinition of ", ", which is variably modified");
    else if (!old->is_in_system_header)
        note_feature(C11, declaration->location, "repeating a typedef");
}

static Symbol *declare_typedef(const Declaration *declaration) {
    refuse_object_specifiers(declaration, "a typedef");
    warn_of_function_specifiers(declaration);
    if (declaration->is_definition)
        error_at(declaration->location, "a typedef cannot have an initializer");
    Symbol *old = rival_in_scope(declaration->name);
    if (old && old->kind == SYMBOL_TYPEDEF) {
        check_repeated_typedef(declaration, old);
        return old;
    }
    Symbol *symbol = symbol_for(declaration, SYMBOL_TYPEDEF);
    symbol->aliased = declaration->type;
    if (declaration->attributes)
        symbol->aliased = apply_no_return(
            apply_to_named_type(symbol->aliased, declaration->attributes), declaration->attributes);
    if (!is_error(symbol->type)) {
        symbol->type = new_variant(symbol->aliased);
        symbol->type->alias = symbol;
    }
    apply_to_symbol(symbol, declaration->attributes);
    bind_unique_symbol(symbol);
    if (unit.function)
        append_symbol(&unit.locals, symbol);
    return symbol;
}

// Symbols with linkage.

bool has_gnu_inline_rules(const Symbol *function) {
    return options.gnu89_inline || !is_at_least(C99) || symbol_has(function, ATTRIBUTE_GNU_INLINE);
}

bool is_inline_only(const Symbol *function) {
    if (function->linkage != LINKAGE_EXTERNAL)
        return false;
    if (has_gnu_inline_rules(function))
        return function->has_extern_inline && !function->has_inline_without_extern;
    return !function->has_plain_declaration && !function->has_extern_inline;
}

// The body of a GNU `extern inline` function gives way to a real definition.
static bool body_can_be_replaced(const Symbol *old, const Declaration *declaration) {
    const Properties *properties = &declaration->properties;
    return old->deferred && has_gnu_inline_rules(old) && is_inline_only(old) &&
           !(properties->is_inline && properties->storage == STORAGE_EXTERN);
}

static Linkage linkage_of(const Declaration *declaration) {
    Storage storage = declaration->properties.storage;
    if (storage == STORAGE_STATIC || declaration->properties.is_constexpr)
        return LINKAGE_INTERNAL;
    const Binding *visible = declaration->name->ordinary;
    bool inherits = storage == STORAGE_EXTERN || is_function(declaration->type);
    return inherits && visible && visible->symbol->linkage ? visible->symbol->linkage
                                                           : LINKAGE_EXTERNAL;
}

// gcc lets a guess give way to the truth, if that is a library function's name or returns void.
static bool overrides_implicit(const Symbol *old, const Declaration *declaration) {
    if (!old->is_implicit ||
        (!is_void(declaration->type->base) && !library_function_type(old->name)))
        return false;
    if (is_void(declaration->type->base) && !is_void(old->type->base) &&
        warning_at(WARNING_CONSTRAINT, declaration->location, "conflicting types for '%s'",
                   name_text(old->name)))
        show_previous(old, declaration->location);
    return true;
}

// NULL if the two declarations agree; otherwise what `reject` gives.
static Symbol *find_clash(Symbol *old, const Declaration *declaration, Linkage linkage) {
    Type *type = declaration->type;
    if (is_function(type) != (old->kind == SYMBOL_FUNCTION))
        return reject(declaration, old, "", " is redeclared as a different kind of symbol");
    if (!types_are_compatible(old->type, type)) {
        if (!is_function(type) || !overrides_implicit(old, declaration))
            return reject(declaration, old, "conflicting types for ", "");
        old->type = type;
    }
    bool is_replaceable = is_function(type) && body_can_be_replaced(old, declaration);
    if (linkage == LINKAGE_INTERNAL && old->linkage == LINKAGE_EXTERNAL && !is_replaceable)
        return reject(declaration, old, "static declaration of ",
                      " follows non-static declaration");
    if (linkage == LINKAGE_EXTERNAL && old->linkage == LINKAGE_INTERNAL)
        return reject(declaration, old, "non-static declaration of ",
                      " follows static declaration");
    if (old->is_thread_local != declaration->properties.is_thread_local)
        return reject(declaration, old, "", " is thread-local in only some of its declarations");
    bool was_defined = old->has_body || (old->is_defined && !old->is_tentative);
    if (declaration->is_definition && was_defined && !is_replaceable)
        return reject(declaration, old, "redefinition of ", "");
    return NULL;
}

// A symbol's type gathers all its declarations, but a scope sees only what those in view say. So
// once a block has declared the symbol, each binding keeps a type of its own.
static void keep_visible_types(Symbol *symbol) {
    for (Binding *binding = symbol->name->ordinary; binding; binding = binding->shadowed)
        if (binding->symbol == symbol && !binding->type)
            binding->type = symbol->type;
}

static void bind_linked(Symbol *symbol, const Declaration *declaration) {
    Binding *binding = symbol->name->ordinary;
    Type *type = declaration->type,
         *visible = binding && binding->symbol == symbol ? binding->type : NULL;
    if (!is_in_this_scope(binding) || binding->symbol != symbol)
        binding = bind_symbol(symbol);
    if (!symbol->was_declared_in_block || declaration->is_definition)
        binding->type = NULL;
    else
        binding->type =
            visible && types_are_compatible(visible, type) ? composite_type(visible, type) : type;
}

static Symbol *new_linked_symbol(const Declaration *declaration) {
    Symbol *symbol =
        symbol_for(declaration, is_function(declaration->type) ? SYMBOL_FUNCTION : SYMBOL_STATIC);
    symbol->linkage = linkage_of(declaration);
    symbol->is_thread_local = declaration->properties.is_thread_local;
    declaration->name->linked = symbol;
    append_symbol(&unit.linked, symbol);
    return symbol;
}

static Symbol *declare_linked(const Declaration *declaration) {
    Name *name = declaration->name;
    const Symbol *rival = rival_in_scope(name);
    if (rival && !rival->linkage)
        return reject(declaration, rival, "", " is redeclared as a different kind of symbol");
    Symbol *symbol = name->linked;
    if (symbol && !is_error(symbol->type)) {
        Linkage linkage = linkage_of(declaration);
        Symbol *clash = find_clash(symbol, declaration, linkage);
        if (clash)
            return clash;
        if (unit.depth)
            keep_visible_types(symbol);
        symbol->linkage = linkage;
        symbol->type = composite_type(symbol->type, declaration->type);
        if (declaration->is_definition || symbol->is_implicit)
            symbol->location = declaration->location;
        symbol->is_implicit = false;
    } else {
        symbol = new_linked_symbol(declaration);
        if (!symbol->is_in_system_header && is_function(symbol->type) &&
            symbol->linkage == LINKAGE_EXTERNAL)
            check_library_declaration(symbol, declaration->location);
    }
    symbol->was_declared_in_block |= unit.depth != 0;
    bind_linked(symbol, declaration);
    return symbol;
}

static void check_alias(Symbol *symbol, const Declaration *declaration) {
    if (symbol_has(symbol, ATTRIBUTE_WEAKREF)) {
        if (symbol->linkage != LINKAGE_INTERNAL)
            error_at(declaration->location, "a 'weakref' must be static");
        symbol->is_defined = symbol->is_tentative = false;
    } else if (symbol->has_body && symbol->deferred && is_inline_only(symbol)) {
        symbol->deferred = NULL;
        symbol->has_body = false;
        symbol->is_defined = true;
    } else if (declaration->is_definition || symbol->has_body) {
        error_at(declaration->location, "'%s' is defined both normally and as an alias",
                 name_text(symbol->name));
    } else {
        symbol->is_defined = true;
        symbol->is_tentative = false;
    }
}

// A definition is compiled as soon as it is read, so it cannot be moved.
static void apply_attributes(Symbol *symbol, const Declaration *declaration) {
    const char *section = symbol->details->section;
    uint32_t alignment = symbol_alignment(symbol);
    apply_to_symbol(symbol, declaration->attributes);
    if (!declaration->attributes)
        return;
    const char *new_section = symbol->details->section;
    bool was_compiled = symbol->linkage && !declaration->is_definition && !symbol->deferred &&
                        !symbol->details->target &&
                        (symbol->has_body || (symbol->is_defined && !symbol->is_tentative));
    if (section && new_section && !string_equal(section, new_section)) {
        warning_at(WARNING_ATTRIBUTES, declaration->location,
                   "the section is ignored: '%s' already has one", name_text(symbol->name));
        edit_details(symbol)->section = section;
    } else if (was_compiled &&
               ((new_section && !section) || symbol_alignment(symbol) > alignment)) {
        error_at(declaration->location,
                 "giving '%s' a section or an alignment after its definition is not supported",
                 name_text(symbol->name));
    }
}

// What any declaration of an object or a function may add.
static void add_details(Symbol *symbol, const Declaration *declaration) {
    const char *assembler_name = declaration->assembler_name,
               *earlier = symbol->details->assembler_name;
    if (assembler_name && earlier && !string_equal(assembler_name, earlier))
        warning_at(WARNING_PRAGMAS, declaration->location,
                   "the asm name is ignored: '%s' already has one", name_text(symbol->name));
    else if (assembler_name && !earlier && symbol->is_used &&
             !declaration->properties.is_in_system_header &&
             !string_equal(assembler_name, name_text(symbol->name)))
        error_at(declaration->location, "giving '%s' an asm name after it is used is not supported",
                 name_text(symbol->name));
    else if (assembler_name)
        edit_details(symbol)->assembler_name = assembler_name;
    if (unit.has_visibility && symbol->linkage == LINKAGE_EXTERNAL &&
        !symbol_has(symbol, ATTRIBUTE_VISIBILITY)) {
        symbol->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_VISIBILITY);
        edit_details(symbol)->visibility = unit.visibility;
    }
    apply_attributes(symbol, declaration);
    if (symbol->details->target)
        check_alias(symbol, declaration);
    else if (symbol_has(symbol, ATTRIBUTE_WEAK) && symbol->linkage != LINKAGE_EXTERNAL)
        error_at(declaration->location, "a weak symbol cannot be static");
}

static Symbol *declare_function(const Declaration *declaration) {
    const Properties *properties = &declaration->properties;
    Storage storage = properties->storage;
    refuse_object_specifiers(declaration, "a function");
    refuse_specifier(declaration, storage == STORAGE_REGISTER, "register", "a function");
    refuse_specifier(declaration, storage == STORAGE_STATIC && unit.depth, "static",
                     "a function inside a block");
    if (storage == STORAGE_AUTO)
        error_at(declaration->location, unit.depth ? "nested functions are not supported"
                                                   : "a function cannot be declared 'auto'");
    if (declaration->type->is_variably_modified)
        error_at(declaration->location, "a function cannot return a variably modified type");
    Symbol *symbol = declare_linked(declaration);
    add_details(symbol, declaration);
    if (properties->is_no_return || declaration->type->is_no_return)
        symbol->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_NORETURN);
    symbol->is_inline |= properties->is_inline;
    if (!unit.depth) {
        symbol->has_plain_declaration |= !properties->is_inline;
        symbol->has_extern_inline |= properties->is_inline && storage == STORAGE_EXTERN;
        symbol->has_inline_without_extern |= properties->is_inline && storage != STORAGE_EXTERN;
    }
    return symbol;
}

// Objects.

// False if the object cannot have its type.
static bool check_object(const Declaration *declaration, bool has_linkage, bool is_static) {
    const Properties *properties = &declaration->properties;
    const char *name = name_text(declaration->name);
    const Type *type = declaration->type;
    Location location = declaration->location;
    Storage storage = properties->storage;
    warn_of_function_specifiers(declaration);
    refuse_specifier(declaration, storage == STORAGE_REGISTER && properties->has_alignas,
                     "_Alignas", "a register variable");
    refuse_specifier(declaration, !unit.depth && storage == STORAGE_AUTO, "auto",
                     "a variable outside a function");
    refuse_specifier(declaration,
                     !unit.depth && storage == STORAGE_REGISTER && !declaration->assembler_name,
                     "register", "a variable outside a function");
    if (properties->is_thread_local && !is_static)
        error_at(location,
                 "the thread-local variable '%s' must be 'static' or 'extern' inside a function",
                 name);
    if (properties->is_constexpr && !declaration->is_definition)
        error_at(location, "the constexpr variable '%s' needs an initializer", name);
    if (storage == STORAGE_EXTERN && declaration->is_definition && unit.depth)
        error_at(location, "'%s' has both 'extern' and an initializer", name);
    else if (storage == STORAGE_EXTERN && declaration->is_definition &&
             !(type->qualifiers & QUALIFIER_CONST))
        warning_at(WARNING_UNNAMED, location, "'%s' is initialized and declared 'extern'", name);
    if (is_void(type) && storage != STORAGE_EXTERN)
        error_at(location, "the variable '%s' is declared void", name);
    else if (has_linkage && type->is_variably_modified)
        error_at(location, "'%s' has linkage, so its type cannot be variably modified", name);
    else if (is_static && type->has_variable_size)
        error_at(location, "the size of the static variable '%s' must be a constant", name);
    else
        return true;
    return false;
}

static Symbol *declare_local(const Declaration *declaration, bool is_static) {
    Symbol *symbol = symbol_for(declaration, is_static ? SYMBOL_STATIC : SYMBOL_LOCAL);
    symbol->is_thread_local = declaration->properties.is_thread_local && is_static;
    symbol->is_defined = true;
    if (is_static && unit.function && unit.function->is_inline_definition &&
        !(symbol->type->qualifiers & QUALIFIER_CONST))
        warning_at(WARNING_CONSTRAINT, symbol->location,
                   "'%s' is static but declared in an inline function that is not",
                   name_text(symbol->name));
    bind_unique_symbol(symbol);
    append_symbol(&unit.locals, symbol);
    return symbol;
}

static Symbol *declare_object(const Declaration *written) {
    Declaration declaration = *written;
    const Properties *properties = &declaration.properties;
    Storage storage = properties->storage;
    bool has_linkage = !unit.depth || storage == STORAGE_EXTERN;
    bool is_static = has_linkage || storage == STORAGE_STATIC;
    if (!check_object(&declaration, has_linkage, is_static))
        declaration.type = ERROR_TYPE;
    if (properties->is_constexpr)
        declaration.type = add_qualifiers(declaration.type, QUALIFIER_CONST);
    if (declaration.attributes)
        declaration.type = apply_no_return(declaration.type, declaration.attributes);
    Symbol *symbol =
        has_linkage ? declare_linked(&declaration) : declare_local(&declaration, is_static);
    symbol->is_register = storage == STORAGE_REGISTER;
    symbol->is_constexpr = properties->is_constexpr;
    uint32_t alignment = check_alignas(properties->alignment, symbol->type, declaration.location);
    symbol->alignment = MAX(symbol->alignment, alignment);
    bool is_tentative = !unit.depth && storage != STORAGE_EXTERN && !symbol->is_register;
    if (has_linkage && (declaration.is_definition || (is_tentative && !symbol->is_defined))) {
        symbol->is_defined = true;
        symbol->is_tentative = !declaration.is_definition;
        symbol->location = declaration.location;
    }
    if (storage == STORAGE_STATIC && symbol->is_tentative && !symbol->type->is_complete)
        note_extension(declaration.location, "a static variable of incomplete type");
    add_details(symbol, &declaration);
    return symbol;
}

Symbol *declare(const Declaration *declaration) {
    if (declaration->properties.storage == STORAGE_TYPEDEF)
        return declare_typedef(declaration);
    return is_function(declaration->type) ? declare_function(declaration)
                                          : declare_object(declaration);
}

void complete_object(Symbol *symbol, Initializer *initializer) {
    const char *name = name_text(symbol->name);
    if (is_array(symbol->type) && !symbol->type->is_complete) {
        error_at(symbol->location, "the array '%s' needs a length or an initializer", name);
        symbol->type = ERROR_TYPE;
    } else if (!symbol->type->is_complete) {
        error_at(symbol->location, "the variable '%s' has the incomplete type %s", name,
                 quote_type(symbol->type));
        explain_incomplete_type(symbol->type);
        symbol->type = ERROR_TYPE;
    }
    if (initializer && (symbol->type->qualifiers & QUALIFIER_CONST))
        remember_value(symbol, initializer);
}

Type *adjust_parameter_type(Type *type) {
    return is_array(type) ? pointer_to(type->base) : is_function(type) ? pointer_to(type) : type;
}

Symbol *declare_parameter(const Declaration *declaration) {
    Storage storage = declaration->properties.storage;
    if (storage != STORAGE_NONE && storage != STORAGE_REGISTER)
        error_at(declaration->location, "a parameter can have no storage class but 'register'");
    refuse_object_specifiers(declaration, "a parameter");
    warn_of_function_specifiers(declaration);
    Symbol *symbol = symbol_for(declaration, SYMBOL_LOCAL);
    symbol->is_parameter = symbol->is_defined = true;
    symbol->is_register = storage == STORAGE_REGISTER;
    symbol->is_array_parameter =
        is_array(symbol->type) && symbol->type->canonical != va_list_type();
    symbol->type = adjust_parameter_type(symbol->type);
    if (declaration->attributes) {
        symbol->type = apply_no_return(symbol->type, declaration->attributes);
        apply_to_symbol(symbol, declaration->attributes);
    }
    if (symbol->name)
        bind_unique_symbol(symbol);
    return symbol;
}

void declare_implicitly(Name *name, Location location) {
    Symbol *symbol = name->linked;
    if (!symbol || !symbol->is_implicit)
        report_implicit_function(name, location);
    if (!symbol) {
        const Type *real = library_function_type(name);
        Type *type = function_returning(real ? real->base : INT_TYPE);
        symbol =
            new_linked_symbol(&(Declaration){.name = name, .location = location, .type = type});
        symbol->is_implicit = true;
    }
    bind_symbol(symbol);
}

Symbol *declare_runtime_function(const char *name, Type *type) {
    Declaration declaration = {.name = name_of(name), .type = type};
    Symbol *symbol = declaration.name->linked;
    symbol = symbol ? symbol : new_linked_symbol(&declaration);
    note_use(symbol);
    return symbol;
}

void declare_unknown_type(Name *name, Location location) {
    report_unknown_name(name, location, WANT_TYPE);
    Symbol *stand_in = new_symbol(SYMBOL_TYPEDEF, name, ERROR_TYPE, location);
    stand_in->aliased = ERROR_TYPE;
    bind_at_file_scope(stand_in);
}

// The constraints on each kind of declaration: a typedef, a function, an object or a parameter.
#include "cc1/sema/declarations/declare.h"

#include "cc1/sema/attributes/function_settings.h"
#include "cc1/sema/declarations/initializer.h"
#include "cc1/sema/declarations/linkage.h"
#include "cc1/sema/messages/suggest.h"
#include "cc1/sema/nested/nested.h"
#include "cc1/sema/statements/jump.h"
#include "cc1/sema/unit.h"
#include "cc1/sema/warnings/warnings.h"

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

// A typedef may be repeated, if it names the same type.
static void check_repeated_typedef(const Declaration *declaration, const Symbol *old) {
    const Type *type = declaration->type;
    if (!types_are_same(old->type, type))
        reject(declaration, old, CLASH_OF_TYPE);
    else if (type->is_variably_modified)
        reject(declaration, old, CLASH_OF_VARIABLE_TYPEDEF);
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

// Functions.

static Symbol *declare_function(const Declaration *declaration) {
    const Properties *properties = &declaration->properties;
    Storage storage = properties->storage;
    refuse_object_specifiers(declaration, "a function");
    refuse_specifier(declaration, storage == STORAGE_REGISTER, "register", "a function");
    refuse_specifier(declaration, storage == STORAGE_STATIC && unit.depth, "static",
                     "a function inside a block");
    if (storage == STORAGE_AUTO && unit.function)
        return declare_nested_function(declaration);
    refuse_specifier(declaration, storage == STORAGE_AUTO, "auto", "a function");
    if (declaration->type->is_variably_modified)
        error_at(declaration->location, "a function cannot return a variably modified type");
    Symbol *symbol = declare_linked(declaration);
    add_details(symbol, declaration);
    apply_function_settings(symbol, declaration);
    if (properties->is_no_return || declaration->type->is_no_return)
        symbol->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_NORETURN);
    // A caller may ignore that the function leaves more registers alone. The function may not.
    symbol->keeps_vectors |= lists_attribute(declaration->attributes, ATTRIBUTE_VECTOR_PCS);
    if (symbol->keeps_vectors && declaration->is_definition)
        error_at(declaration->location,
                 "defining a function with the attribute 'aarch64_vector_pcs' is not supported");
    symbol->is_inline |= properties->is_inline;
    if (!unit.depth) {
        symbol->has_plain_declaration |= !properties->is_inline;
        symbol->has_extern_inline |= properties->is_inline && storage == STORAGE_EXTERN;
        if (declaration->is_definition && !properties->is_inline) // it replaces any inline body
            symbol->has_extern_inline = false;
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

// A debugger must learn that an `extern` in a block hides a local variable. The symbol itself is on
// the file's list, so the block gets one that only stands for it.
static void note_hiding_extern(const Declaration *declaration) {
    const Binding *hidden = declaration->name->ordinary;
    if (!unit.function || !hidden || hidden->symbol->linkage)
        return;
    Symbol *stand_in =
        new_symbol(SYMBOL_STATIC, declaration->name, declaration->type, declaration->location);
    stand_in->linkage = LINKAGE_EXTERNAL;
    stand_in->read_count = 1; // or it would be reported as unused
    append_symbol(&unit.locals, stand_in);
}

// A board that is reset neither clears the section .noinit nor copies .persistent again.
static void keep_across_resets(Symbol *symbol, const Declaration *declaration, AttributeId id,
                               const char *section) {
    if (!lists_attribute(declaration->attributes, id) || symbol->kind != SYMBOL_STATIC)
        return;
    const char *chosen = symbol->details->section;
    bool lacks_value =
        !declaration->is_definition && declaration->properties.storage != STORAGE_EXTERN;
    const char *obstacle = chosen && !string_equal(chosen, section)     ? "has another section"
                           : symbol->is_thread_local                    ? "is thread-local"
                           : symbol->type->qualifiers & QUALIFIER_CONST ? "is const"
                           : id == ATTRIBUTE_NOINIT && declaration->is_definition
                               ? "has an initializer"
                           : id == ATTRIBUTE_PERSISTENT && lacks_value ? "has no initializer"
                                                                       : NULL;
    if (obstacle)
        warning_at(WARNING_ATTRIBUTES, declaration->location,
                   "the attribute '%s' is ignored, since '%s' %s", attribute_name(id),
                   name_text(symbol->name), obstacle);
    else
        edit_details(symbol)->section = section;
}

static Symbol *declare_object(const Declaration *written) {
    Declaration declaration = *written;
    const Properties *properties = &declaration.properties;
    Storage storage = properties->storage;
    bool has_linkage = !unit.depth || storage == STORAGE_EXTERN;
    bool is_static = has_linkage || storage == STORAGE_STATIC;
    if (!check_object(&declaration, has_linkage, is_static))
        declaration.type = ERROR_TYPE;
    if (space_of(declaration.type) && (!is_static || storage == STORAGE_REGISTER))
        error_at(declaration.location, "only a static object can be in a named address space");
    if (properties->is_constexpr)
        declaration.type = add_qualifiers(declaration.type, QUALIFIER_CONST);
    if (declaration.attributes)
        declaration.type = apply_no_return(declaration.type, declaration.attributes);
    if (has_linkage && options.debug_level)
        note_hiding_extern(&declaration);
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
    if (declaration.attributes) {
        keep_across_resets(symbol, &declaration, ATTRIBUTE_NOINIT, ".noinit");
        keep_across_resets(symbol, &declaration, ATTRIBUTE_PERSISTENT, ".persistent");
    }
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
    if (symbol->is_array_parameter && checks_parameter_bounds())
        edit_details(symbol)->written_array = symbol->type;
    symbol->type = adjust_parameter_type(symbol->type);
    if (space_of(symbol->type))
        error_at(declaration->location, "only a static object can be in a named address space");
    if (declaration->attributes) {
        symbol->type = apply_no_return(symbol->type, declaration->attributes);
        apply_to_symbol(symbol, declaration->attributes);
    }
    Symbol *early = symbol->name ? rival_in_scope(symbol->name) : NULL;
    if (early && early->is_declared_in_advance) {
        if (!types_are_compatible(early->type, symbol->type))
            reject(declaration, early, CLASH_OF_TYPE);
        early->is_declared_in_advance = false;
        early->next = NULL;
        return early;
    }
    if (symbol->name)
        bind_unique_symbol(symbol);
    return symbol;
}

void declare_unknown_type(Name *name, Location location) {
    report_unknown_name(name, location, WANT_TYPE);
    Symbol *stand_in = new_symbol(SYMBOL_TYPEDEF, name, ERROR_TYPE, location);
    stand_in->aliased = ERROR_TYPE;
    bind_at_file_scope(stand_in);
}

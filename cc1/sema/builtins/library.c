// Looking builtins up by name, and recognising the C library's functions.
#include "cc1/sema/builtins/builtin.h"
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/intrinsics/intrinsic.h"
#include "cc1/sema/warnings/warnings.h"

#define PREFIX "__builtin_"
enum { PREFIX_LENGTH = sizeof PREFIX - 1, LONGEST_NAME = 40, LONGEST_SIGNATURE = 12 };

typedef enum Checking { LIBRARY, PROTOTYPED, GENERIC, REWRITTEN } Checking;

// The rows hold no pointers, so the loader has nothing to relocate.
static const struct {
    char name[LONGEST_NAME];
    char signature[LONGEST_SIGNATURE];
    uint8_t length, checking, family;
    bool is_x86, is_aarch64;
    uint16_t becomes;
} table[BUILTIN_COUNT] = {
#define IN(name) .family = FAMILY_##name
#define BECOMES(id) .becomes = BUILTIN_##id
#define ONLY_X86 .is_x86 = true
#define ONLY_AARCH64 .is_aarch64 = true
#define BUILTIN(id, text, how, ...)                                                                \
    [BUILTIN_##id] = {text, .length = sizeof text - 1, .checking = how, .signature = __VA_ARGS__},
#include "lib/c/builtins.def"
#undef BUILTIN
};

BuiltinFamily builtin_family(BuiltinId builtin) {
    return table[builtin].family;
}

static bool exists_on_target(BuiltinId id) {
    return (!table[id].is_x86 || target_is_x86(options.target)) &&
           (!table[id].is_aarch64 || options.target->architecture == ARCHITECTURE_AARCH64) &&
           (basic_types[TYPE_INT128].size || !strchr(table[id].signature, 'W')) &&
           (basic_types[TYPE_FLOAT16].size || !strchr(table[id].signature, 'e'));
}

BuiltinId builtin_becomes(BuiltinId builtin) {
    return table[builtin].becomes ? table[builtin].becomes : builtin;
}

const char *builtin_name(BuiltinId builtin) {
    return table[builtin].name;
}

static uint8_t chain_for(Text text, size_t skipped) {
    return 31 * (text.length + skipped) + (uint8_t)text.bytes[text.length - 1];
}

// The row whose name is `name` once `skipped` characters are dropped.
static BuiltinId find_row(Text text, size_t skipped) {
    // A large header declares thousands of functions, so the rows are chained by their ends.
    static uint16_t chains[UINT8_MAX + 1], next[BUILTIN_COUNT];
    static bool is_chained;
    for (BuiltinId id = BUILTIN_COUNT - 1; !is_chained && id > BUILTIN_NONE; id--) {
        uint16_t *chain = &chains[chain_for((Text){table[id].name, table[id].length}, 0)];
        next[id] = *chain;
        *chain = id;
    }
    is_chained = true;
    for (BuiltinId id = text.length ? chains[chain_for(text, skipped)] : 0; id; id = next[id]) {
        const char *candidate = table[id].name + skipped;
        if (table[id].length == text.length + skipped && candidate[0] == text.bytes[0] &&
            memcmp(candidate, text.bytes, text.length) == 0)
            return exists_on_target(id) ? id : BUILTIN_NONE;
    }
    return BUILTIN_NONE;
}

bool is_library_name(const char *name) {
    BuiltinId id = find_row(text_of(name), PREFIX_LENGTH);
    return id && table[id].checking == LIBRARY;
}

static BuiltinId find_library_function(const Name *name) {
    if (options.no_builtins)
        return BUILTIN_NONE;
    for (size_t i = 0; i < options.disabled_builtins.count; i++)
        if (string_equal(options.disabled_builtins.items[i], name_text(name)))
            return BUILTIN_NONE;
    BuiltinId id = find_row(interned_text(&name->spelling), PREFIX_LENGTH);
    return table[id].checking == LIBRARY ? id : BUILTIN_NONE;
}

// Reads one type of a signature. `generic` is what T stands for.
static Type *decode_type(const char **at, Type *generic) {
    static const char letters[] = "vbhiulULZWefdDq368";
    static const uint8_t kinds[] = {TYPE_VOID,
                                    TYPE_BOOL,
                                    TYPE_UNSIGNED_SHORT,
                                    TYPE_INT,
                                    TYPE_UNSIGNED_INT,
                                    TYPE_LONG,
                                    TYPE_UNSIGNED_LONG,
                                    TYPE_LONG_LONG,
                                    TYPE_UNSIGNED_LONG_LONG,
                                    TYPE_UNSIGNED_INT128,
                                    TYPE_FLOAT16,
                                    TYPE_FLOAT,
                                    TYPE_DOUBLE,
                                    TYPE_LONG_DOUBLE,
                                    TYPE_FLOAT128,
                                    TYPE_DECIMAL32,
                                    TYPE_DECIMAL64,
                                    TYPE_DECIMAL128};
    char letter = *(*at)++;
    switch (letter) {
    case '*': return pointer_to(decode_type(at, generic));
    case 'z': return SIZE_TYPE;
    case 'j': return INT64_TYPE;
    case 'J': return twin_of(INT64_TYPE, true);
    case 'T': return generic;
    case 'C': return complex_of(generic);
    case 'F':
    case 'p': return pointer_to(VOID_TYPE);
    case 'P': return pointer_to(add_qualifiers(VOID_TYPE, QUALIFIER_CONST));
    case 's': return pointer_to(CHAR_TYPE);
    case 'S': return pointer_to(add_qualifiers(CHAR_TYPE, QUALIFIER_CONST));
    case 'a': return adjust_parameter_type(va_list_type());
    default: return &basic_types[kinds[strchr(letters, letter) - letters]];
    }
}

// The type that the table gives a builtin, or NULL if it has none.
static Type *builtin_type(BuiltinId builtin) {
    const char *at = table[builtin].signature;
    if (!*at)
        return NULL;
    Type *generic = NULL, *parameters[LONGEST_SIGNATURE];
    if (*at == '=') {
        at++;
        generic = decode_type(&at, NULL);
    }
    Type *type = function_returning(decode_type(&at, generic));
    while (*at && *at != '.')
        parameters[type->parameter_count++] = decode_type(&at, generic);
    type->parameters =
        arena_copy(&unit.lasting, parameters, type->parameter_count * sizeof(Type *));
    type->has_prototype = true;
    type->is_variadic = *at == '.';
    return type;
}

// What the library's headers would have said with attributes.
static void add_known_attributes(Symbol *function, BuiltinId builtin) {
    const char *name = table[builtin].name + PREFIX_LENGTH;
    if (builtin_family(builtin) == FAMILY_NO_RETURN)
        function->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_NORETURN);
    bool prints = strstr(name, "printf");
    if (!function->type->has_prototype || (!prints && !strstr(name, "scanf")))
        return;
    SymbolDetails *details = edit_details(function);
    uint32_t count = function->type->parameter_count;
    details->format_style = prints ? FORMAT_PRINTF : FORMAT_SCANF;
    details->format_index = function->type->is_variadic ? count : count - 1;
    details->format_first_argument = function->type->is_variadic ? count + 1 : 0;
}

static Symbol *declare_builtin(Name *name, BuiltinId builtin) {
    bool is_library = table[builtin].checking == LIBRARY;
    Symbol *symbol =
        new_symbol(is_library ? SYMBOL_FUNCTION : SYMBOL_BUILTIN, name, builtin_type(builtin), 0);
    symbol->builtin = builtin;
    symbol->is_identified = symbol->is_in_system_header = true;
    if (is_library) {
        symbol->linkage = LINKAGE_EXTERNAL;
        edit_details(symbol)->assembler_name = table[builtin].name + PREFIX_LENGTH;
        add_known_attributes(symbol, builtin);
        name->linked = symbol;
        append_symbol(&unit.linked, symbol);
    }
    if (!name->ordinary)
        bind_at_file_scope(symbol);
    return symbol;
}

void declare_if_prefixed(Name *name, const Type *type) {
    BuiltinId id = starts_with(name_text(name), PREFIX)
                       ? find_row(interned_text(&name->spelling), 0)
                       : BUILTIN_NONE;
    if (id && table[id].checking == LIBRARY && types_are_compatible(type, builtin_type(id)))
        declare_builtin(name, id);
}

unsigned atomic_size_in_name(const Name *name) {
    static const char *const suffixes[] = {"_1", "_2", "_4", "_8", "_16"};
    const char *suffix = strrchr(name_text(name), '_');
    for (unsigned i = 0; suffix && i < COUNT_OF(suffixes); i++)
        if (string_equal(suffix, suffixes[i]))
            return 1u << i;
    return 0;
}

// __atomic_load_4 is a form of __atomic_load_n, and __sync_lock_release_4 of __sync_lock_release.
static BuiltinId find_sized_atomic(const char *name) {
    Text stem = {name, strrchr(name, '_') - name};
    char *by_value = format_string("%.*s_n", TEXT_ARGUMENTS(stem));
    BuiltinId id = find_row(text_of(by_value), 0);
    free(by_value);
    id = id ? id : find_row(stem, 0);
    switch (builtin_family(id)) {
    case FAMILY_ATOMIC_VALUE:
    case FAMILY_ATOMIC_UPDATE:
    case FAMILY_SYNC_VALUE:
    case FAMILY_SYNC_UPDATE: return id;
    default: return BUILTIN_NONE;
    }
}

bool declare_if_builtin(Name *name) {
    if (!starts_with(name_text(name), "__"))
        return declare_if_intrinsic(name);
    BuiltinId builtin = atomic_size_in_name(name) ? find_sized_atomic(name_text(name))
                                                  : find_row(interned_text(&name->spelling), 0);
    return builtin ? declare_builtin(name, builtin) != NULL : declare_if_intrinsic(name);
}

// Whether values of the two types look the same to the machine.
static bool have_same_shape(const Type *a, const Type *b) {
    return a->size == b->size && (a->kind == b->kind || (is_integer(a) && is_integer(b)));
}

static bool matches_library(const Type *declared, const Type *real) {
    if (declared->convention != real->convention || !have_same_shape(declared->base, real->base))
        return false;
    if (!declared->has_prototype)
        return true;
    if (declared->parameter_count != real->parameter_count ||
        declared->is_variadic != real->is_variadic)
        return false;
    for (uint32_t i = 0; i < real->parameter_count; i++)
        if (!have_same_shape(declared->parameters[i], real->parameters[i]))
            return false;
    return true;
}

// The library's function that this declaration stands for.
static BuiltinId matching_builtin(const Symbol *function) {
    if (function->linkage != LINKAGE_EXTERNAL || function->is_defined)
        return BUILTIN_NONE;
    BuiltinId builtin = find_library_function(function->name);
    return builtin && matches_library(function->type, builtin_type(builtin)) ? builtin
                                                                             : BUILTIN_NONE;
}

// gcc knows these by name, with up to two underscores in front.
static bool returns_twice(const char *name) {
    static const char *const names[] = {"setjmp", "sigsetjmp", "vfork", "getcontext", "savectx"};
    name += name[0] != '_' ? 0 : name[1] == '_' ? 2 : 1;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (string_equal(name, names[i]))
            return true;
    return false;
}

static bool sets_rounding(const char *name) {
    return starts_with(name, "fe") &&
           (string_equal(name, "fesetround") || string_equal(name, "fesetenv") ||
            string_equal(name, "feupdateenv"));
}

void identify_function(Symbol *function) {
    if (function->is_identified)
        return;
    function->is_identified = function->type->has_prototype;
    function->sets_rounding |= sets_rounding(name_text(function->name));
    if (function->linkage == LINKAGE_EXTERNAL && returns_twice(name_text(function->name)))
        function->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_RETURNS_TWICE);
    if (function->linkage == LINKAGE_EXTERNAL && !options.no_builtins &&
        function->type->parameter_count == 4 &&
        string_equal(name_text(function->name), "strftime")) {
        edit_details(function)->format_style = FORMAT_STRFTIME;
        edit_details(function)->format_index = 3;
    }
    BuiltinId builtin = matching_builtin(function);
    if (!builtin)
        return;
    add_known_attributes(function, builtin);
    if (function->type->has_prototype)
        function->builtin = builtin;
}

// The symbol with the prefix, which is about to be called.
Symbol *use_library_function(BuiltinId builtin) {
    Name *name = name_of(table[builtin].name);
    Symbol *symbol =
        name->linked && name->linked->builtin ? name->linked : declare_builtin(name, builtin);
    note_use(symbol);
    return symbol;
}

Symbol *library_twin(const Symbol *function) {
    BuiltinId builtin =
        function->details->assembler_name ? BUILTIN_NONE : matching_builtin(function);
    return builtin ? use_library_function(builtin) : NULL;
}

Expr *build_clearing(Symbol *variable) {
    Location location = variable->location;
    Expr **arguments = ARENA_ARRAY(unit.tree, Expr *, 3);
    arguments[0] = take_address(new_variable(variable, location), pointer_to(VOID_TYPE));
    arguments[1] = new_integer(INT_TYPE, 0, location);
    arguments[2] = size_of(variable->type, location);
    return build_call(new_variable(use_library_function(BUILTIN_MEMSET), location), arguments, 3,
                      arguments[0]->range);
}

Type *library_function_type(const Name *name) {
    return builtin_type(find_library_function(name));
}

const char *prefixed_library_name(const Symbol *function) {
    bool has_prefix = function->builtin && starts_with(name_text(function->name), PREFIX);
    return has_prefix ? table[function->builtin].name + PREFIX_LENGTH : NULL;
}

bool has_prefixed_twin(const Symbol *function) {
    char *name = format_string(PREFIX "%s", name_text(function->name));
    const Symbol *twin = name_of(name)->linked;
    free(name);
    return twin && twin->builtin;
}

// As with gcc, -fno-builtin parts the declared function from the compiler's own.
const char *library_link_name(const char *name) {
    const Symbol *declared = name_of(name)->linked;
    bool is_renamed = declared && declared->kind == SYMBOL_FUNCTION &&
                      declared->linkage == LINKAGE_EXTERNAL && declared->details->assembler_name;
    return is_renamed && find_library_function(declared->name) ? symbol_link_name(declared) : name;
}

void check_library_declaration(const Symbol *function, Location location) {
    Type *real = options.dialect.is_gnu ? library_function_type(function->name) : NULL;
    if (real && !matches_library(function->type, real))
        warning_at(WARNING_BUILTIN_DECLARATION_MISMATCH, location,
                   "conflicting types for the library function '%s'; expected %s",
                   name_text(function->name), quote_type(real));
}

#define EACH_PRECISION(name) BUILTIN_##name : case BUILTIN_##name##F : case BUILTIN_##name##L

Expr *simplify_library_call(Expr *call, BuiltinId builtin) {
    switch (builtin) {
    case EACH_PRECISION(CONJ): return new_unary(EXPR_COMPLEMENT, call->type, call->arguments[0]);
    case EACH_PRECISION(CREAL): return new_unary(EXPR_REAL_PART, call->type, call->arguments[0]);
    case EACH_PRECISION(CIMAG):
        return new_unary(EXPR_IMAGINARY_PART, call->type, call->arguments[0]);
    default: return call;
    }
}

// Scopes and symbols. Each name points at its innermost binding, and the bindings of the open
// scopes form a stack, so a look-up costs nothing and leaving a scope costs what entering it did.
#include "cc1/sema/unit.h"

enum { LOWEST_PRIORITY = 65535 };

Unit unit;

static const SymbolDetails no_details = {.constructor_priority = LOWEST_PRIORITY,
                                         .destructor_priority = LOWEST_PRIORITY};

Name *name_of(const char *text) {
    char padded[sizeof(((Name *)NULL)->head)] = {0};
    size_t length = strlen(text);
    return intern_name(
        &unit.names, (Text){length < sizeof padded ? memcpy(padded, text, length) : text, length});
}

static void predefine_type(const char *name, Type *type) {
    Symbol *symbol = new_symbol(SYMBOL_TYPEDEF, name_of(name), type, 0);
    symbol->aliased = type;
    symbol->is_in_system_header = true;
    bind_symbol(symbol);
}

static void predefine_x86_types(void) {
    Type *microsoft_list = new_variant(pointer_to(CHAR_TYPE));
    microsoft_list->convention = CONVENTION_MICROSOFT;
    if (options.target->architecture == ARCHITECTURE_X86_64)
        predefine_type("__builtin_ms_va_list", microsoft_list);
    predefine_type("__float80", &basic_types[TYPE_LONG_DOUBLE]);
    predefine_type("__float128", &basic_types[TYPE_FLOAT128]);
}

// Since 2.38, glibc's <math.h> declares functions of these vectors. There is no SVE here, so its
// types stay incomplete, and nothing can be done with them.
static void predefine_aarch64_types(void) {
    static const char *const scalable[] = {"__SVBool_t", "__SVFloat32_t", "__SVFloat64_t"};
    predefine_type("__fp16", floating_type(TYPE_FLOAT16, FLAVOUR_STORAGE));
    predefine_type("__Float32x4_t", vector_of(&basic_types[TYPE_FLOAT], 4));
    predefine_type("__Float64x2_t", vector_of(DOUBLE_TYPE, 2));
    for (size_t i = 0; i < COUNT_OF(scalable); i++)
        predefine_type(scalable[i], new_tagged_type(TYPE_STRUCT, name_of(scalable[i]), 0));
}

void unit_begin(void) {
    unit = (Unit){.tree = &unit.passing,
                  .packing = options.packing,
                  .is_big_endian = options.big_endian_structs,
                  .settings = &options.file_settings,
                  .names.record_size = sizeof(Name)};
    interner_reserve(&unit.names, EXPECTED_NAMES);
    types_initialize();
    predefine_type("__builtin_va_list", va_list_type());
    if (target_is_x86(options.target))
        predefine_x86_types();
    if (options.target->architecture == ARCHITECTURE_AARCH64)
        predefine_aarch64_types();
    if (basic_types[TYPE_INT128].size) {
        predefine_type("__int128_t", &basic_types[TYPE_INT128]);
        predefine_type("__uint128_t", &basic_types[TYPE_UNSIGNED_INT128]);
    }
}

static Binding **slot_of(const Binding *binding) {
    return binding->symbol ? &binding->name->ordinary : &binding->name->tag;
}

void close_scope(void) {
    for (; is_in_this_scope(unit.bindings); unit.bindings = unit.bindings->earlier)
        *slot_of(unit.bindings) = unit.bindings->shadowed;
    unit.depth--;
}

static Binding *add_binding(Name *name, Symbol *symbol, Type *type, uint32_t depth) {
    Binding *binding = ARENA_NEW(depth ? unit.tree : &unit.lasting, Binding);
    *binding = (Binding){.name = name, .symbol = symbol, .type = type, .depth = depth};
    binding->shadowed = *slot_of(binding);
    *slot_of(binding) = binding;
    if (depth) {
        binding->earlier = unit.bindings;
        unit.bindings = binding;
    }
    return binding;
}

Binding *bind_symbol(Symbol *symbol) {
    return add_binding(symbol->name, symbol, NULL, unit.depth);
}

void bind_tag(Type *type) {
    add_binding(type->tag->name, NULL, type, unit.depth);
}

void bind_at_file_scope(Symbol *symbol) {
    add_binding(symbol->name, symbol, NULL, 0);
}

void rebind(const Binding *last, size_t count) {
    for (; count; count--, last = last->earlier)
        add_binding(last->name, last->symbol, last->type, unit.depth);
}

static Symbol *new_symbol_in(Arena *arena, SymbolKind kind, Name *name, Type *type,
                             Location location) {
    Symbol *symbol = ARENA_NEW(arena, Symbol);
    symbol->kind = kind;
    symbol->level = unit.level;
    symbol->name = name;
    symbol->type = type;
    symbol->location = location;
    symbol->details = &no_details;
    return symbol;
}

Symbol *new_symbol(SymbolKind kind, Name *name, Type *type, Location location) {
    Arena *arena = kind == SYMBOL_LOCAL ? unit.tree : &unit.lasting;
    return new_symbol_in(arena, kind, name, type, location);
}

void append_symbol(SymbolList *list, Symbol *symbol) {
    *(list->last ? &list->last->next : &list->first) = symbol;
    list->last = symbol;
}

// A type may point at one of these, so it lasts as types do.
Symbol *new_hidden_variable(Type *type, Location location) {
    Symbol *symbol = new_symbol_in(&unit.lasting, SYMBOL_LOCAL, NULL, type, location);
    symbol->is_used = true;
    append_symbol(&unit.locals, symbol);
    return symbol;
}

SymbolDetails *edit_details(Symbol *symbol) {
    if (symbol->details == &no_details)
        symbol->details = arena_copy(&unit.lasting, &no_details, sizeof no_details);
    return (SymbolDetails *)symbol->details;
}

void add_static(Symbol *symbol, Initializer *initializer) {
    LocalStatic *entry = NEW_IN_TREE(LocalStatic);
    entry->symbol = symbol;
    entry->initializer = initializer;
    *(unit.statics ? &unit.last_static->next : &unit.statics) = entry;
    unit.last_static = entry;
}

void want_if_held(Symbol *symbol) {
    if (symbol->kind == SYMBOL_FUNCTION && symbol->deferred)
        VECTOR_PUSH(unit.wanted, symbol);
}

void note_use(Symbol *symbol) {
    if (symbol->is_used)
        return;
    if (unit.unevaluated) {
        VECTOR_PUSH(unit.unevaluated_uses, symbol);
        return;
    }
    if (unit.held_uses && (symbol->linkage || symbol->kind == SYMBOL_FUNCTION)) {
        Use *use = NEW_LASTING(Use);
        *use = (Use){symbol, *unit.held_uses};
        *unit.held_uses = use;
        return;
    }
    symbol->is_used = true;
    want_if_held(symbol);
}

size_t begin_unevaluated(void) {
    unit.unevaluated++;
    return unit.unevaluated_uses.count;
}

void end_unevaluated(size_t mark, bool runs_after_all) {
    unit.unevaluated--;
    if (runs_after_all && unit.unevaluated) // an outer operand decides
        return;
    for (size_t i = mark; runs_after_all && i < unit.unevaluated_uses.count; i++)
        note_use(unit.unevaluated_uses.items[i]);
    unit.unevaluated_uses.count = mark;
}

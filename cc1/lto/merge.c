// Making one program of many units. Each unit's head *declares* its symbols, as that file saw them.
// Every declaration is bound to a symbol of the program: a new one if it is static, and otherwise
// the one of that name. The definition that the linker chose says what a global symbol is. Where
// that is not in the IR, only what all the declarations agree on is believed.
#include "cc1/lto/program.h"
#include "cc1/sema/builtins/builtin.h"

static IrSymbols *declarations_of(LinkedUnit *unit) {
    return &unit->stored.stream.symbols;
}

#define FOR_EACH_DECLARATION(declared, unit)                                                       \
    for (IrSymbol **at_ = declarations_of(unit)->items, *(declared);                               \
         at_ < VECTOR_END(*declarations_of(unit)) && ((declared) = *at_); at_++)

// ---- Which units are taken in

static bool is_chosen(const LinkedUnit *unit, const IrSymbol *declared) {
    return ir_symbol_is_internal(declared) || resolution_of(declared->name)->definer == unit;
}

static void claim_definitions(const LinkedUnit *unit, const LinkedUnit *definer) {
    for (const Entry *entry = unit->entries.items; entry < VECTOR_END(unit->entries); entry++)
        if (entry->is_definition)
            entry->resolution->definer = definer;
}

// A name that only the ordinary code has is one that an asm statement or the back end brought in.
// It will come back, so what it names must stay. False if the IR cannot stand for that code.
static bool agrees_with_object(LinkedUnit *unit) {
    FOR_EACH_DECLARATION(declared, unit) {
        const IrSymbol *target = declared->alias_of;
        if (target && target->is_defined && !is_chosen(unit, target))
            return false; // the alias needs a body that another has overruled
        if (declared->is_defined && declared->section && !is_chosen(unit, declared))
            return false; // it has lost its name to another, but may still be a row of a table
        if (!ir_symbol_is_internal(declared) &&
            (declared->is_defined || !is_chosen(unit, declared)))
            resolution_of(declared->name)->declarer = unit;
    }
    for (const Entry *entry = unit->entries.items; entry < VECTOR_END(unit->entries); entry++) {
        if (entry->resolution->declarer == unit)
            continue;
        if (entry->is_definition)
            return false;
        entry->resolution->is_seen_outside = true;
    }
    return true;
}

static void choose_units(void) {
    size_t kept = 0;
    for (size_t i = 0; i < program.units.count; i++) {
        LinkedUnit *unit = program.units.items[i];
        claim_definitions(unit, unit);
        if (transfer_head(&unit->stored) && agrees_with_object(unit)) {
            program.units.items[kept++] = unit;
            continue;
        }
        claim_definitions(unit, NULL);
        for (const Entry *entry = unit->entries.items; entry < VECTOR_END(unit->entries); entry++)
            entry->resolution->is_seen_outside = true;
    }
    program.units.count = kept;
}

// Whether each name is thread-local in all the units that mention it, or in none. The first round
// notes one opinion, and the second compares the others with it. If they differ, the ordinary code
// is linked, and the linker gives the error.
static bool units_agree_on_threads(void) {
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < program.units.count; i++) {
            FOR_EACH_DECLARATION(declared, program.units.items[i]) {
                if (ir_symbol_is_internal(declared) || !declared->mentions)
                    continue;
                Resolution *resolution = resolution_of(declared->name);
                if (round && resolution->is_thread_local != declared->is_thread_local)
                    return false;
                resolution->is_thread_local = declared->is_thread_local;
            }
        }
    }
    return true;
}

// ---- Binding

static void copy_properties(IrSymbol *symbol, const IrSymbol *declared) {
    IrSymbol own = *symbol;
    *symbol = *declared;
    symbol->name = own.name;
    symbol->index = own.index;
    symbol->first_user = NULL;
}

static IrSymbol *new_private_symbol(const char *name) {
    char prefix[IR_LONGEST_PREFIX] = {0};
    memcpy(prefix, name, MIN(strcspn(name, "0123456789"), sizeof prefix - 1));
    return ir_new_private_symbol(prefix);
}

// Code that is inlined from another unit may need the name for the global that it means.
static IrSymbol *new_local_symbol(const LinkedUnit *unit, const char *name) {
    if (!map_get(&program.resolutions, text_of(name)) && !is_library_name(name))
        return ir_new_symbol(text_of(name), LINK_LOCAL);
    char *unique = format_string("%s.lto.%lu", name, unit->number);
    IrSymbol *symbol = ir_new_symbol(text_of(unique), LINK_LOCAL);
    membership_of(symbol)->has_unique_name = true;
    free(unique);
    return symbol;
}

// A pass or the back end may make a call of it when nothing else is left that does.
static bool may_be_called_by_compiler(const IrSymbol *symbol) {
    return starts_with(symbol->name, "__") ||
           (symbol->is_function && is_library_name(symbol->name));
}

// An object in a section of the user's may be a row of a table, which is used without its name.
static void define_global(IrSymbol *symbol) {
    const Resolution *resolution = resolution_of(symbol->name);
    membership_of(symbol)->has_unique_name = true;
    if (symbol->is_common) {
        symbol->size = MAX(symbol->size, resolution->common_size);
        symbol->alignment = MAX(symbol->alignment, resolution->common_alignment);
    }
    if (resolution->is_seen_outside || symbol->is_kept || symbol->section ||
        may_be_called_by_compiler(symbol))
        return;
    symbol->linkage = LINK_LOCAL;
    symbol->is_common = false;
}

static IrSymbol *bind_definition(LinkedUnit *unit, const IrSymbol *declared) {
    IrSymbol *symbol = declared->linkage == LINK_PRIVATE ? new_private_symbol(declared->name)
                       : declared->linkage == LINK_LOCAL ? new_local_symbol(unit, declared->name)
                                                         : ir_named_symbol(declared->name);
    copy_properties(symbol, declared);
    if (!ir_symbol_is_internal(declared))
        define_global(symbol);
    membership_of(symbol)->owner = unit;
    VECTOR_PUSH(unit->owned, symbol);
    return symbol;
}

// What a declaration says of a symbol that is defined elsewhere. A definition that the linker has
// passed over says very little.
static IrSymbol as_reference(const IrSymbol *declared) {
    if (declared->is_defined)
        return (IrSymbol){.linkage = LINK_GLOBAL,
                          .visibility = declared->visibility,
                          .tls_model = declared->tls_model,
                          .is_function = declared->is_function,
                          .is_thread_local = declared->is_thread_local,
                          .alignment = MIN(declared->alignment, 1)};
    return *declared;
}

static void keep_common_ground(IrSymbol *symbol, const IrSymbol *other) {
    symbol->linkage = other->linkage == LINK_WEAK ? LINK_WEAK : symbol->linkage;
    symbol->effects &= other->effects;
    symbol->is_function |= other->is_function;
    symbol->is_declared_whole &= other->is_declared_whole && other->size == symbol->size;
    symbol->is_constant &= other->is_constant;
    symbol->is_library_function &= other->is_library_function;
    symbol->has_asm_name |= other->has_asm_name;
    symbol->alignment = MIN(symbol->alignment, other->alignment);
    symbol->size = MIN(symbol->size, other->size);
}

static IrSymbol *bind_reference(const IrSymbol *declared) {
    IrSymbol *symbol = ir_named_symbol(declared->name), reference = as_reference(declared);
    Resolution *resolution = resolution_of(declared->name);
    if (!resolution->definer && !resolution->is_described) {
        copy_properties(symbol, &reference);
        resolution->is_described = declared->mentions;
    } else if (declared->mentions) {
        if (!resolution->definer)
            keep_common_ground(symbol, &reference);
        symbol->visibility = MAX(symbol->visibility, reference.visibility);
        symbol->tls_model = MAX(symbol->tls_model, reference.tls_model);
        symbol->never_inline |= reference.never_inline;
        symbol->is_opaque |= reference.is_opaque;
    }
    return symbol;
}

// The stand-in for an always_inline function that had no body.
static bool is_stand_in(const IrSymbol *declared) {
    return declared->alias_of && !declared->alias_of->is_defined;
}

// Replaces each declaration in the unit's list with its symbol. The definitions are in `bound`.
static void bind_references(LinkedUnit *unit, IrSymbol **bound) {
    FOR_EACH_DECLARATION(declared, unit)
    if (!bound[declared->index] && !ir_symbol_is_internal(declared))
        bound[declared->index] = bind_reference(declared);
    FOR_EACH_DECLARATION(declared, unit) {
        IrSymbol **symbol = &bound[declared->index];
        if (!*symbol)
            *symbol = bound[declared->alias_of->index];
        else if (declared->alias_of && is_chosen(unit, declared))
            (*symbol)->alias_of = bound[declared->alias_of->index];
        require(&unit->stored.stream, *symbol, "an alias stands for nothing");
    }
    for (size_t i = 0; i < declarations_of(unit)->count; i++)
        declarations_of(unit)->items[i] = bound[i];
}

static IrSymbol **bind_definitions(LinkedUnit *unit) {
    IrSymbol **bound = ARENA_ARRAY(&program.arena, IrSymbol *, declarations_of(unit)->count);
    FOR_EACH_DECLARATION(declared, unit)
    if (is_chosen(unit, declared) && !(ir_symbol_is_internal(declared) && is_stand_in(declared)))
        bound[declared->index] = bind_definition(unit, declared);
    return bound;
}

// ---- Bodies

static bool is_wanted(const StoredUnit *unit, const IrSymbol *symbol) {
    const LinkedUnit *owner = membership_of(symbol)->owner;
    return owner && &owner->stored == unit && !symbol->function && !symbol->data;
}

// The options of a whole file that its code may depend on, as a set of bits.
static uint64_t habits_of(const Options *file) {
    const bool habits[] = {file->code_model == CODE_FIXED,
                           file->exceptions,
                           file->intel_syntax,
                           file->no_builtins,
                           file->red_zone,
                           file->stack_alignment != 0,
                           file->non_call_exceptions,
                           file->unwind_tables};
    uint64_t bits = file->file_settings.features.habits << COUNT_OF(habits);
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        bits |= (uint64_t)habits[i] << i;
    return bits;
}

// The function may now be inlined into one that had other options, so its settings must say what
// went without saying in its own file. Its attributes have done their work there.
static void adopt_function(IrFunction *function, const Options *file) {
    Settings *settings = (Settings *)function->settings;
    settings->file_habits = habits_of(file);
    if (!may_contract_in(file, settings))
        choices_state(&settings->liberties, MAY_CONTRACT, false);
    function->always_inline = function->is_flattened = false;
}

static void read_body(LinkedUnit *unit) {
    StoredUnit *stored = &unit->stored;
    origin_choose_main_file(program.origins, stored->source, stored->folder);
    transfer_body(stored, is_wanted);
    for (const Item *item = stored->items.items; item < VECTOR_END(stored->items); item++)
        if (item->kind == ITEM_FUNCTION)
            adopt_function(item->symbol->function, &stored->options);
    // To a debugger, a variable that another unit defines is still only declared here.
    const Numbering *variables = &stored->stream.described[DESCRIBED_VARIABLE];
    for (size_t i = 0; i < variables->items.count; i++) {
        DebugVariable *variable = variables->items.items[i];
        if (variable->storage && membership_of(variable->storage)->owner != unit)
            variable->storage = NULL;
    }
}

void merge_units(void) {
    choose_units();
    if (!units_agree_on_threads())
        program.units.count = 0;
    IrSymbol ***bound = ARENA_ARRAY(&program.arena, IrSymbol **, program.units.count);
    for (size_t i = 0; i < program.units.count; i++)
        bound[i] = bind_definitions(program.units.items[i]);
    for (size_t i = 0; i < program.units.count; i++)
        bind_references(program.units.items[i], bound[i]);
    for (size_t i = 0; i < program.units.count; i++)
        read_body(program.units.items[i]);
}

// Making, finding and defining symbols.
#include "as/assembler.h"
#include "lib/c/characters.h"

// The label `1:` may be defined any number of times.
typedef struct NumericLabel {
    Interned number;
    Symbol *previous, *next;
    uint64_t count;
} NumericLabel;

// Most of a compiler's names are numbered, like .L120 and .L121, and are used in nearly that order.
// Ten that differ in only the last digit share an entry, which keeps their table small and what
// is needed of it in the processor's cache.
typedef struct Decade {
    Interned stem;
    Symbol *symbols[10];
} Decade;

void symbols_start(Assembler *as) {
    as->symbols.names.record_size = sizeof(Symbol);
    as->symbols.decades.record_size = sizeof(Decade);
    as->symbols.numeric_labels.record_size = sizeof(NumericLabel);
    // Sources test this to learn what they may use. It is the version that `-v` likens us to.
    Symbol *version = intern(&as->symbols.names, text_of(".gasversion."));
    version->kind = SYMBOL_CONSTANT;
    version->value = 24000;
    version->is_temporary = true;
}

static bool is_temporary_name(Text name) {
    return name.length >= 2 && name.bytes[0] == '.' && name.bytes[1] == 'L';
}

static bool is_numbered(Text name) {
    return is_temporary_name(name) && is_digit(name.bytes[name.length - 1]);
}

static Text stem_of(Text name) {
    return (Text){name.bytes, name.length - 1};
}

static Symbol **slot_in(Decade *decade, Text name) {
    return &decade->symbols[name.bytes[name.length - 1] - '0'];
}

// The symbol that holds a name's first value, or NULL.
static Symbol *find_first(const Assembler *as, Text name) {
    if (!is_numbered(name))
        return interner_find(&as->symbols.names, name);
    Decade *decade = interner_find(&as->symbols.decades, stem_of(name));
    return decade ? *slot_in(decade, name) : NULL;
}

static Symbol *latest_of(Symbol *symbol) {
    return symbol && symbol->latest ? symbol->latest : symbol;
}

static void rename_to(Assembler *as, Symbol *symbol, Text name) {
    symbol->name = (Interned){arena_copy(&as->arena, name.bytes, name.length), name.length, 0};
}

static Symbol *introduce(Assembler *as, Symbol *symbol, Text name) {
    symbol->is_temporary = is_temporary_name(name) && !as->options.keeps_temporaries;
    if (!symbol->is_temporary)
        VECTOR_PUSH(as->symbols.listed, symbol);
    reject_pasted_characters(as, name);
    return symbol;
}

Symbol *symbol_named(Assembler *as, Text name) {
    if (is_numbered(name)) {
        Symbol **slot = slot_in(intern(&as->symbols.decades, stem_of(name)), name);
        if (*slot)
            return latest_of(*slot);
        *slot = ARENA_NEW(&as->arena, Symbol);
        rename_to(as, *slot, name);
        return introduce(as, *slot, name);
    }
    size_t count = as->symbols.names.count;
    Symbol *symbol = intern(&as->symbols.names, name);
    return as->symbols.names.count == count ? latest_of(symbol) : introduce(as, symbol, name);
}

Symbol *symbol_find(const Assembler *as, Text name) {
    return latest_of(find_first(as, name));
}

Symbol *symbol_unnamed(Assembler *as) {
    source_charge_record(as);
    Symbol *symbol = ARENA_NEW(&as->arena, Symbol);
    symbol->name = (Interned){".L0 ", 4, 0}; // no source can spell it
    symbol->is_temporary = true;
    return symbol;
}

Symbol *symbol_place(Symbol *symbol, Position position) {
    symbol->kind = SYMBOL_LABEL;
    symbol->fragment = position.fragment;
    symbol->value = position.offset;
    if (UNLIKELY(position.fragment->section->is_struct)) {
        symbol->kind = SYMBOL_CONSTANT;
        symbol->value = position_address(position);
    }
    return symbol;
}

Symbol *symbol_at(Assembler *as, Position position) {
    return symbol_place(symbol_unnamed(as), position);
}

Symbol *symbol_for_section(Assembler *as, Section *section) {
    Symbol *symbol = symbol_at(as, (Position){section->first, 0});
    symbol->name = (Interned){section->name, strlen(section->name), 0};
    symbol->type = STT_SECTION;
    symbol->is_temporary = false;
    VECTOR_PUSH(as->symbols.listed, symbol);
    return symbol;
}

void symbol_add_file(Assembler *as, Text name) {
    Symbol *symbol = symbol_unnamed(as);
    rename_to(as, symbol, name);
    symbol->kind = SYMBOL_CONSTANT;
    symbol->type = STT_FILE;
    symbol_require(as, symbol);
}

Symbol *symbol_numeric(Assembler *as, uint64_t number, bool is_forward) {
    char digits[NUMBER_ROOM + 1];
    char *end = write_unsigned(digits, number);
    *end++ = 'f';
    NumericLabel *label = intern(&as->symbols.numeric_labels, (Text){digits, end - digits});
    if (is_forward && !label->next) {
        label->next = symbol_unnamed(as);
        label->next->name = label->number;
    }
    return is_forward ? label->next : label->previous;
}

static Interned numeric_label_name(Assembler *as, uint64_t number, uint64_t count) {
    char name[2 * NUMBER_ROOM + sizeof ".L\2"];
    char *end = write_unsigned(stpcpy(name, ".L"), number);
    *end++ = '\2';
    size_t length = write_unsigned(end, count) - name;
    return (Interned){arena_copy(&as->arena, name, length), length, 0};
}

void symbol_define_numeric(Assembler *as, uint64_t number) {
    Symbol *symbol = symbol_place(symbol_numeric(as, number, true), current_position(as));
    NumericLabel *label = intern(&as->symbols.numeric_labels, interned_text(&symbol->name));
    label->count++;
    if (as->machine->differences) // relocations will name it, so it gets the name that GNU's would
        symbol->name = numeric_label_name(as, number, label->count);
    label->previous = symbol;
    label->next = NULL;
}

// Retires the symbol that holds a name's old value, and returns its successor.
static Symbol *supersede(Assembler *as, Symbol *old) {
    Symbol *first = find_first(as, interned_text(&old->name));
    Symbol *symbol = first->latest = arena_copy(&as->arena, old, sizeof *old);
    source_charge_record(as);
    symbol->latest = NULL;
    symbol->kind = SYMBOL_UNDEFINED;
    old->is_temporary = true;
    old->is_needed = false;
    old->binding = STB_LOCAL;
    if (!symbol->is_temporary)
        VECTOR_PUSH(as->symbols.listed, symbol);
    return symbol;
}

Symbol *symbol_to_define(Assembler *as, Text name) {
    Symbol *symbol = symbol_named(as, name);
    if (symbol->kind != SYMBOL_UNDEFINED)
        reject(as, as->statement, "'%s' is already defined", symbol->name.text);
    return symbol;
}

Symbol *symbol_to_redefine(Assembler *as, Text name) {
    Symbol *symbol = symbol_named(as, name);
    symbol = symbol->is_redefinable ? supersede(as, symbol) : symbol_to_define(as, name);
    symbol->is_redefinable = true;
    return symbol;
}

// A label may take over a name that .set has defined, and then keeps it for good.
Symbol *symbol_define_label(Assembler *as, Text name, Position position) {
    Symbol *symbol = symbol_named(as, name);
    if (symbol->kind != SYMBOL_UNDEFINED)
        symbol = symbol_to_redefine(as, name);
    symbol->is_redefinable = false;
    return symbol_place(symbol, position);
}

void symbol_set_equation(Assembler *as, Symbol *symbol, Operator operation, Value left, Value right,
                         const char *at) {
    symbol->kind = SYMBOL_EQUATION;
    symbol->equation = ARENA_NEW(&as->arena, Equation);
    *symbol->equation = (Equation){operation, left, right, .at = at};
}

void symbol_require(Assembler *as, Symbol *symbol) {
    if (symbol->is_temporary && !symbol->is_needed)
        VECTOR_PUSH(as->symbols.listed, symbol);
    symbol->is_needed = true;
}

void symbol_bind_section_name(Assembler *as, const Section *section) {
    Symbol *symbol = symbol_find(as, text_of(section->name));
    if (symbol && symbol->kind == SYMBOL_UNDEFINED && symbol->is_mentioned &&
        symbol->binding == STB_LOCAL) {
        symbol_place(symbol, (Position){section->first, 0});
        symbol->is_temporary = true;
    }
}

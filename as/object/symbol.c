// Making, finding and defining symbols.
#include "as/assembler.h"
#include "as/syntax/hints.h"
#include "lib/c/characters.h"

// The label `1:` may be defined any number of times.
typedef struct NumericLabel {
    Interned number;
    Symbol *previous, *next;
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
    symbol->name = (Interned){".L", 2, 0};
    symbol->is_temporary = true;
    return symbol;
}

Symbol *symbol_place(Symbol *symbol, Position position) {
    symbol->kind = SYMBOL_LABEL;
    symbol->fragment = position.fragment;
    symbol->value = position.offset;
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

void symbol_define_numeric(Assembler *as, uint64_t number) {
    Symbol *symbol = symbol_place(symbol_numeric(as, number, true), current_position(as));
    NumericLabel *label = intern(&as->symbols.numeric_labels, interned_text(&symbol->name));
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

Symbol *symbol_to_define(Assembler *as, Text name, bool may_redefine) {
    Symbol *symbol = symbol_named(as, name);
    if (symbol->kind == SYMBOL_UNDEFINED)
        return symbol;
    if (!may_redefine || !symbol->is_redefinable)
        reject(as, as->statement, "'%s' is already defined", symbol->name.text);
    return supersede(as, symbol);
}

Symbol *symbol_define_label(Assembler *as, Text name, Position position) {
    return symbol_place(symbol_to_define(as, name, false), position);
}

void symbol_set_equation(Assembler *as, Symbol *symbol, Operator operation, Value left, Value right,
                         const char *at) {
    symbol->kind = SYMBOL_EQUATION;
    symbol->equation = ARENA_NEW(&as->arena, Equation);
    *symbol->equation = (Equation){operation, left, right, .at = at};
}

void symbol_assign(Assembler *as, Symbol *symbol, Value value) {
    // `.set x, x + 4` builds on the old definition, without making a chain of them all.
    const Symbol *base = value.plus;
    if (base && base->kind == SYMBOL_EQUATION && base->name.text == symbol->name.text &&
        base != symbol && !value.minus) {
        uint64_t step = value.number;
        value = base->equation->left;
        value.number += step;
    }
    if (value_try_constant(as, &value)) {
        symbol->kind = SYMBOL_CONSTANT;
        symbol->value = value.number;
        symbol->is_mask = value.is_mask;
        return;
    }
    symbol_set_equation(as, symbol, OPERATOR_ADD, value, (Value){0}, as->statement);
    VECTOR_PUSH(as->symbols.equations, symbol);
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

static void settle_size(Assembler *as, SymbolSize *size) {
    if (!value_try_constant(as, &size->size))
        error_at(as, size->at, "the size of '%s' is not a distance between labels of one section",
                 size->symbol->name.text);
    size->symbol->size = size->size.number;
    size->symbol->has_size = true;
}

// Another name for a label becomes a label itself. One for an undefined symbol stays an equation,
// and relocations refer to what it stands for.
static void settle_equation(Assembler *as, Symbol *symbol) {
    const char *at = symbol->equation->at;
    Value value = {.plus = symbol};
    const char *problem = value_evaluate(as, &value);
    const Symbol *base = value.plus;
    if (problem) {
        error_at(as, at, "%s", problem);
    } else if (value_is_constant(&value)) {
        symbol->kind = SYMBOL_CONSTANT;
        symbol->value = value.number;
    } else if (base && base->kind == SYMBOL_LABEL && !value.minus && !value.modifier &&
               !symbol->is_weak_reference) {
        symbol_place(symbol, (Position){base->fragment, 0})->value = base->value + value.number;
        if (symbol->type == STT_NOTYPE || base->type == STT_GNU_IFUNC)
            symbol->type = base->type == STT_SECTION ? STT_NOTYPE : base->type;
        if (!symbol->has_size)
            symbol->size = base->size;
    } else if (symbol->binding != STB_LOCAL && (value.minus || value.number)) {
        error_at(as, at, "'%s' is global, but its value is not known in this file",
                 symbol->name.text);
    }
}

// name@VERSION is a version and name@@VERSION the default one. @@@ means the default if the symbol
// is defined here, and a plain reference if it is not.
static void settle_version(Assembler *as, const SymbolVersion *version) {
    Symbol *symbol = version->symbol;
    bool is_defined = symbol->kind != SYMBOL_UNDEFINED;
    const char *signs = strchr(version->name, '@');
    size_t sign_count = strspn(signs, "@");
    if (!is_defined && sign_count == 2)
        error_at(as, version->at, "'%s' is not defined here, so it cannot be the default version",
                 symbol->name.text);
    const char *kept = sign_count < 3 ? signs : signs + (is_defined ? 1 : 2);
    char *name = format_string("%.*s%s", (int)(signs - version->name), version->name, kept);
    if (is_defined && sign_count < 3 && version->action != VERSION_REMOVE) {
        Symbol *plain = symbol;
        symbol = arena_copy(&as->arena, plain, sizeof *plain);
        symbol->is_temporary = false;
        VECTOR_PUSH(as->symbols.listed, symbol);
        if (version->action == VERSION_LOCAL)
            plain->binding = STB_LOCAL;
        if (version->action == VERSION_HIDDEN)
            plain->visibility = STV_HIDDEN;
    }
    symbol->name = (Interned){name, strlen(name), 0};
}

void symbols_settle(Assembler *as) {
    for (size_t i = 0; i < as->symbols.sizes.count; i++)
        settle_size(as, &as->symbols.sizes.items[i]);
    for (size_t i = 0; i < as->symbols.equations.count; i++)
        settle_equation(as, as->symbols.equations.items[i]);
    for (size_t i = 0; i < as->symbols.versions.count; i++)
        settle_version(as, &as->symbols.versions.items[i]);
}

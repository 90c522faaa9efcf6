// What .size, .set and .symver say of a symbol can be worked out only when labels have addresses.
#include "as/assembler.h"

static void settle_size(Assembler *as, SymbolSize *size) {
    as->is_measuring = true;
    bool is_known = value_try_constant(as, &size->size);
    as->is_measuring = false;
    if (!is_known)
        error_at(as, size->at, "the size of '%s' is not a distance between labels of one section",
                 size->symbol->name.text);
    size->symbol->size = size->size.number;
    size->symbol->has_size = true;
}

// An alias with no size of its own has that of the first name along its chain that has one.
static uint64_t inherited_size(const Symbol *alias, const Symbol *base) {
    while (alias && alias->kind == SYMBOL_EQUATION && !alias->has_size)
        alias = alias->equation->left.plus;
    return alias && alias->kind != SYMBOL_CONSTANT ? alias->size : base->size;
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
        symbol->size = inherited_size(symbol, base);
        symbol_place(symbol, (Position){base->fragment, 0})->value = base->value + value.number;
        if (value.is_indirect)
            symbol->type = STT_GNU_IFUNC;
        else if (symbol->type == STT_NOTYPE)
            symbol->type = base->type == STT_SECTION ? STT_NOTYPE : base->type;
    } else if (symbol->binding != STB_LOCAL &&
               (value.minus || value.number || base->kind == SYMBOL_COMMON)) {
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

// These exist only while the text is read, so no other file could find them.
static void check_can_be_global(Assembler *as, const Symbol *symbol) {
    if (symbol->kind == SYMBOL_FORMULA)
        error_at(as, symbol->formula, "'%s' is global, so it needs one value; use .set, not .eqv",
                 symbol->name.text);
    else if (symbol->kind == SYMBOL_REGISTER)
        report_error("'%s' names a register, so it cannot be global", symbol->name.text);
}

void symbols_settle(Assembler *as) {
    for (size_t i = 0; i < as->symbols.listed.count; i++)
        if (as->symbols.listed.items[i]->binding != STB_LOCAL)
            check_can_be_global(as, as->symbols.listed.items[i]);
    for (size_t i = 0; i < as->symbols.sizes.count; i++)
        settle_size(as, &as->symbols.sizes.items[i]);
    for (size_t i = 0; i < as->symbols.equations.count; i++)
        settle_equation(as, as->symbols.equations.items[i]);
    for (size_t i = 0; i < as->symbols.versions.count; i++)
        settle_version(as, &as->symbols.versions.items[i]);
}

// Which symbols stay, and under what name and binding. A symbol that a relocation uses must stay,
// or the object could not be linked; only stripping everything takes the relocations with it.
#include "binutils/common/edit/passes.h"

#include "binutils/common/object/symbols.h"

static bool is_listed(const Image *image, const NameSet *set, const ImageSymbol *symbol) {
    return name_set_has(set, symbol->name, image->plan->has_wildcards);
}

static int binding_of(const ImageSymbol *symbol) {
    return GELF_ST_BIND(symbol->entry.st_info);
}

static int type_of(const ImageSymbol *symbol) {
    return GELF_ST_TYPE(symbol->entry.st_info);
}

// When nothing can be kept, the table need not even be read.
static bool strips_every_symbol(const Plan *plan) {
    return plan->stripping == STRIP_ALL && name_set_is_empty(&plan->kept_symbols) &&
           !plan->keeps_file_symbols && !plan->keeps_section_symbols;
}

// The symbols of a raw binary input are there already.
static void load_symbols(Image *image) {
    const Object *object = image->object;
    SymbolTable table;
    symbols_load(&table, object, strips_every_symbol(image->plan) ? NULL : object->symbols);
    VECTOR_RESERVE(image->symbols, table.count);
    for (size_t i = 1; i < table.count; i++) {
        const Section *home = symbol_section(&table, i);
        size_t claimed = table.symbols[i].st_shndx;
        if (!home && claimed != SHN_UNDEF && (claimed < SHN_LORESERVE || claimed == SHN_XINDEX)) {
            image_error(image, "symbol %zu is in a section that does not exist", i);
            break;
        }
        VECTOR_PUSH(image->symbols, (ImageSymbol){.name = symbol_name(&table, i),
                                                  .entry = table.symbols[i],
                                                  .section = home ? home - object->sections : 0});
    }
    symbols_free(&table);
}

static bool mark_used(Image *image, const ImageSection *user, size_t index) {
    if (index >= image->symbols.count)
        return image_error(image, "%s refers to a symbol that does not exist", user->name);
    image->symbols.items[index].is_used = true;
    return true;
}

static void mark_relocated_symbols(Image *image, const ImageSection *section) {
    Elf_Data *data = section_data(section->original);
    GElf_Rela relocation;
    size_t count = 0;
    for (; relocation_at(data, count, &relocation); count++)
        if (!mark_used(image, section, GELF_R_SYM(relocation.r_info)))
            return;
    if (!count && section->contents.length)
        image_error(image, "the relocations in %s are damaged", section->name);
}

// A group goes when its last member does, or the symbol that names it.
static void settle_group(Image *image, ImageSection *group) {
    const Plan *plan = image->plan;
    bool has_members = false;
    for (size_t i = 0; i < group_member_count(group) && !has_members; i++)
        has_members = live_group_member(image, group, i) != NULL;
    size_t index = group->header.sh_info;
    const ImageSymbol *name = index < image->symbols.count ? &image->symbols.items[index] : NULL;
    group->is_removed =
        !has_members || (name && is_listed(image, &plan->stripped_symbols, name)) ||
        (plan->stripping == STRIP_ALL && !(name && is_listed(image, &plan->kept_symbols, name)));
    if (!group->is_removed)
        mark_used(image, group, index);
}

static void mark_used_symbols(Image *image) {
    for (size_t i = 1; i < image->sections.count; i++) {
        ImageSection *section = live_section(image, i);
        if (section && section->header.sh_type == SHT_GROUP)
            settle_group(image, section);
        else if (section && is_relocations(image, section) && image->plan->stripping != STRIP_ALL)
            mark_relocated_symbols(image, section);
    }
}

static void rename_symbol(Image *image, ImageSymbol *symbol) {
    const Plan *plan = image->plan;
    const char *new_name =
        plan->new_names.count ? map_get(&plan->new_names, text_of(symbol->name)) : NULL;
    if (new_name)
        symbol->name = new_name;
    if (plan->symbol_prefix)
        symbol->name = image_join(image, plan->symbol_prefix, symbol->name);
}

static bool is_compiler_label(const char *name) {
    return starts_with(name, ".L") || starts_with(name, "..") || starts_with(name, "_.L_");
}

// The general rule, before any symbol is singled out by name.
static bool survives_stripping(const Image *image, const ImageSymbol *symbol) {
    const Plan *plan = image->plan;
    if (plan->stripping == STRIP_ALL)
        return false;
    bool is_undefined = symbol->entry.st_shndx == SHN_UNDEF;
    bool is_offered =
        binding_of(symbol) != STB_LOCAL && (!is_undefined || binding_of(symbol) == STB_WEAK);
    const Machine *machine = machine_of(image->header.e_machine);
    is_offered |= is_mapping_symbol(machine, symbol->name) && !machine->keeps_assembler_labels;
    if (symbol->is_used || (is_offered && image->header.e_type == ET_REL))
        return true;
    if (plan->stripping == STRIP_UNNEEDED)
        return false;
    if (binding_of(symbol) != STB_LOCAL || is_undefined)
        return true;
    if (type_of(symbol) == STT_SECTION || type_of(symbol) == STT_FILE)
        return plan->stripping != STRIP_DEBUGGING;
    return plan->discarding == DISCARD_NOTHING ||
           (plan->discarding == DISCARD_LABELS && !is_compiler_label(symbol->name));
}

static bool is_kept(const Image *image, const ImageSymbol *symbol) {
    const Plan *plan = image->plan;
    if (symbol->section && !live_section(image, symbol->section)) {
        if (symbol->is_used)
            image_error(image, "cannot remove %s, since a section that stays refers to '%s'",
                        image->sections.items[symbol->section].name, symbol->name);
        return false;
    }
    if (is_listed(image, &plan->kept_symbols, symbol) ||
        (plan->keeps_file_symbols && type_of(symbol) == STT_FILE) ||
        (plan->keeps_section_symbols && type_of(symbol) == STT_SECTION))
        return true;
    if (is_listed(image, &plan->stripped_symbols, symbol)) {
        if (symbol->is_used)
            image_error(image, "cannot strip '%s', since a relocation uses it", symbol->name);
        return false;
    }
    return survives_stripping(image, symbol) &&
           (symbol->is_used || !is_listed(image, &plan->unneeded_symbols, symbol));
}

static bool should_be_local(const Image *image, const ImageSymbol *symbol) {
    const Plan *plan = image->plan;
    int visibility = GELF_ST_VISIBILITY(symbol->entry.st_other);
    return is_listed(image, &plan->localized, symbol) ||
           (!name_set_is_empty(&plan->only_globals) &&
            !is_listed(image, &plan->only_globals, symbol)) ||
           (plan->localizes_hidden && (visibility == STV_HIDDEN || visibility == STV_INTERNAL));
}

static void rebind_symbol(const Image *image, ImageSymbol *symbol) {
    const Plan *plan = image->plan;
    int binding = binding_of(symbol), type = type_of(symbol);
    bool is_placed = symbol->section || symbol->entry.st_shndx == SHN_ABS;
    if (type == STT_SECTION || type == STT_FILE ||
        (!is_placed && symbol->entry.st_shndx != SHN_UNDEF))
        return;
    if (binding != STB_LOCAL && (plan->weakens_all || is_listed(image, &plan->weakened, symbol)))
        binding = STB_WEAK;
    if (is_placed && (binding == STB_GLOBAL || binding == STB_WEAK) &&
        should_be_local(image, symbol))
        binding = STB_LOCAL;
    else if (is_placed && binding == STB_LOCAL && is_listed(image, &plan->globalized, symbol))
        binding = STB_GLOBAL;
    symbol->entry.st_info = GELF_ST_INFO(binding, type);
}

// In a linked file a symbol's value is an address, which must follow its section.
static void move_symbol(const Image *image, ImageSymbol *symbol) {
    const ImageSection *home = live_section(image, symbol->section);
    if (home && home->original && image->header.e_type != ET_REL && type_of(symbol) != STT_TLS)
        symbol->entry.st_value += home->header.sh_addr - home->original->header.sh_addr;
}

static void add_symbol(Image *image, const NewSymbol *wanted) {
    ImageSymbol symbol = {.name = wanted->name,
                          .entry = {.st_info = GELF_ST_INFO(wanted->binding, wanted->type),
                                    .st_shndx = SHN_ABS,
                                    .st_value = wanted->value}};
    const ImageSection *home = wanted->section ? live_section_named(image, wanted->section) : NULL;
    if (home) {
        symbol.section = home - image->sections.items;
        symbol.entry.st_value += image->header.e_type == ET_REL ? 0 : home->header.sh_addr;
    } else if (wanted->section) {
        image_error(image, "there is no section %s to put '%s' in", wanted->section, wanted->name);
    }
    VECTOR_PUSH(image->symbols, symbol);
}

void edit_symbols(Image *image) {
    unsigned earlier_errors = diag_failure_count();
    load_symbols(image);
    if (diag_failure_count() != earlier_errors)
        return;
    mark_used_symbols(image);
    for (size_t i = 1; i < image->symbols.count; i++) {
        ImageSymbol *symbol = &image->symbols.items[i];
        if (type_of(symbol) != STT_SECTION)
            rename_symbol(image, symbol);
        symbol->is_removed = !is_kept(image, symbol);
        rebind_symbol(image, symbol);
        move_symbol(image, symbol);
    }
    for (size_t i = 0; i < image->plan->new_symbols.count; i++)
        add_symbol(image, &image->plan->new_symbols.items[i]);
}

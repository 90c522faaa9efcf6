// With -r the output is another object, so groups and relocations are passed on, not used up.
// --emit-relocs applies the relocations and passes them on too, for tools that move code later.
#include "ld/relocate/relocate.h"

#include "ld/report.h"
#include "ld/sections/address.h"
#include "ld/sections/cuts.h"
#include "ld/sections/outputs.h"

// ---- Groups

// Writes the indexes of the group's members to `words`, unless that is NULL, and counts them.
static uint32_t list_members(const Group *group, char *words) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < group->member_count; i++) {
        const InputSection *member = member_of_group(group, i);
        if (!member || !member->output || member->rule)
            continue;
        const OutputSection *parts[] = {member->output, member->output->relocation_table};
        for (size_t j = 0; j < COUNT_OF(parts) && parts[j]; j++, count++)
            if (words)
                store32(words + count * sizeof(uint32_t), parts[j]->index);
    }
    return count;
}

// A group's header must come before those of its members.
void add_group_sections(Link *link) {
    OutputSections all = {0};
    for (size_t i = 0; i < link->objects.count; i++) {
        const InputFile *file = link->objects.items[i];
        for (uint32_t j = 0; j < file->group_count; j++) {
            Group *group = &file->groups[j];
            if (group->is_dropped || !list_members(group, NULL))
                continue;
            group->output = new_output(".group");
            group->output->type = SHT_GROUP;
            group->output->size = group->output->entry_size = group->output->alignment =
                sizeof(uint32_t);
            VECTOR_PUSH(all, group->output);
            VECTOR_PUSH(link->kept_groups, group);
        }
    }
    for (size_t i = 0; i < link->outputs.count; i++)
        VECTOR_PUSH(all, link->outputs.items[i]);
    link->outputs = all;
}

static uint32_t output_symbol_index(const Symbol *symbol) {
    if (symbol->type != STT_SECTION)
        return symbol->output_index;
    return symbol->section && symbol->section->output ? symbol->section->output->symbol_index : 0;
}

void write_groups(Link *link) {
    for (size_t i = 0; i < link->kept_groups.count; i++) {
        const Group *group = link->kept_groups.items[i];
        char *words = link->image + group->output->offset;
        store32(words, group->flags);
        list_members(group, words + sizeof(uint32_t));
        group->output->info = output_symbol_index(group->file->symbols[group->signature_index]);
    }
}

// ---- Relocations

static void add_relocation_section(Link *link, OutputSection *output) {
    uint64_t count = 0;
    for (size_t i = 0; i < output->members.count; i++) {
        InputSection *member = output->members.items[i];
        member->first_output_relocation = count;
        for (Run run = {.section = member}; is_written(output) && next_run(&run);)
            count += run.end - run.first;
    }
    if (!count)
        return;
    OutputSection *table = add_table(link, format_string("%s%s", relocation_prefix(), output->name),
                                     relocation_section_type(), relocation_size());
    table->size = count * relocation_size();
    table->flags = output->flags & SHF_GROUP;
    table->relocated = output;
    output->relocation_table = table;
}

void add_relocation_sections(Link *link) {
    for (size_t i = 0, count = link->outputs.count; i < count; i++)
        add_relocation_section(link, link->outputs.items[i]);
    for (size_t i = 0; i < link->kept_groups.count; i++) {
        const Group *group = link->kept_groups.items[i];
        group->output->size += list_members(group, NULL) * sizeof(uint32_t);
    }
}

// A reference to an input section becomes one to its output section, further in; or to a plain
// address, if that is omitted for being empty. One to a dropped section is made to do nothing.
static ALWAYS_INLINE Relocation translate(const InputSection *section, Relocation relocation) {
    const Symbol *symbol = section->file->symbols[relocation.symbol];
    const InputSection *home = symbol->section;
    if (home && !home->output) {
        home = kept_twin(home);
        if (!home)
            return (Relocation){.offset = relocation.offset};
    }
    relocation.symbol = symbol->output_index;
    if (home && (symbol->type == STT_SECTION || home != symbol->section)) {
        relocation.symbol = home->output->symbol_index;
        relocation.addend = address_in_section(home, symbol->value + relocation.addend) -
                            (relocation.symbol ? home->output->address : 0);
    }
    return relocation;
}

// The type with the same field as a relocation's own, and another formula.
static uint32_t type_with_formula(const Relocation *relocation, RelocationFormula formula) {
    const RelocationTable *table = &machine.relocations;
    const RelocationField *field = &type_of(relocation)->field;
    for (uint32_t i = 0; i < table->count; i++)
        if (table->types[i].formula == formula &&
            memcmp(&table->types[i].field, field, sizeof *field) == 0)
            return i;
    return relocation->type;
}

// A load and a store may be rewritten alike, and then their types are next to each other.
static uint32_t type_after_rewriting(const Relocation *relocation, const Rewriting *rewriting) {
    const RelocationField *next = &machine.relocations.types[rewriting->type + 1].field;
    bool is_store = machine.shorten && !rewriting->has_new_field &&
                    memcmp(next, &type_of(relocation)->field, sizeof *next) == 0;
    return rewriting->type + is_store;
}

// Where the scan replaced an instruction, the relocation is made to describe the new one.
static Relocation follow_rewriting(const Link *link, Relocation relocation, Formula formula) {
    const FormulaRow *row = &formulas[formula];
    if (formula == FORMULA_MODULE_OFFSET && !is_shared(link)) // see module_base
        relocation.type = type_with_formula(&relocation, FORMULA_THREAD_OFFSET);
    bool is_spent = formula == FORMULA_NONE || formula == FORMULA_REMOVED ||
                    formula == FORMULA_ALIGN || formula == FORMULA_MAY_SHORTEN;
    if (!is_spent && !row->rewrites)
        return relocation;
    if (row->target == TERM_ZERO)
        return (Relocation){.offset = relocation.offset};
    const Rewriting *rewriting = &machine.rewritings[formula];
    relocation.offset += rewriting->move;
    relocation.addend = (uint64_t)relocation.addend + rewriting->bias;
    relocation.type = type_after_rewriting(&relocation, rewriting);
    return relocation;
}

// A low part whose partner is gone must name the symbol itself.
static Relocation take_from_partner(const InputSection *section, uint32_t index, Relocation own) {
    const FormulaRow *row = &formulas[section->formulas[index]];
    if (!row->has_partner || row->target == TERM_PARTNER)
        return own;
    Relocation partner = translate(section, section->relocations[section->partners[index]]);
    return (Relocation){own.offset, own.type, partner.symbol, partner.addend};
}

// An addend that has no room in its relocation goes back into the field, where the next link will
// look for it. In a finished program the field holds the result.
static void put_addend_in_place(const Run *run, const Relocation *relocation, int64_t addend,
                                char *image) {
    const RelocationType *type = type_of(relocation);
    if (type->field.bits &&
        !field_fill(&type->field, RANGE_WRAPPING, image + relocation->offset, addend))
        defer(SEVERITY_ERROR, run->section, relocation->offset,
              "the addend of relocation %s no longer fits in its %d bits", type->name,
              type->field.bits);
}

void copy_relocations(const Link *link, const InputSection *section) {
    char *table = link->image + section->output->relocation_table->offset;
    size_t next = section->first_output_relocation;
    for (Run run = {.section = section}; next_run(&run);) {
        for (uint32_t i = run.first; i < run.end; i++, next++) {
            if (!check_relocation(&run, &section->relocations[i]))
                continue;
            Relocation relocation = translate(section, section->relocations[i]);
            if (section->formulas)
                relocation = follow_rewriting(link, take_from_partner(section, i, relocation),
                                              section->formulas[i]);
            if (section->shape == SHAPE_CUT)
                relocation.offset = offset_after_cuts(section, relocation.offset);
            if (!machine.has_addends && is_relocatable(link))
                put_addend_in_place(&run, &section->relocations[i], relocation.addend,
                                    section_image(link, section) + run.shift);
            relocation.offset += section_address(section) + run.shift;
            store_relocation(table, next, relocation);
        }
    }
}

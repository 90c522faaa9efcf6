// Giving every live input section an output section. One that no rule of a script has taken is an
// orphan, and goes by its name, or in the usual layout by its family.
#include "ld/place/place.h"
#include "ld/input/compressed.h"
#include "ld/messages/messages.h"
#include "ld/report.h"
#include "ld/sections/family.h"
#include "ld/sections/outputs.h"
#include "ld/sections/relocation.h"

enum { HUGE_PROGRAM = 1 << 30 }; // half of what 32 bits reach, to leave room for gaps and tables

// ---- Orphans

typedef struct Placer {
    Link *link;
    uint64_t loaded_size;
    Map by_name;
    OutputSection *by_family[FAMILY_COUNT];
    OutputSections orphanage; // the sections made for orphans, in order of first use
} Placer;

static OutputSection *add_orphan_output(Placer *placer, const char *name) {
    OutputSection *output = new_output(name);
    output->index = placer->orphanage.count;
    VECTOR_PUSH(placer->orphanage, output);
    return output;
}

static OutputSection *output_named(Placer *placer, const char *name) {
    void **slot = map_slot(&placer->by_name, text_of(name));
    if (!*slot)
        *slot = add_orphan_output(placer, name);
    return *slot;
}

// The next link may cut bytes from code. It keeps the alignment of a section, and any that a
// relocation asks for, but would know nothing of one that we had put in the midst of other code.
static bool could_lose_alignment(const InputSection *section) {
    if (!machine.shorten || !(section->flags & SHF_EXECINSTR) ||
        section->alignment <= machine.smallest_cut(section->file))
        return false;
    for (uint32_t i = 0; i < section->relocation_count; i++) {
        const Relocation *relocation = &section->relocations[i];
        if (relocation->type < machine.relocations.count &&
            type_of(relocation)->formula == FORMULA_ALIGN)
            return false;
    }
    return true;
}

// The next link must still be able to tell apart the sections of groups, and those with leaders.
static bool goes_alone(const Link *link, const InputSection *section) {
    if (is_relocatable(link) && ((section->group && keeps_groups(link)) || section->linked ||
                                 could_lose_alignment(section)))
        return true;
    if (link->options.unique_orphans && section->file != link->internal &&
        section->flags & SHF_ALLOC && !section->family)
        return true;
    return link->options.unique_patterns.count && is_kept_apart(link, section);
}

// A script leaves an orphan its own name. But common symbols have none, and the loader would not
// find the functions of an .init_array.101 that was not in .init_array.
static bool joins_family(const Link *link, const InputSection *section) {
    if (is_relocatable(link) || !section->family)
        return false;
    return !link->script.has_sections || section->family == FAMILY_INIT_ARRAY ||
           section->family == FAMILY_FINI_ARRAY || section->name[0] != '.' ||
           section->file == link->internal || string_equal(section->name, ".tcommon");
}

static OutputSection *choose_output(Placer *placer, const InputSection *section) {
    if (goes_alone(placer->link, section))
        return add_orphan_output(placer, section->name);
    if (!joins_family(placer->link, section))
        return output_named(placer, section->name);
    OutputSection **output = &placer->by_family[section->family];
    if (!*output)
        *output = output_named(placer, family_name(section->family));
    return *output;
}

static void place_section(Placer *placer, InputSection *section) {
    if (section->rule) {
        section->output = section->rule->output;
        VECTOR_PUSH(section->rule->members, section);
    } else {
        section->output = choose_output(placer, section);
        VECTOR_PUSH(section->output->members, section);
    }
    if (section->flags & SHF_ALLOC)
        placer->loaded_size += section->size;
}

// ---- The pass

static void check_orphan(const Link *link, const InputSection *section) {
    Reaction reaction = link->options.orphans;
    if (reaction != REACTION_NONE && link->script.has_sections && section->size &&
        section->file != link->internal)
        defer(reaction == REACTION_WARNING ? SEVERITY_WARNING : SEVERITY_ERROR, section, 0,
              "no rule of the linker script places %s", section->name);
}

static void prepare_file(Link *link, InputFile *file) {
    for (uint32_t i = 0; i < file->section_count; i++) {
        InputSection *section = live_section(file, i);
        if (!section)
            continue;
        if (section->flags & SHF_LINK_ORDER && section->linked && !section->linked->is_live) {
            section->is_live = false;
            continue;
        }
        if (section->flags & SHF_COMPRESSED)
            decompress_section(section);
        if (!section->rule)
            check_orphan(link, section);
    }
}

// Every thread's block of variables starts at the alignment that the strictest of them needs.
static void align_thread_storage(const Link *link) {
    OutputSection *first = NULL;
    for (size_t i = 0; i < link->outputs.count; i++) {
        OutputSection *output = link->outputs.items[i];
        if (output->flags & SHF_TLS && has_contents(output)) {
            first = first ? first : output;
            first->alignment = MAX(first->alignment, output->alignment);
        }
    }
}

// A section with an unusual name has no place in the usual layout. If the user gives it one, the
// others stay where they are.
static bool goes_apart(const Link *link, const OutputSection *output) {
    return !is_relocatable(link) && !link->script.has_sections && !output->script &&
           (output->flags & (SHF_ALLOC | SHF_TLS)) == SHF_ALLOC &&
           find_section_start(link, output) && !section_family(output->name);
}

static void finish_output(void *context, size_t index) {
    const Link *link = context;
    OutputSection *output = link->outputs.items[index];
    gather_members(link, output);
    describe_output(link, output);
    output->rank = is_relocatable(link) ? FAMILY_NONE : output_rank(output);
    if (goes_apart(link, output)) {
        output->rank = FAMILY_APART;
        output->address = find_section_start(link, output)->address; // to sort by
    }
}

void place_sections(Link *link) {
    for_each_object(link, prepare_file);
    finish_pass(link);
    Placer placer = {.link = link};
    for (size_t i = 0; i < link->script.sections.count; i++) {
        OutputSection *output = link->script.sections.items[i];
        if (!map_get(&placer.by_name, text_of(output->name)))
            map_put(&placer.by_name, text_of(output->name), output);
        VECTOR_PUSH(link->outputs, output);
    }
    for (size_t i = 0; i < link->objects.count; i++) {
        const InputFile *file = link->objects.items[i];
        prefetch_sections(file);
        for (uint32_t j = 0; j < file->section_count; j++)
            if (live_section(file, j))
                place_section(&placer, file->sections[j]);
    }
    for (size_t i = 0; i < placer.orphanage.count; i++)
        VECTOR_PUSH(link->outputs, placer.orphanage.items[i]);
    parallel_for(link->outputs.count, finish_output, link);
    link->outputs_by_name = placer.by_name;
    order_outputs(link);
    link->is_huge = !is_narrow() && placer.loaded_size > HUGE_PROGRAM;
    if (!is_relocatable(link))
        align_thread_storage(link);
}

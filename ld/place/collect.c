// --gc-sections: a section survives if it can be reached, through relocations, from the entry
// point, an exported symbol, or a section that matters though nothing refers to it.
#include "ld/define/define.h"
#include "ld/input/symbols.h"
#include "ld/place/place.h"
#include "ld/sections/family.h"
#include "ld/sections/lists.h"

typedef struct Collector {
    Link *link;
    InputSections unvisited; // live, but their references have not been followed
    InputSections followers; // SHF_LINK_ORDER: each lives as long as another section does
} Collector;

static void reach(Collector *collector, InputSection *section) {
    if (!section || section->is_live || section->is_discarded)
        return;
    section->is_live = true;
    VECTOR_PUSH(collector->unvisited, section);
}

static void reach_symbol(Collector *collector, const Symbol *symbol) {
    if (symbol)
        reach(collector, symbol->section);
}

static void follow(Collector *collector, const InputSection *section, uint32_t first,
                   uint32_t count) {
    for (uint32_t i = first; i < first + count; i++)
        reach_symbol(collector, relocation_symbol(section->file, &section->relocations[i]));
}

// An FDE does not keep its code alive. The code keeps alive what its FDE and CIE refer to: its
// exception table and the personality routine.
static void visit(Collector *collector, const InputSection *section) {
    follow(collector, section, 0, section->relocation_count);
    if (section->flags & SHF_LINK_ORDER)
        reach(collector, section->linked);
    for (const Frame *fde = section->frames; fde; fde = fde->next) {
        follow(collector, fde->section, fde->first_relocation, fde->relocation_count);
        follow(collector, fde->section, fde->cie->first_relocation, fde->cie->relocation_count);
    }
    Group *group = section->group;
    if (!group || group->is_reached)
        return;
    group->is_reached = true;
    for (uint32_t i = 0; i < group->member_count; i++)
        reach(collector, member_of_group(group, i));
}

static bool is_collectable(const Link *link, const InputSection *section) {
    return section->is_live && section->flags & SHF_ALLOC && section->shape != SHAPE_FRAMES &&
           section->file != link->internal;
}

// Code that walks from __start_NAME to __stop_NAME uses every section of that name.
static bool is_bounded(const Link *link, const InputSection *section) {
    return !link->options.collect_bounded_sections &&
           (find_section_boundary(link, "__start_", section->name) ||
            find_section_boundary(link, "__stop_", section->name));
}

static bool is_root(const Link *link, const InputSection *section) {
    switch (section->family) {
    case FAMILY_INIT:
    case FAMILY_FINI:
    case FAMILY_PREINIT_ARRAY:
    case FAMILY_INIT_ARRAY:
    case FAMILY_FINI_ARRAY: return true;
    default:
        return section->flags & SHF_GNU_RETAIN || (section->rule && section->rule->keeps) ||
               (section->type == SHT_NOTE && !section->group) || is_bounded(link, section);
    }
}

static void condemn_sections(Collector *collector, const InputFile *file) {
    for (uint32_t i = 0; i < file->section_count; i++) {
        InputSection *section = file->sections[i];
        if (!section || !is_collectable(collector->link, section))
            continue;
        section->is_live = false;
        if (section->linked)
            VECTOR_PUSH(collector->followers, section);
        if (section->linked ? section->flags & SHF_GNU_RETAIN : is_root(collector->link, section))
            reach(collector, section);
    }
}

static void reach_named(Collector *collector, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        reach_symbol(collector, find_symbol(collector->link, text_of(names[i])));
}

static void reach_root_symbols(Collector *collector) {
    const Link *link = collector->link;
    const Options *options = &link->options;
    reach_symbol(collector, link->entry);
    reach_named(collector, options->undefined.items, options->undefined.count);
    reach_named(collector, options->required.items, options->required.count);
    reach_named(collector, &options->init, 1);
    reach_named(collector, &options->fini, 1);
    for (size_t i = 0; i < link->script.used_symbols.count; i++)
        reach_symbol(collector, link->script.used_symbols.items[i]);
    for (size_t i = 0; i < link->globals.count; i++) {
        const Symbol *symbol = link->globals.items[i];
        if (symbol->is_exported || (options->keep_exported && !symbol->is_demoted))
            reach_symbol(collector, symbol);
    }
}

static void list_collected(const InputFile *file) {
    for (uint32_t i = 0; i < file->section_count; i++) {
        const InputSection *section = file->sections[i];
        if (section && !section->is_live && !section->is_discarded && section->size)
            report_note("removing unused section '%s' in file '%s'", section->name,
                        section->file->name);
    }
}

void collect_garbage(Link *link) {
    if (!link->options.gc_sections)
        return;
    Collector collector = {.link = link};
    for (size_t i = 0; i < link->objects.count; i++)
        condemn_sections(&collector, link->objects.items[i]);
    reach_root_symbols(&collector);
    while (collector.unvisited.count) {
        while (collector.unvisited.count)
            visit(&collector, VECTOR_POP(collector.unvisited));
        for (size_t i = 0; i < collector.followers.count; i++)
            if (collector.followers.items[i]->linked->is_live)
                reach(&collector, collector.followers.items[i]);
    }
    for (size_t i = 0; i < link->objects.count && link->options.print_gc_sections; i++)
        list_collected(link->objects.items[i]);
}

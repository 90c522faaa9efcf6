// Giving every live input section an output section, and putting those in order. The first rule of
// a script that matches a section takes it. The rest are orphans, and go by their family.
#include "ld/passes/place.h"

#include "ld/input/object.h"
#include "ld/passes/constructors.h"
#include "ld/passes/family.h"
#include "ld/passes/passes.h"
#include "ld/report.h"

enum { HUGE_PROGRAM = 1 << 30 };

OutputSection *new_output(const char *name) {
    OutputSection *output = NEW(OutputSection);
    output->name = name;
    output->alignment = 1;
    output->start = (InputSection){.output = output, .name = name, .is_live = true};
    return output;
}

// ---- Rules

static bool is_excluded(const FilePatterns *excluded, const InputFile *file) {
    for (size_t i = 0; i < excluded->count; i++)
        if (file_matches(&excluded->items[i], file))
            return true;
    return false;
}

static bool rule_matches(const Rule *rule, const InputSection *section) {
    Constraint constraint = rule->output ? rule->output->script->constraint : ANY_INPUT;
    if (constraint == (section->flags & SHF_WRITE ? ONLY_IF_READ_ONLY : ONLY_IF_WRITABLE))
        return false;
    for (size_t i = 0; i < rule->sections.count; i++) {
        const SectionPattern *pattern = &rule->sections.items[i];
        if (glob_matches(&pattern->name, section->name) &&
            !is_excluded(&pattern->excluded, section->file))
            return file_matches(&rule->files, section->file) &&
                   !is_excluded(&rule->excluded, section->file);
    }
    return false;
}

static void match_file(Link *link, InputFile *file) {
    for (uint32_t i = 0; i < file->section_count; i++) {
        InputSection *section = live_section(file, i);
        for (size_t j = 0; section && !section->rule && j < link->script.rules.count; j++)
            if (rule_matches(link->script.rules.items[j], section))
                section->rule = link->script.rules.items[j];
        if (section && section->rule && !section->rule->output) {
            section->is_live = false;
            section->is_discarded = true;
        }
    }
}

void match_rules(Link *link) {
    if (link->script.rules.count)
        for_each_object(link, match_file);
}

// ---- Sorting members

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_priorities(const InputSection *a, const InputSection *b) {
    uint64_t priority = run_priority(a);
    int order = compare_numbers(priority, run_priority(b));
    return order || priority == NO_PRIORITY ? order : strcmp(a->name, b->name);
}

static int compare_by(Ordering ordering, const InputSection *a, const InputSection *b) {
    switch (ordering) {
    case ORDER_NAME: return strcmp(a->name, b->name);
    case ORDER_ALIGNMENT: return compare_numbers(b->alignment, a->alignment);
    case ORDER_PRIORITY: return compare_priorities(a, b);
    default: return 0;
    }
}

static int compare_members(const void *left, const void *right, void *context) {
    const InputSection *a = *(InputSection *const *)left, *b = *(InputSection *const *)right;
    const Rule *rule = context;
    int order = rule->sorts_files ? strcmp(a->file->name, b->file->name) : 0;
    order = order ? order : compare_by(rule->ordering, a, b);
    order = order ? order : compare_by(rule->second_ordering, a, b);
    return order ? order : compare_numbers(a->offset, b->offset);
}

static void sort_members(InputSections *members, Rule *rule) {
    if (members->count < 2 || (rule->ordering == ORDER_INPUT && !rule->sorts_files))
        return;
    for (size_t i = 0; i < members->count; i++)
        members->items[i]->offset = i; // equals keep their order
    qsort_r(members->items, members->count, sizeof(InputSection *), compare_members, rule);
}

// The members that rules took go ahead of the orphans.
static void gather_members(OutputSection *output) {
    Family family = section_family(output->name);
    if (family == FAMILY_INIT_ARRAY || family == FAMILY_FINI_ARRAY)
        sort_members(&output->members, &(Rule){.ordering = ORDER_PRIORITY});
    if (!output->script)
        return;
    InputSections all = {0};
    for (size_t i = 0; i < output->script->body.count; i++) {
        Rule *rule = output->script->body.items[i]->rule;
        if (!rule)
            continue;
        sort_members(&rule->members, rule);
        for (size_t j = 0; j < rule->members.count; j++)
            VECTOR_PUSH(all, rule->members.items[j]);
    }
    for (size_t i = 0; i < output->members.count; i++)
        VECTOR_PUSH(all, output->members.items[i]);
    VECTOR_FREE(output->members);
    output->members = all;
}

// ---- Types and flags

static void add_member_traits(OutputSection *output, const InputSection *member, bool is_first) {
    const uint64_t merge_flags = SHF_MERGE | SHF_STRINGS;
    if (is_first) {
        output->type = member->type;
        output->flags = member->flags;
        output->entry_size = member->entry_size;
    }
    if (output->type != member->type)
        output->type = SHT_PROGBITS;
    if (output->entry_size != member->entry_size || (output->flags ^ member->flags) & merge_flags) {
        output->flags &= ~merge_flags;
        output->entry_size = 0;
    }
    output->flags |= member->flags & ~merge_flags;
    output->alignment = MAX(output->alignment, member->alignment);
    output->has_frames |= member->shape == SHAPE_FRAMES;
    if (member->linked && !output->linked)
        output->linked = member->linked->output;
}

static void add_script_traits(OutputSection *output, bool has_members) {
    const SectionScript *script = output->script;
    if (!has_members) { // such as a stack, made by moving the location counter
        output->type = SHT_NOBITS;
        output->flags = SHF_ALLOC | SHF_WRITE;
    }
    for (size_t i = 0; i < script->body.count; i++) {
        if (script->body.items[i]->kind == STATEMENT_DATA) {
            output->flags = has_members ? output->flags : SHF_ALLOC;
            output->type = output->type == SHT_NOBITS ? SHT_PROGBITS : output->type;
        }
        if (!script->body.items[i]->rule)
            output->flags &= ~(SHF_MERGE | SHF_STRINGS);
    }
    if (script->is_not_loaded)
        output->type = SHT_NOBITS;
    if (script->is_not_allocated)
        output->flags &= ~SHF_ALLOC;
    if (script->is_read_only)
        output->flags &= ~SHF_WRITE;
}

void describe_output(const Link *link, OutputSection *output) {
    bool has_members = false;
    for (size_t i = 0; i < output->members.count; i++) {
        const InputSection *member = output->members.items[i];
        // An unused .got must not make a script's .text writable.
        if (output->script && member->file == link->internal && !member->size)
            continue;
        add_member_traits(output, member, !has_members);
        has_members = true;
    }
    if (output->script)
        add_script_traits(output, has_members);
    if (!is_relocatable(link))
        output->flags &= ~(SHF_GROUP | SHF_GNU_RETAIN | SHF_LINK_ORDER);
    if (link->options.writable_text && output->flags & SHF_EXECINSTR)
        output->flags |= SHF_WRITE;
    output->rank = output_rank(output);
}

bool has_contents(const OutputSection *output) {
    for (size_t i = 0; i < output->members.count; i++)
        if (output->members.items[i]->size)
            return true;
    return false;
}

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

static OutputSection *choose_output(Placer *placer, const InputSection *section) {
    if (is_relocatable(placer->link)) // the next link must still be able to tell them apart
        return section->group || section->linked ? add_orphan_output(placer, section->name)
                                                 : output_named(placer, section->name);
    if (!section->family)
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

static int compare_ranks(const void *left, const void *right) {
    const OutputSection *a = *(OutputSection *const *)left, *b = *(OutputSection *const *)right;
    int order = compare_numbers(a->position, b->position);
    order = order ? order : compare_numbers(!a->script, !b->script);
    order = order ? order : compare_numbers(a->rank, b->rank);
    return order ? order : compare_numbers(a->index, b->index);
}

// An orphan goes after the script's last section of the same kind, or failing that, of the
// nearest kind before its own.
static void choose_positions(Placer *placer) {
    const OutputSections *scripted = &placer->link->script.sections;
    uint32_t last_of_kind[FAMILY_COUNT] = {0}, first_used = 0;
    for (uint32_t i = 0; i < scripted->count; i++) {
        OutputSection *output = scripted->items[i];
        output->position = i + 1;
        if (has_contents(output)) {
            last_of_kind[general_family(output)] = output->position;
            first_used = first_used ? first_used : output->position;
        }
    }
    last_of_kind[FAMILY_NONE] = first_used ? first_used : scripted->count;
    last_of_kind[FAMILY_NOT_LOADED] = scripted->count;
    for (size_t i = 0; i < placer->orphanage.count && scripted->count; i++) {
        OutputSection *orphan = placer->orphanage.items[i];
        Family kind = general_family(orphan);
        if (kind == FAMILY_NOTES && !last_of_kind[kind])
            kind = FAMILY_OTHER_CONSTANTS;
        while (!last_of_kind[kind])
            kind--;
        orphan->position = last_of_kind[kind];
    }
}

// ---- The pass

static void check_orphan(const Link *link, const InputSection *section) {
    OrphanHandling handling = link->options.orphans;
    if (handling != ORPHANS_PLACE && link->script.has_sections && section->size &&
        section->file != link->internal)
        defer(handling == ORPHANS_WARN ? SEVERITY_WARNING : SEVERITY_ERROR, section, 0,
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

static void finish_output(void *context, size_t index) {
    const Link *link = context;
    OutputSection *output = link->outputs.items[index];
    gather_members(output);
    describe_output(link, output);
    if (is_relocatable(link))
        output->rank = 0;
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
        for (uint32_t j = 0; j < file->section_count; j++)
            if (live_section(file, j))
                place_section(&placer, file->sections[j]);
    }
    for (size_t i = 0; i < placer.orphanage.count; i++)
        VECTOR_PUSH(link->outputs, placer.orphanage.items[i]);
    parallel_for(link->outputs.count, finish_output, link);
    choose_positions(&placer);
    VECTOR_SORT(link->outputs, compare_ranks);
    link->is_huge = placer.loaded_size > HUGE_PROGRAM;
    link->outputs_by_name = placer.by_name;
    if (!is_relocatable(link))
        align_thread_storage(link);
}

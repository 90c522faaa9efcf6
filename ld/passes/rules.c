// A script's rules, such as *(SORT(.text.*)). The first rule that matches a section takes it, and
// says in what order its sections go.
#include "ld/passes/rules.h"

#include "ld/passes/constructors.h"
#include "ld/passes/passes.h"
#include "ld/sections/family.h"

// ---- Matching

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

// Code and data may go in any order, unlike the pieces of .init or a list of functions to call.
static bool is_in_free_order(Family family) {
    return family == FAMILY_TEXT || family == FAMILY_RODATA || family == FAMILY_TDATA ||
           family == FAMILY_TBSS || family == FAMILY_RELRO_DATA || family == FAMILY_DATA ||
           family == FAMILY_BSS;
}

// --sort-section settles whatever a rule leaves open.
static void add_ordering(Rule *rule, Ordering ordering) {
    if (ordering == ORDER_INPUT || rule->ordering == ORDER_NONE)
        return;
    for (size_t i = 0; i < rule->members.count; i++) {
        Family family = rule->members.items[i]->family;
        if (family != FAMILY_NONE && !is_in_free_order(family))
            return;
    }
    if (rule->ordering == ORDER_INPUT)
        rule->ordering = ordering;
    else if (rule->second_ordering == ORDER_INPUT)
        rule->second_ordering = ordering;
}

void gather_members(const Link *link, OutputSection *output) {
    Family family = section_family(output->name);
    if (family == FAMILY_INIT_ARRAY || family == FAMILY_FINI_ARRAY)
        sort_members(&output->members, &(Rule){.ordering = ORDER_PRIORITY});
    else if (is_in_free_order(family))
        sort_members(&output->members, &(Rule){.ordering = link->options.section_ordering});
    if (!output->script)
        return;
    InputSections all = {0};
    for (size_t i = 0; i < output->script->body.count; i++) {
        Rule *rule = output->script->body.items[i]->rule;
        if (!rule)
            continue;
        add_ordering(rule, link->options.section_ordering);
        sort_members(&rule->members, rule);
        for (size_t j = 0; j < rule->members.count; j++)
            VECTOR_PUSH(all, rule->members.items[j]);
    }
    for (size_t i = 0; i < output->members.count; i++)
        VECTOR_PUSH(all, output->members.items[i]);
    VECTOR_FREE(output->members);
    output->members = all;
}

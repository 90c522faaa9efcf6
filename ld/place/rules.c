// A script's rules, such as *(SORT(.text.*)). The first rule that matches a section takes it, and
// says in what order its sections go.
#include "ld/place/place.h"

#include "ld/sections/family.h"

// ---- Matching

bool is_kept_apart(const Link *link, const InputSection *section) {
    const Strings *patterns = &link->options.unique_patterns;
    for (size_t i = 0; i < patterns->count && section->file != link->internal; i++) {
        Glob glob = make_glob(patterns->items[i]);
        if (glob_matches(&glob, section->name))
            return true;
    }
    return false;
}

static bool is_excluded(const FilePatterns *excluded, const InputFile *file) {
    for (size_t i = 0; i < excluded->count; i++)
        if (file_matches(&excluded->items[i], file))
            return true;
    return false;
}

// The first of a rule's patterns that takes a section, or NULL.
static const SectionPattern *matching_pattern(const Rule *rule, const InputSection *section) {
    for (size_t i = 0; i < rule->sections.count; i++) {
        const SectionPattern *pattern = &rule->sections.items[i];
        if (!glob_matches(&pattern->name, section->name) ||
            is_excluded(&pattern->excluded, section->file))
            continue;
        bool takes_file = file_matches(&rule->files, section->file) &&
                          !is_excluded(&rule->excluded, section->file);
        bool has_flags =
            !(rule->wanted_flags & ~section->flags) && !(rule->refused_flags & section->flags);
        return takes_file && has_flags ? pattern : NULL;
    }
    return NULL;
}

// The linker's signature must not land in the middle of a ROM, through a pattern such as *(*).
static bool may_take(const Link *link, const Rule *rule, const InputSection *section) {
    if (!rule->output)
        return true;
    if (section->file == link->internal && !(section->flags & SHF_ALLOC))
        return string_equal(rule->output->name, section->name);
    return !is_kept_apart(link, section);
}

// A long script has hundreds of patterns, and most objects have sections of the same few names. So
// each thread remembers, for recent names, the first rule that could take such a section.
typedef struct Recent {
    const char *name;
    size_t first_rule;
} Recent;

enum { RECENT_NAMES = 512 };

static bool names_section(const Rule *rule, const char *name) {
    for (size_t i = 0; i < rule->sections.count; i++)
        if (glob_matches(&rule->sections.items[i].name, name))
            return true;
    return false;
}

static size_t first_possible_rule(const Link *link, const char *name) {
    static _Thread_local Recent *recents;
    recents = recents ? recents : NEW_ARRAY(Recent, RECENT_NAMES);
    Recent *recent = &recents[text_hash(text_of(name)) % RECENT_NAMES];
    if (recent->name && string_equal(recent->name, name))
        return recent->first_rule;
    size_t first = 0;
    while (first < link->script.rules.count &&
           !names_section(link->script.rules.items[first], name))
        first++;
    *recent = (Recent){name, first};
    return first;
}

static void match_file(Link *link, InputFile *file) {
    bool drops_orphans =
        link->options.drops_orphans && link->script.has_sections && file != link->internal;
    for (uint32_t i = 0; i < file->section_count; i++) {
        InputSection *section = live_section(file, i);
        if (!section)
            continue;
        for (size_t j = first_possible_rule(link, section->name);
             !section->rule && j < link->script.rules.count; j++) {
            Rule *rule = link->script.rules.items[j];
            if (matching_pattern(rule, section) && may_take(link, rule, section))
                section->rule = rule;
        }
        if (section->rule ? !section->rule->output : drops_orphans) {
            section->is_live = false;
            section->is_discarded = true;
        }
    }
}

// ---- ONLY_IF_RO and ONLY_IF_RW

static bool names_writable_section(const Link *link, const Rule *rule) {
    for (size_t i = 0; i < link->objects.count; i++) {
        const InputFile *file = link->objects.items[i];
        for (uint32_t j = 0; j < file->section_count; j++) {
            const InputSection *section = live_section(file, j);
            if (section && section->flags & SHF_WRITE && matching_pattern(rule, section))
                return true;
        }
    }
    return false;
}

static bool meets_constraint(const Link *link, const SectionScript *script) {
    if (script->constraint == ANY_INPUT)
        return true;
    bool is_writable = false;
    for (size_t i = 0; i < script->body.count && !is_writable; i++)
        is_writable = script->body.items[i]->rule &&
                      names_writable_section(link, script->body.items[i]->rule);
    return is_writable == (script->constraint == ONLY_IF_WRITABLE);
}

// A description whose constraint fails is as if it had not been written.
void apply_constraints(Link *link) {
    for (size_t i = 0; i < link->script.sections.count; i++) {
        OutputSection *output = link->script.sections.items[i];
        if (meets_constraint(link, output->script))
            continue;
        for (size_t j = 0; j < output->script->body.count; j++) {
            Statement *statement = output->script->body.items[j];
            statement->is_idle = true;
            if (statement->rule)
                statement->rule->sections.count = 0;
        }
        *output->script = (SectionScript){.place = output->script->place};
        output->name = "";
    }
}

void match_rules(Link *link) {
    if (link->script.rules.count || link->options.drops_orphans)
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

typedef struct Sorting {
    bool by_file;
    Ordering first, second;
    bool reverses_files, reverses_sections;
} Sorting;

static int compare_sorted(const Sorting *sorting, const InputSection *a, const InputSection *b) {
    int order = sorting->by_file ? strcmp(a->file->name, b->file->name) : 0;
    if (order)
        return sorting->reverses_files ? -order : order;
    order = compare_by(sorting->first, a, b);
    order = order ? order : compare_by(sorting->second, a, b);
    return sorting->reverses_sections ? -order : order;
}

static int compare_members(const void *left, const void *right, void *context) {
    const InputSection *a = *(InputSection *const *)left, *b = *(InputSection *const *)right;
    int order = compare_sorted(context, a, b);
    return order ? order : compare_numbers(a->offset, b->offset);
}

static void sort_members(InputSections *members, Sorting sorting) {
    if (members->count < 2 || (sorting.first == ORDER_INPUT && !sorting.by_file))
        return;
    for (size_t i = 0; i < members->count; i++)
        members->items[i]->offset = i; // equals keep their order
    qsort_r(members->items, members->count, sizeof(InputSection *), compare_members, &sorting);
}

static Sorting sorting_of(const Rule *rule, const SectionPattern *pattern) {
    return (Sorting){rule->sorts_files, pattern->ordering, pattern->second_ordering,
                     rule->reverses_files, pattern->is_reversed};
}

// In *(SORT(.a.*) .b), no one order holds. Each section in turn goes before the first that
// follows it in the order of its own pattern.
static void insert_members(Rule *rule) {
    InputSection **members = rule->members.items;
    for (size_t i = 1; i < rule->members.count; i++) {
        InputSection *member = members[i];
        Sorting sorting = sorting_of(rule, matching_pattern(rule, member));
        size_t place = sorting.by_file || sorting.first != ORDER_INPUT ? 0 : i;
        while (place < i && compare_sorted(&sorting, member, members[place]) >= 0)
            place++;
        memmove(members + place + 1, members + place, (i - place) * sizeof(InputSection *));
        members[place] = member;
    }
}

static void sort_rule(Rule *rule) {
    const SectionPattern *patterns = rule->sections.items;
    for (size_t i = 1; i < rule->sections.count; i++) {
        if (patterns[i].ordering != patterns[0].ordering ||
            patterns[i].second_ordering != patterns[0].second_ordering ||
            patterns[i].is_reversed != patterns[0].is_reversed) {
            insert_members(rule);
            return;
        }
    }
    if (rule->sections.count)
        sort_members(&rule->members, sorting_of(rule, patterns));
}

bool is_in_free_order(Family family) {
    return family == FAMILY_TEXT || family == FAMILY_RODATA || family == FAMILY_TDATA ||
           family == FAMILY_TBSS || family == FAMILY_RELRO_DATA || family == FAMILY_DATA ||
           family == FAMILY_BSS;
}

// --sort-section settles whatever a rule leaves open.
static void add_ordering(Rule *rule, Ordering ordering) {
    if (ordering == ORDER_INPUT)
        return;
    for (size_t i = 0; i < rule->members.count; i++) {
        Family family = rule->members.items[i]->family;
        if (family != FAMILY_NONE && !is_in_free_order(family))
            return;
    }
    for (size_t i = 0; i < rule->sections.count; i++) {
        SectionPattern *pattern = &rule->sections.items[i];
        if (pattern->ordering == ORDER_INPUT)
            pattern->ordering = ordering;
        else if (pattern->ordering != ORDER_NONE && pattern->second_ordering == ORDER_INPUT)
            pattern->second_ordering = ordering;
    }
}

void gather_members(const Link *link, OutputSection *output) {
    Family family = section_family(output->name);
    if (family == FAMILY_INIT_ARRAY || family == FAMILY_FINI_ARRAY)
        sort_members(&output->members, (Sorting){.first = ORDER_PRIORITY});
    else if (is_in_free_order(family))
        sort_members(&output->members, (Sorting){.first = link->options.section_ordering});
    if (!output->script)
        return;
    InputSections all = {0};
    for (size_t i = 0; i < output->script->body.count; i++) {
        Rule *rule = output->script->body.items[i]->rule;
        if (!rule)
            continue;
        add_ordering(rule, link->options.section_ordering);
        sort_rule(rule);
        for (size_t j = 0; j < rule->members.count; j++)
            VECTOR_PUSH(all, rule->members.items[j]);
    }
    for (size_t i = 0; i < output->members.count; i++)
        VECTOR_PUSH(all, output->members.items[i]);
    VECTOR_FREE(output->members);
    output->members = all;
}

// ---- SHF_LINK_ORDER

// NULL for a section that is in no particular order.
static const InputSection *leader_of(const InputSection *section) {
    const InputSection *leader = section->flags & SHF_LINK_ORDER ? section->linked : NULL;
    return leader && leader->output ? leader : NULL;
}

static int compare_leaders(const void *left, const void *right) {
    const InputSection *a = *(InputSection *const *)left, *b = *(InputSection *const *)right;
    const InputSection *first = leader_of(a), *second = leader_of(b);
    int order = compare_numbers(first != NULL, second != NULL);
    if (first && second)
        order = compare_numbers(first->output->load_address + first->offset,
                                second->output->load_address + second->offset);
    return order ? order : compare_numbers(a->padding, b->padding);
}

void sort_within_rules(InputSections *members, int (*compare)(const void *, const void *)) {
    for (size_t i = 0; i < members->count; i++)
        members->items[i]->padding = i; // equals keep their order; the layout will set it again
    for (size_t start = 0, end = 0; start < members->count; start = end) {
        while (end < members->count && members->items[end]->rule == members->items[start]->rule)
            end++;
        qsort(members->items + start, end - start, sizeof(InputSection *), compare);
    }
}

bool follow_link_order(const Link *link) {
    bool has_any = false;
    for (size_t i = 0; i < link->outputs.count; i++) {
        OutputSection *output = link->outputs.items[i];
        if (output->flags & SHF_LINK_ORDER && output->members.count > 1) {
            sort_within_rules(&output->members, compare_leaders);
            has_any = true;
        }
    }
    return has_any;
}

// Folding identical code (--icf). Templates and macros often compile to the same instructions under
// many names. If each function has a section of its own, one copy can serve for all.
//
// Two sections are the same if their bytes and unwind records are, and if their relocations lead to
// the same places. But those places may be in sections that could themselves be folded, and f may
// call g while g calls f. So we start by hoping for the best: sections that differ in nothing else
// form a class. A class splits when its members turn out to refer to different classes, which may
// split those that refer to it. When nothing splits any more, each class keeps its first member.
//
// C promises that two functions have different addresses. --icf=all breaks that promise.
// --icf=safe keeps it, by folding only what is never used except by a call.
#include "ld/input/symbols.h"
#include "ld/sections/family.h"
#include "ld/sections/lists.h"
#include "ld/sections/relocation.h"
#include "ld/shrink/shrink.h"
#include "lib/diag/diag.h"

typedef struct Node Node;
typedef VECTOR(Node *) Nodes;

typedef struct Class {
    size_t size;
    size_t doubted;       // how many of its members are being looked at again
    InputSection *keeper; // chosen at the end
} Class;

// A section that may be folded. Until the layout, its `offset` is free to hold its number.
struct Node {
    InputSection *section;
    Class *class;
    Nodes targets, users;  // that it refers to, in order; and that refer to it
    uint64_t hash;         // of its bytes
    atomic_bool is_pinned; // it must stay, or nothing is like it
    bool is_doubted;
};

typedef struct Folder {
    Link *link;
    VECTOR(Node) nodes;
    Buffer key;
} Folder;

static Node *node_of(const Folder *folder, const InputSection *section) {
    if (!section || section->offset >= folder->nodes.count)
        return NULL;
    Node *node = &folder->nodes.items[section->offset];
    return node->section == section && !node->is_pinned ? node : NULL;
}

// ---- Which sections

// A function that catches exceptions has a table, which must fold if it is to.
static bool may_fold(const Link *link, const InputSection *section) {
    return (section->family == FAMILY_TEXT || section->family == FAMILY_EXCEPTIONS) &&
           section->shape == SHAPE_WHOLE && section->data && section->size &&
           (section->flags & (SHF_ALLOC | SHF_WRITE | SHF_GNU_RETAIN)) == SHF_ALLOC &&
           section->file != link->internal && !(section->rule && section->rule->keeps);
}

static void pin(const Folder *folder, const InputSection *section) {
    Node *node = node_of(folder, section);
    if (node && section->family == FAMILY_TEXT)
        node->is_pinned = true;
}

static void pin_symbol(const Folder *folder, const Symbol *symbol) {
    if (symbol)
        pin(folder, symbol->section);
}

static Formula formula_of(const Relocation *relocation) {
    return relocation->type < machine.relocations.count ? type_of(relocation)->formula
                                                        : FORMULA_NONE;
}

static bool takes_address(const InputSection *section, uint32_t index) {
    const Relocation *relocation = &section->relocations[index];
    Formula formula = formula_of(relocation);
    if (!(section->flags & SHF_EXECINSTR) || relocation->offset >= section->size)
        return true;
    if ((formula == FORMULA_RELATIVE || formula == FORMULA_PLT) && machine.is_branch_target)
        return !machine.is_branch_target(&(Run){.section = section, .limit = section->size}, index);
    return formula != FORMULA_PLT && formula != FORMULA_LOW_PART;
}

// A section that another is linked to has an entry of its own in some table.
static void pin_those_used_by(const Folder *folder, const InputSection *section) {
    pin(folder, section->linked);
    if (folder->link->options.folding != FOLD_SAFELY || !(section->flags & SHF_ALLOC) ||
        section->shape == SHAPE_FRAMES || section->family == FAMILY_EXCEPTIONS)
        return;
    for (uint32_t i = 0; i < section->relocation_count; i++)
        if (takes_address(section, i))
            pin_symbol(folder, relocation_symbol(section->file, &section->relocations[i]));
}

static void pin_named(const Folder *folder) {
    const Link *link = folder->link;
    const Strings *names = &link->options.unfolded;
    for (size_t i = 0; i < names->count; i++)
        pin_symbol(folder, find_symbol(link, text_of(names->items[i])));
    if (link->options.folding != FOLD_SAFELY)
        return;
    for (size_t i = 0; i < link->globals.count; i++)
        if (link->globals.items[i]->is_exported)
            pin_symbol(folder, link->globals.items[i]);
    for (size_t i = 0; i < link->script.used_symbols.count; i++)
        pin_symbol(folder, link->script.used_symbols.items[i]);
}

static void pin_for_file(void *context, size_t index) {
    const Folder *folder = context;
    const InputFile *file = folder->link->objects.items[index];
    for (uint32_t i = 0; i < file->section_count; i++)
        if (live_section(file, i))
            pin_those_used_by(folder, file->sections[i]);
}

static void hash_node(void *context, size_t index) {
    enum { ENOUGH = 256 }; // of its bytes, with its size, to tell nearly all apart
    Node *node = &((const Folder *)context)->nodes.items[index];
    const InputSection *section = node->section;
    node->hash = hash_mix(text_hash((Text){section->data, MIN(section->size, ENOUGH)}),
                          section->size << 24 ^ section->relocation_count);
}

// Most sections differ from all others in their very bytes, and need no closer look.
static void pin_unique(Folder *folder) {
    parallel_for_apart(folder->nodes.count, hash_node, folder);
    size_t capacity = 1;
    while (capacity <= 2 * folder->nodes.count)
        capacity *= 2;
    Node **firsts = NEW_ARRAY(Node *, capacity);
    for (size_t i = 0; i < folder->nodes.count; i++) {
        Node *node = &folder->nodes.items[i];
        if (node->is_pinned)
            continue;
        size_t slot = node->hash & (capacity - 1);
        while (firsts[slot] && firsts[slot]->hash != node->hash)
            slot = (slot + 1) & (capacity - 1);
        firsts[slot] = firsts[slot] ? firsts[slot] : node;
        firsts[slot]->is_pinned = firsts[slot] == node; // until another like it comes
    }
}

static void list_nodes(Folder *folder) {
    const OutputSections *outputs = &folder->link->outputs;
    for (size_t i = 0; i < outputs->count; i++) {
        for (size_t j = 0; j < outputs->items[i]->members.count; j++) {
            prefetch_member(outputs->items[i], j + LOOK_AHEAD);
            InputSection *section = outputs->items[i]->members.items[j];
            if (may_fold(folder->link, section)) {
                section->offset = folder->nodes.count;
                VECTOR_PUSH(folder->nodes, (Node){.section = section});
            }
        }
    }
    parallel_for_apart(folder->link->objects.count, pin_for_file, folder);
    pin_named(folder);
    pin_unique(folder);
}

// ---- What a section is, apart from the nodes that it refers to

static void put_number(Folder *folder, uint64_t number) {
    put_bytes(&folder->key, &number, sizeof number);
}

static void put_pointer(Folder *folder, const void *pointer) {
    put_number(folder, (uintptr_t)pointer);
}

// Whether more than its place decides what a reference to it gives.
static bool is_known_only_by_name(const Link *link, const Symbol *symbol) {
    return symbol->kind != SYMBOL_DEFINED || symbol->is_preemptible ||
           symbol->type == STT_GNU_IFUNC || symbol->file == link->internal;
}

static void describe_target(Folder *folder, Node *node, const Relocation *relocation) {
    const Symbol *symbol = relocation_symbol(node->section->file, relocation);
    bool is_by_name =
        is_known_only_by_name(folder->link, symbol) || formula_of(relocation) == FORMULA_SIZE;
    Spot spot = is_by_name ? (Spot){0} : (Spot){symbol->section, symbol->value};
    int64_t addend = relocation->addend;
    if (spot.section && spot.section->shape == SHAPE_MERGED) {
        bool is_picked = symbol->type == STT_SECTION; // see picks_by_addend
        spot = merged_spot(spot.section, spot.offset + (is_picked ? addend : 0));
        addend = is_picked ? 0 : addend;
    }
    Node *target = node_of(folder, spot.section);
    if (target) {
        VECTOR_PUSH(node->targets, target);
        VECTOR_PUSH(target->users, node);
    }
    put_pointer(folder, is_by_name ? (const void *)symbol
                        : target   ? (const void *)folder // any node will do, for now
                                   : spot.section);
    put_number(folder, spot.offset);
    put_number(folder, addend);
}

// Zeros at the end of an unwind record are only padding.
static void describe_run(Folder *folder, Node *node, Run run) {
    const InputSection *section = run.section;
    while (section->shape == SHAPE_FRAMES && run.limit > run.start && !section->data[run.limit - 1])
        run.limit--;
    put_number(folder, run.limit - run.start);
    put_bytes(&folder->key, section->data + run.start, run.limit - run.start);
    put_number(folder, run.end - run.first);
    for (uint32_t i = run.first; i < run.end; i++) {
        put_number(folder, section->relocations[i].offset - run.start);
        put_number(folder, section->relocations[i].type);
        describe_target(folder, node, &section->relocations[i]);
    }
}

// A record's length, and the way to its CIE, do not count.
static void describe_frame(Folder *folder, Node *node, const Frame *frame) {
    describe_run(folder, node,
                 (Run){frame->section, frame->first_relocation,
                       frame->first_relocation + frame->relocation_count,
                       .start = frame->offset + MIN(frame->size, 2 * sizeof(uint32_t)),
                       .limit = frame->offset + frame->size});
}

static void describe_node(Folder *folder, Node *node) {
    const InputSection *section = node->section;
    put_pointer(folder, section->output);
    put_pointer(folder, section->rule);
    put_number(folder, section->family);
    describe_run(folder, node,
                 (Run){section, 0, section->relocation_count, .limit = section->size});
    for (const Frame *fde = section->frames; fde; fde = fde->next) {
        describe_frame(folder, node, fde);
        describe_frame(folder, node, fde->cie);
    }
}

// ---- Classes

// The slot of the key that has just been put together, which is then cleared for the next.
static Class **find_class(Folder *folder, Map *classes) {
    Text key = {folder->key.bytes, folder->key.length};
    if (!map_get(classes, key))
        key.bytes = memcpy(permanent(key.length, 1), key.bytes, key.length);
    folder->key.length = 0;
    return (Class **)map_slot(classes, key);
}

static void doubt(Nodes *doubted, Node *node) {
    if (node->is_doubted)
        return;
    node->is_doubted = true;
    VECTOR_PUSH(*doubted, node);
}

// Returns all the nodes.
static Nodes form_classes(Folder *folder) {
    Map classes = {0};
    Nodes all = {0};
    for (size_t i = 0; i < folder->nodes.count; i++) {
        Node *node = &folder->nodes.items[i];
        if (node->is_pinned)
            continue;
        describe_node(folder, node);
        Class **class = find_class(folder, &classes);
        node->class = *class = *class ? *class : NEW(Class);
        node->class->size++;
        doubt(&all, node);
    }
    map_free(&classes);
    return all;
}

// A node in doubt refers to one that has just moved, so it differs from any of its class that are
// not in doubt. If they all are, the first stays, with those that are like it.
static Class *choose_class(Folder *folder, Map *classes, const Node *node) {
    Class *old = node->class;
    if (old->size == 1)
        return old;
    put_pointer(folder, old);
    for (size_t i = 0; i < node->targets.count; i++)
        put_pointer(folder, node->targets.items[i]->class);
    Class **class = find_class(folder, classes);
    if (!*class)
        *class = old->doubted == old->size ? old : NEW(Class);
    old->doubted = 0;
    return *class;
}

// One round. Returns the nodes that it has put in doubt.
static Nodes split_classes(Folder *folder, Nodes doubted) {
    Map classes = {0};
    VECTOR(Class *) chosen = {0};
    for (size_t i = 0; i < doubted.count; i++) {
        doubted.items[i]->is_doubted = false;
        doubted.items[i]->class->doubted++;
    }
    for (size_t i = 0; i < doubted.count; i++) {
        Class *class = choose_class(folder, &classes, doubted.items[i]);
        VECTOR_PUSH(chosen, class);
    }
    Nodes next = {0};
    for (size_t i = 0; i < doubted.count; i++) {
        Node *node = doubted.items[i];
        for (size_t j = 0; node->class != chosen.items[i] && j < node->users.count; j++)
            doubt(&next, node->users.items[j]);
        node->class->size--;
        node->class = chosen.items[i];
        node->class->size++;
    }
    map_free(&classes);
    VECTOR_FREE(chosen);
    VECTOR_FREE(doubted);
    return next;
}

// ---- Folding

static void fold_node(const Link *link, const Node *node) {
    InputSection *section = node->section, *keeper = node->class->keeper;
    if (!keeper) {
        node->class->keeper = section;
        return;
    }
    keeper->alignment = MAX(keeper->alignment, section->alignment);
    section->is_live = false;
    section->output = NULL;
    if (link->options.print_folded_sections)
        report_note("folding section '%s' in file '%s' into '%s' in file '%s'", section->name,
                    section->file->name, keeper->name, keeper->file->name);
}

static void move_symbols(const Folder *folder, Symbol *const *symbols, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Node *node = node_of(folder, symbols[i]->section);
        if (node)
            symbols[i]->section = node->class->keeper;
    }
}

// The first task takes the globals, and each other one the locals of a file.
static void move_some_symbols(void *context, size_t index) {
    const Folder *folder = context;
    const Link *link = folder->link;
    const InputFile *file = index ? link->objects.items[index - 1] : NULL;
    if (!file)
        move_symbols(folder, link->globals.items, link->globals.count);
    else if (file->first_global > 1)
        move_symbols(folder, file->symbols + 1, file->first_global - 1);
}

static void remove_folded(InputSections *members) {
    size_t kept = 0;
    for (size_t i = 0; i < members->count; i++)
        if (members->items[i]->is_live)
            members->items[kept++] = members->items[i];
    members->count = kept;
}

void fold_sections(Link *link) {
    if (!link->options.folding || is_relocatable(link))
        return;
    Folder folder = {.link = link};
    list_nodes(&folder);
    for (Nodes doubted = form_classes(&folder); doubted.count;)
        doubted = split_classes(&folder, doubted);
    for (size_t i = 0; i < folder.nodes.count; i++)
        if (!folder.nodes.items[i].is_pinned)
            fold_node(link, &folder.nodes.items[i]);
    parallel_for(link->objects.count + 1, move_some_symbols, &folder);
    for (size_t i = 0; i < link->outputs.count; i++)
        remove_folded(&link->outputs.items[i]->members);
    for (size_t i = 0; i < link->script.rules.count; i++)
        remove_folded(&link->script.rules.items[i]->members);
}

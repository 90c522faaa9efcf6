// A section marked SHF_MERGE is a list of strings or of fixed-size constants, and equal ones may
// share an address. Each piece stays in its own section unless an equal one comes earlier in the
// link, so the section merely shrinks, and strings keep the order that their authors gave them.
//
// All pieces are numbered in link order and entered in one hash table, by many threads at once.
// When two are equal the slot keeps the lower number, so who got there first makes no difference.
#include "ld/messages/messages.h"
#include "ld/report.h"
#include "ld/sections/lists.h"
#include "ld/shrink/shrink.h"

typedef struct Merger {
    InputSections sections;
    _Atomic(Piece *) *slots;
    size_t capacity;
} Merger;

static bool is_zero(const char *bytes, size_t size) {
    while (size && !*bytes)
        bytes++, size--;
    return !size;
}

// A section that breaks the rules, as hand-written ones may, is copied whole.
static bool is_mergeable(const InputSection *section) {
    uint32_t unit = section->entry_size;
    if (!(section->flags & SHF_MERGE) || section->flags & SHF_WRITE || !section->data ||
        section->relocation_count || section->shape != SHAPE_WHOLE || !unit || !section->size ||
        section->size % unit || section->size > UINT32_MAX)
        return false;
    return !(section->flags & SHF_STRINGS) || is_zero(section->data + section->size - unit, unit);
}

static uint32_t piece_size(const InputSection *section, uint32_t offset) {
    const char *start = section->data + offset;
    uint32_t unit = section->entry_size, size = unit;
    if (!(section->flags & SHF_STRINGS))
        return size;
    if (unit == 1)
        return strlen(start) + 1;
    while (!is_zero(start + size - unit, unit))
        size += unit;
    return size;
}

static void count_pieces(Link *link, InputFile *file) {
    (void)link;
    for (size_t i = 0; i < file->mergeable.count; i++) {
        InputSection *section = file->mergeable.items[i];
        if (!section->is_live || !is_mergeable(section))
            continue;
        section->shape = SHAPE_MERGED;
        for (uint32_t at = 0; at < section->size; at += piece_size(section, at))
            section->item_count++;
    }
}

static Text piece_text(const Piece *piece) {
    return (Text){piece->section->data + piece->offset, piece->size};
}

// Pieces are aligned as their sections are, and cannot move to another output section.
static bool are_equal(const Piece *a, const Piece *b) {
    return a->hash == b->hash && a->section->output == b->section->output &&
           a->section->alignment == b->section->alignment &&
           text_equal(piece_text(a), piece_text(b));
}

static void enter_piece(const Merger *merger, Piece *piece) {
    for (size_t i = piece->hash;; i++) {
        piece->slot = &merger->slots[i & (merger->capacity - 1)];
        Piece *holder = *piece->slot;
        if (!holder && atomic_compare_exchange_strong(piece->slot, &holder, piece))
            return;
        if (!are_equal(holder, piece))
            continue;
        while (piece < holder && !atomic_compare_exchange_weak(piece->slot, &holder, piece))
            continue;
        return;
    }
}

static void split_section(void *context, size_t index) {
    enum { LOOK_AHEAD = 8 };
    const Merger *merger = context;
    const InputSection *section = merger->sections.items[index];
    Piece *pieces = section->pieces;
    for (uint32_t i = 0, at = 0; i < section->item_count; at += pieces[i++].size) {
        pieces[i] = (Piece){.section = section, .offset = at, .size = piece_size(section, at)};
        pieces[i].hash = text_hash(piece_text(&pieces[i]));
    }
    for (uint32_t i = 0; i < section->item_count; i++) {
        if (i + LOOK_AHEAD < section->item_count)
            __builtin_prefetch(
                &merger->slots[pieces[i + LOOK_AHEAD].hash & (merger->capacity - 1)]);
        enter_piece(merger, &pieces[i]);
    }
}

static void shrink_section(void *context, size_t index) {
    InputSection *section = ((Merger *)context)->sections.items[index];
    section->size = 0;
    for (uint32_t i = 0; i < section->item_count; i++) {
        Piece *piece = &section->pieces[i];
        if (*piece->slot != piece)
            continue;
        section->size = align_up(section->size, section->alignment);
        piece->output_offset = section->size;
        section->size += piece->size;
    }
    if (section->size > UINT32_MAX)
        refuse(section->file, "has more than 4 GiB of constants in %s", section->name);
}

void merge_constants(Link *link) {
    if (is_relocatable(link))
        return;
    for_each_object(link, count_pieces);
    Merger merger = {.capacity = 1};
    size_t total = 0;
    for (size_t i = 0; i < link->objects.count; i++) {
        const InputSections *candidates = &link->objects.items[i]->mergeable;
        for (size_t j = 0; j < candidates->count; j++) {
            if (candidates->items[j]->shape == SHAPE_MERGED) {
                VECTOR_PUSH(merger.sections, candidates->items[j]);
                total += candidates->items[j]->item_count;
            }
        }
    }
    Piece *pieces = NEW_ARRAY(Piece, total);
    for (size_t i = 0; i < merger.sections.count; i++) {
        merger.sections.items[i]->pieces = pieces;
        pieces += merger.sections.items[i]->item_count;
    }
    while (merger.capacity <= total + total / 3)
        merger.capacity *= 2;
    merger.slots = permanent(merger.capacity, sizeof *merger.slots);
    parallel_for(merger.sections.count, split_section, &merger);
    parallel_for(merger.sections.count, shrink_section, &merger);
    finish_pass(link);
}

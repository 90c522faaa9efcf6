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
#include "lib/base/sixteen.h"

// A slot has a piece's hash in its high half, and 1 more than its number in the low. Then a slot
// that holds another piece can be passed without a look at that piece.
typedef struct Merger {
    InputSections sections;
    Piece *pieces;
    _Atomic uint64_t *slots;
    size_t capacity;
} Merger;

// ---- Finding the pieces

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
    while (section->flags & SHF_STRINGS && !is_zero(start + size - unit, unit))
        size += unit;
    return size;
}

static uint32_t zeros_in_stretch(const char *bytes) {
    return mask_of_block(bytes_equal(load_block(bytes), 0)) |
           mask_of_block(bytes_equal(load_block(bytes + BLOCK_SIZE), 0)) << BLOCK_SIZE;
}

static void mark_ends(const InputSection *section, Stretch *stretches) {
    uint32_t at = 0;
    if (section->flags & SHF_STRINGS && section->entry_size == 1)
        for (; section->size - at >= STRETCH_SIZE; at += STRETCH_SIZE)
            stretches[at / STRETCH_SIZE].ends = zeros_in_stretch(section->data + at);
    while (at < section->size) {
        at += piece_size(section, at);
        stretches[(at - 1) / STRETCH_SIZE].ends |= 1U << (at - 1) % STRETCH_SIZE;
    }
}

static size_t stretch_count(const InputSection *section) {
    return (section->input_size + STRETCH_SIZE - 1) / STRETCH_SIZE;
}

static void count_pieces(Link *link, InputFile *file) {
    (void)link;
    for (size_t i = 0; i < file->mergeable.count; i++) {
        InputSection *section = file->mergeable.items[i];
        if (!section->is_live || !is_mergeable(section))
            continue;
        size_t count = stretch_count(section);
        section->shape = SHAPE_MERGED;
        section->pieces = permanent(sizeof(Pieces) + count * sizeof(Stretch), 1);
        Stretch *stretches = section->pieces->stretches;
        mark_ends(section, stretches);
        for (size_t j = 0; j < count; j++) {
            stretches[j].earlier_ends = section->item_count;
            section->item_count += count_ones(stretches[j].ends);
        }
    }
}

static Text piece_text(const Piece *piece) {
    return (Text){piece->home->data + piece->offset, piece[1].offset - piece->offset};
}

static void split_section(const InputSection *section) {
    Piece *piece = section->pieces->items;
    for (size_t i = 0, count = stretch_count(section); i < count; i++) {
        for (uint32_t ends = section->pieces->stretches[i].ends; ends; ends &= ends - 1, piece++) {
            piece->home = section;
            piece[1].offset = i * STRETCH_SIZE + __builtin_ctz(ends) + 1;
            piece->hash = text_hash(piece_text(piece));
        }
    }
}

// ---- Choosing which to keep

// Pieces are aligned as their sections are, and cannot move to another output section.
static bool are_equal(const Piece *a, const Piece *b) {
    return a->home->output == b->home->output && a->home->alignment == b->home->alignment &&
           text_equal(piece_text(a), piece_text(b));
}

static _Atomic uint64_t *slot_at(const Merger *merger, size_t index) {
    return &merger->slots[index & (merger->capacity - 1)];
}

static Piece *piece_in(const Merger *merger, uint64_t entry) {
    return &merger->pieces[(uint32_t)entry - 1];
}

// Returns the index of its slot.
static uint32_t enter_piece(const Merger *merger, const Piece *piece) {
    uint64_t entry = (uint64_t)piece->hash << 32 | (piece - merger->pieces + 1);
    for (uint32_t i = piece->hash;; i++) {
        _Atomic uint64_t *slot = slot_at(merger, i);
        uint64_t holder = *slot;
        if (!holder && atomic_compare_exchange_strong(slot, &holder, entry))
            return i;
        if (holder >> 32 != piece->hash || !are_equal(piece_in(merger, holder), piece))
            continue;
        while (entry < holder && !atomic_compare_exchange_weak(slot, &holder, entry))
            continue;
        return i;
    }
}

static void enter_section(void *context, size_t index) {
    const Merger *merger = context;
    const InputSection *section = merger->sections.items[index];
    split_section(section);
    Piece *pieces = section->pieces->items;
    for (uint32_t i = 0; i < section->item_count; i++) {
        if (i + LOOK_AHEAD < section->item_count)
            __builtin_prefetch(slot_at(merger, pieces[i + LOOK_AHEAD].hash));
        pieces[i].slot = enter_piece(merger, &pieces[i]);
    }
}

// A piece that is left out has no home, until follow_kept_pieces gives it that of its equal.
static void shrink_section(void *context, size_t index) {
    const Merger *merger = context;
    InputSection *section = merger->sections.items[index];
    Piece *pieces = section->pieces->items;
    uint64_t size = 0;
    for (uint32_t i = 0; i < section->item_count; i++) {
        if (i + LOOK_AHEAD < section->item_count)
            __builtin_prefetch(slot_at(merger, pieces[i + LOOK_AHEAD].slot));
        const Piece *kept = piece_in(merger, *slot_at(merger, pieces[i].slot));
        if (kept == &pieces[i]) {
            size = align_up(size, section->alignment);
            pieces[i].output_offset = size;
            size += piece_text(kept).length;
        } else {
            pieces[i].home = NULL;
            pieces[i].kept = kept - merger->pieces;
        }
    }
    section->size = size;
    if (size > UINT32_MAX)
        refuse(section->file, "has more than 4 GiB of constants in %s", section->name);
}

static void follow_kept_pieces(void *context, size_t index) {
    const Merger *merger = context;
    const InputSection *section = merger->sections.items[index];
    Piece *pieces = section->pieces->items;
    for (uint32_t i = 0; i < section->item_count; i++) {
        if (pieces[i].home)
            continue;
        const Piece *kept = &merger->pieces[pieces[i].kept];
        pieces[i].home = kept->home;
        pieces[i].output_offset = kept->output_offset;
    }
}

// ---- The pass

// Returns the number of pieces, with those that mark the ends.
static size_t list_sections(const Link *link, InputSections *sections) {
    size_t total = 0;
    for (size_t i = 0; i < link->objects.count; i++) {
        const InputSections *candidates = &link->objects.items[i]->mergeable;
        for (size_t j = 0; j < candidates->count; j++) {
            if (candidates->items[j]->shape == SHAPE_MERGED) {
                VECTOR_PUSH(*sections, candidates->items[j]);
                total += (size_t)candidates->items[j]->item_count + 1;
            }
        }
    }
    return total;
}

void merge_constants(Link *link) {
    if (is_relocatable(link))
        return;
    for_each_object(link, count_pieces);
    Merger merger = {.capacity = 1};
    size_t total = list_sections(link, &merger.sections);
    if (total > INT32_MAX)
        fatal("there are more than 2 billion strings and constants to merge");
    Piece *next = merger.pieces = NEW_ARRAY(Piece, total);
    for (size_t i = 0; i < merger.sections.count; i++) {
        merger.sections.items[i]->pieces->items = next;
        next += merger.sections.items[i]->item_count + 1;
    }
    while (merger.capacity <= total + total / 3)
        merger.capacity *= 2;
    merger.slots = permanent(merger.capacity, sizeof *merger.slots);
    parallel_for(merger.sections.count, enter_section, &merger);
    parallel_for(merger.sections.count, shrink_section, &merger);
    parallel_for(merger.sections.count, follow_kept_pieces, &merger);
    finish_pass(link);
}

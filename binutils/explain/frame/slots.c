// Completes a frame: whatever the instructions use and nothing names gets a slot too, what is left
// between the slots is padding, and each slot learns which instructions use it.
#include "binutils/explain/frame/internal.h"

// One instruction's use of the frame.
typedef struct Touch {
    int64_t offset;
    const Access *access;
    size_t instruction;
} Touch;

typedef VECTOR(Touch) Touches;

// A Range has no sign.
static uint64_t unsigned_offset(int64_t offset) {
    return (uint64_t)offset - (uint64_t)INT64_MIN;
}

static int64_t end_of(const Slot *slot) {
    return slot->offset + (int64_t)slot->size;
}

// The bytes that it is sure to be about.
static int64_t extent_of(const Access *access) {
    return access->use & USE_ADDRESS || access->is_indexed ? 1 : access->size;
}

static Ranges index_slots(const Frame *frame) {
    Ranges index = {0};
    for (size_t i = 0; i < frame->slots.count; i++)
        ranges_add(&index, unsigned_offset(frame->slots.items[i].offset),
                   unsigned_offset(end_of(&frame->slots.items[i])), i);
    ranges_sort(&index);
    return index;
}

static Touches find_touches(const Frame *frame) {
    Touches touches = {0};
    for (size_t i = 0; i < frame->instructions.count; i++) {
        const FrameInstruction *instruction = &frame->instructions.items[i];
        for (size_t n = 0; n < instruction->effect.access_count; n++) {
            const Access *access = &instruction->effect.accesses[n];
            int64_t offset = offset_plus(instruction->pointers[access->base], access->offset);
            // A frame that grows keeps a copy of the stack pointer, to shrink again.
            bool is_copy =
                frame->grows && access->base == STACK_POINTER && access->use == USE_ADDRESS;
            if (offset != UNKNOWN_OFFSET && !is_copy)
                VECTOR_PUSH(touches, (Touch){offset, access, i});
        }
    }
    return touches;
}

static int compare_touches(const void *one, const void *other) {
    const Touch *a = one, *b = other;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static int compare_slots(const void *one, const void *other) {
    const Slot *a = one, *b = other;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return a->size != b->size ? (a->size < b->size ? -1 : 1) : strcmp(a->title, b->title);
}

// ---- The gaps between the named slots

typedef struct Filler {
    Frame *frame;
    const Touch *next, *end; // in order of offset
    int64_t word;
    int64_t arguments_end; // of the last argument for a call, or UNKNOWN_OFFSET
    int64_t overhang;      // the furthest that the touches so far have reached
} Filler;

static void add_slot(Filler *filler, SlotKind kind, int64_t start, int64_t end) {
    if (start < end)
        VECTOR_PUSH(filler->frame->slots,
                    (Slot){kind, start, end - start, .title = slot_kind_names[kind]});
}

static void add_padding(Filler *filler, int64_t start, int64_t end) {
    if (is_in_aligned_zone(start) && !is_in_aligned_zone(end)) {
        add_slot(filler, SLOT_PADDING, start, ALIGNED_ZONE);
        VECTOR_PUSH(filler->frame->slots,
                    (Slot){SLOT_VARYING, ALIGNED_ZONE / 2 - 1, .title = "gap to align the stack"});
    } else {
        add_slot(filler, SLOT_PADDING, start, end);
    }
}

// An argument is written at the stack pointer, or next above another, and never read back. One that
// is wider than a word, such as a long double, may skip a word to be aligned.
static bool is_outgoing(const Filler *filler, const Touch *touch, unsigned uses) {
    bool may_skip = touch->access->size > filler->word;
    return uses == USE_WRITES && touch->access->base == STACK_POINTER &&
           (touch->access->offset == 0 || touch->offset == filler->arguments_end ||
            (may_skip && touch->offset - filler->word == filler->arguments_end) ||
            touch->access->offset == -filler->word);
}

// Takes the touches that overlap the next, and returns where they end. Nothing says how far an
// object reaches from an address that is taken, so it is given all the room that there is.
static int64_t add_unnamed(Filler *filler, int64_t start, int64_t limit) {
    const Touch *first = filler->next;
    int64_t end = start + 1;
    unsigned uses = 0;
    for (; filler->next < filler->end && filler->next->offset < end; filler->next++) {
        const Access *access = filler->next->access;
        bool is_open = start < 0 && is_in_aligned_zone(start) == is_in_aligned_zone(limit) &&
                       (access->use & USE_ADDRESS || access->is_indexed);
        int64_t size = access->use & USE_ADDRESS ? filler->word : access->size;
        end = MIN(limit, is_open ? limit : MAX(end, filler->next->offset + size));
        uses |= access->use;
        filler->overhang = MAX(filler->overhang, filler->next->offset + extent_of(access));
    }
    SlotKind kind = start >= 0                         ? SLOT_INCOMING
                    : is_outgoing(filler, first, uses) ? SLOT_OUTGOING
                                                       : SLOT_UNNAMED;
    if (kind == SLOT_OUTGOING)
        filler->arguments_end = start + (int64_t)align_up(end - start, filler->word);
    add_slot(filler, kind, start, end);
    return end;
}

// `limit` is the start of the next named slot, if there is one. Above the CFA a gap is left as it
// is, since only the caller knows what is there.
static void fill_gap(Filler *filler, int64_t start, int64_t limit, bool has_limit) {
    // A use that begins in a slot below may be wider than that, as when an int is spilt as a word.
    while (filler->next < filler->end &&
           filler->next->offset < MAX(start, MIN(filler->overhang, limit))) {
        const Touch *touch = filler->next++;
        filler->overhang = MAX(filler->overhang, touch->offset + extent_of(touch->access));
    }
    add_slot(filler, SLOT_UNNAMED, start, MIN(filler->overhang, limit));
    start = MAX(start, MIN(filler->overhang, limit));
    while (filler->next < filler->end && filler->next->offset < limit) {
        int64_t offset = filler->next->offset;
        if (offset <= 0)
            add_padding(filler, start, offset);
        start =
            add_unnamed(filler, offset, offset < ALIGNED_ZONE ? MIN(limit, ALIGNED_ZONE) : limit);
    }
    if (has_limit && limit <= 0)
        add_padding(filler, start, limit);
}

static void fill_gaps(const Frames *frames, Frame *frame, Touches *touches) {
    VECTOR_SORT(*touches, compare_touches);
    VECTOR_SORT(frame->slots, compare_slots);
    Filler filler = {frame,
                     touches->items,
                     VECTOR_END(*touches),
                     (int64_t)object_word_size(&frames->build->program->object),
                     UNKNOWN_OFFSET,
                     .overhang = INT64_MIN};
    int64_t reached = touches->count ? MIN(frame->lowest, touches->items[0].offset) : frame->lowest;
    if (frame->slots.count)
        reached = MIN(reached, frame->slots.items[0].offset);
    if (frame->grows)
        VECTOR_PUSH(frame->slots, (Slot){SLOT_VARYING, reached - 1,
                                         .title = "variable-length arrays and alloca"});
    for (size_t i = 0, named = frame->slots.count - frame->grows; i < named; i++) {
        Slot *slot = &frame->slots.items[i];
        int64_t start = slot->offset, end = end_of(slot);
        if (start < reached && i)
            slot->note = slot[-1].note = "It shares its bytes with another, at other times.";
        fill_gap(&filler, reached, start, true);
        reached = MAX(reached, end);
    }
    fill_gap(&filler, reached, INT64_MAX, false);
}

// ---- Uses

static void add_use(Slot *slot, const Touch *touch, bool is_vacant) {
    if (slot->uses.count && VECTOR_LAST(slot->uses).instruction == touch->instruction)
        VECTOR_LAST(slot->uses).how |= touch->access->use;
    else
        VECTOR_PUSH(slot->uses, (Use){touch->instruction, touch->access->use, is_vacant});
}

// Of slots that share bytes, those that are alive have the use. A store begins a life, so the
// next instruction counts too. Returns the offset at which the last of them ends.
static int64_t credit(Frame *frame, const Ranges *index, const Touch *touch, int64_t offset) {
    const FrameInstruction *instruction = &frame->instructions.items[touch->instruction];
    uint64_t moment =
        instruction->address + (touch->access->use == USE_WRITES ? instruction->code.length : 0);
    int64_t end = offset + 1;
    bool is_credited = false;
    enum { ALIVE_NOW, ALIVE_NEXT, ANY };
    for (int pass = ALIVE_NOW; pass <= ANY && !is_credited; pass++) {
        for (const Range *range = NULL;
             (range = ranges_next(index, unsigned_offset(offset), range));) {
            Slot *slot = &frame->slots.items[range->item];
            if (pass != ANY &&
                !ranges_next(&slot->lives, pass == ALIVE_NEXT ? moment : instruction->address,
                             NULL))
                continue;
            add_use(slot, touch, pass == ANY && slot->name);
            end = MAX(end, end_of(slot));
            is_credited = true;
        }
    }
    return end;
}

static void tie_uses(Frame *frame) {
    for (size_t i = 0; i < frame->slots.count; i++)
        ranges_sort(&frame->slots.items[i].lives);
    Ranges index = index_slots(frame);
    Touches touches = find_touches(frame);
    for (const Touch *touch = touches.items; touch < VECTOR_END(touches); touch++) {
        int64_t end = touch->offset + extent_of(touch->access);
        for (int64_t offset = touch->offset; offset < end;)
            offset = credit(frame, &index, touch, offset);
    }
    VECTOR_FREE(touches);
    VECTOR_FREE(index);
}

static int compare_downwards(const void *one, const void *other) {
    return compare_slots(other, one);
}

void complete_slots(const Frames *frames, Frame *frame) {
    Touches touches = find_touches(frame);
    fill_gaps(frames, frame, &touches);
    VECTOR_FREE(touches);
    VECTOR_SORT(frame->slots, compare_downwards);
    tie_uses(frame);
}

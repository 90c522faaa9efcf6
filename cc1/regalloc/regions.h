// What the files that grow regions share. regions.c explains them.
#pragma once

#include "cc1/regalloc/global.h"

// A run of references that one small piece serves, or one that uses the slot directly.
typedef struct Visit {
    Piece *piece; // or NULL
    const Reference *first, *last;
    float load_gain, store_gain; // what it would save to have the value in a register already
    RegisterSet busy_before;     // somewhere between the start of its block and its own end
    RegisterSet busy_after;      // between its own start and the end of the block
} Visit;

// What one block gains if the value is in the register on the way in, on the way out, or both.
typedef struct Gains {
    float in, out, both;
    bool is_through; // nothing else wants the register in between
} Gains;

typedef struct Junction Junction;

// A block in which the value is live.
typedef struct Stay {
    const BlockFacts *block;
    Junction *in, *out;              // NULL where the value is dead
    struct Stay *next_in, *next_out; // of those that have the same
    Visit *visits, *visits_end;      // that no region has taken over yet
    RegisterSet busy;
    float weight;
    Gains gains;
} Stay;

// The edges that leave one block, or that meet at one. No code can go between them, so on all of
// them the value is in the same place.
struct Junction {
    Register web; // that the rest is about
    Stay *entered, *left;
    RegisterSet free;
    float weight;
    bool is_on;       // in the region
    bool is_dirty;    // the slot may be out of date here
    float support;    // what would be lost if it alone were taken out of the region
    Junction *leader; // of its connected part of the region
};

typedef struct Plan {
    Register real;
    bool stores_late; // where the value leaves the register, and not wherever it is written
} Plan;

typedef struct Regions {
    Allocation *allocation;
    RegisterSet *busy;          // by point
    RegisterSet *busy_in_block; // by block
    uint32_t *exits;            // by block: its first instruction that may leave it
    Junction **junction_at;     // by twice a block's number, plus 1 for its end
    int64_t budget;

    Register web; // in hand
    VECTOR(Stay) stays;
    VECTOR(Visit) visits;
    VECTOR(Junction *) junctions, work;
} Regions;

// A region that enters a block takes over its *head*: the visits before anything else wants the
// register. One that leaves a block takes over its *tail*: those after the last such thing.
//
//     visit  visit  call  visit  call  visit
//     '---head---'                     '-tail
static inline Visit *end_of_head(const Stay *stay, Register real) {
    Visit *visit = stay->visits;
    while (visit < stay->visits_end && !(visit->busy_before & REGISTER_BIT(real)))
        visit++;
    return visit;
}

static inline Visit *start_of_tail(const Stay *stay, Register real) {
    Visit *visit = stay->visits_end;
    while (visit > stay->visits && !(visit[-1].busy_after & REGISTER_BIT(real)))
        visit--;
    return visit;
}

static inline bool is_on(const Junction *junction) {
    return junction && junction->is_on;
}

// Whether the value is still wanted after those visits, which may be none.
static inline bool outlives_head(const Regions *regions, const Stay *stay, const Visit *end) {
    return end == stay->visits ||
           is_live_after(&regions->allocation->webs[regions->web].life, *end[-1].last);
}

// stays.c
void begin_regions(Regions *regions, Allocation *allocation);
void mark_busy(Regions *regions, Range range, Register real, bool is_busy);
void list_stays(Regions *regions, Register web); // with its own small pieces' registers set free
void leave_stays(Regions *regions);              // takes back those of the pieces that are left

// region_shape.c: turns on the junctions that pay, and returns the gain.
float shape_region(Regions *regions, Plan plan);

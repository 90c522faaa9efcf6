// Where blocks were allocated and freed. A program has few such places and many blocks, so each
// place is kept once, and a block has only its number.
#pragma once

#include "lib/runtime/checks/address/shadow.h"

typedef uint32_t EventId; // 0 is none

typedef struct Amount {
    size_t blocks, bytes;
} Amount;

typedef struct KeptEvent {
    EventId next_in_bucket;
    uint32_t call_count;
    const CheckSite *site;
    Amount lost, lost_with_others; // for the search for leaks
    uintptr_t calls[];
} KeptEvent;

void start_events(void);

// The present moment, with the calls from that return address outwards.
EventId note_event(const CheckSite *site, const void *caller);

KeptEvent *kept_event(EventId id);

// In order of their making. Give 0 for the first; 0 follows the last.
EventId next_event(EventId id);

Event recall_event(EventId id);

// A conveyor carries work from the thread that makes it to one helper, which does it in order. The
// user owns a ring of CONVEYOR_SLOTS batches. At any moment a batch belongs to just one of the two
// threads, so what is in it needs no lock:
//
//     fill(&batches[conveyor_slot(&conveyor)]);
//     conveyor_send(&conveyor); // soon the helper calls conveyor.work with that slot
//
// Waking a thread takes some microseconds, so a batch should hold a hundred or more of work.
#pragma once

#include "lib/base/common.h"

#include <pthread.h>

enum { CONVEYOR_SLOTS = 16 };

// Fill in the first three fields, and leave the rest zero.
typedef struct Conveyor {
    void (*work)(size_t slot);
    bool (*pastime)(void); // a short task for when no batch waits; false if it found nothing to do
    size_t stack_size;     // of the helper

    size_t sent, done;
    bool has_helper;
    pthread_mutex_t lock;
    pthread_cond_t moved;
} Conveyor;

// If the system will give no thread, the sender does each batch itself.
void conveyor_start(Conveyor *conveyor);

// The batch that the sender may fill.
static inline size_t conveyor_slot(const Conveyor *conveyor) {
    return conveyor->sent % CONVEYOR_SLOTS;
}

// Waits only if the helper is a whole ring behind.
void conveyor_send(Conveyor *conveyor);

// Returns when every batch is done, including the one being filled, which the caller does itself.
// Until the next is sent, the caller may touch whatever the batches do.
void conveyor_catch_up(Conveyor *conveyor);

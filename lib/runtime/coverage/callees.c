// Which functions a call through a pointer reaches most often. There is room for only a few, so
// this is the count of Misra and Gries: a callee that finds no room is forgotten, together with one
// call of each that has a place. A callee that gets more than a fifth of the calls is sure to stay.
//
// Threads may spoil one another's counts here. The compiler only takes them as a hint.
#include "lib/runtime/coverage/coverage.h"

typedef struct Callee {
    int64_t function, count; // the place is free unless the count is above zero
} Callee;

typedef struct Call {
    int64_t total, kept;
    Callee callees[GCOV_KEPT_CALLEES];
} Call;

// Looking for a function takes time, which is spent only on calls that may matter.
enum { RAREST_CALL = 1000000 };

// The function's own place, or else the one with the least count.
static Callee *place_for(Call *call, int64_t function) {
    Callee *least = call->callees;
    for (Callee *at = call->callees; at < call->callees + GCOV_KEPT_CALLEES; at++) {
        if (at->function == function)
            return at;
        least = at->count < least->count ? at : least;
    }
    return least;
}

void __mini_count_callee(int64_t *counters, uintptr_t callee) {
    Call *call = (Call *)counters;
    Callee *place = place_for(call, (int64_t)callee);
    call->total++;
    if (place->function == (int64_t)callee)
        place->count++;
    else if (place->count <= 0)
        *place = (Callee){(int64_t)callee, 1};
    else
        for (int i = 0; i < GCOV_KEPT_CALLEES; i++)
            call->callees[i].count--;
}

void __mini_add_callee(int64_t *counters, int64_t callee, int64_t count) {
    Callee *place = place_for((Call *)counters, callee);
    if (place->function == callee)
        place->count = (int64_t)((uint64_t)place->count + count);
    else if (place->count < count)
        *place = (Callee){callee, count};
}

// 0 for an address that is not that of a counted function.
static int64_t function_at(uintptr_t address, const Run *run) {
    for (const CountedUnit *unit = run->units; unit; unit = unit->next) {
        for (uint32_t i = 0; i < unit->function_count && counts_callees(unit); i++) {
            const CountedFunction *function = function_of(unit, i);
            if (function && function->address == address)
                return GCOV_CALLEE(function);
        }
    }
    return 0;
}

void __mini_name_callees(int64_t *counters, const Run *run) {
    Call *call = (Call *)counters;
    call->kept = GCOV_KEPT_CALLEES;
    for (Callee *at = call->callees; at < call->callees + GCOV_KEPT_CALLEES; at++) {
        at->function =
            at->count > run->largest_count / RAREST_CALL ? function_at(at->function, run) : 0;
        at->count = at->function ? at->count : 0;
    }
}

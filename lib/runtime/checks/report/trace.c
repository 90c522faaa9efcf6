// The list of calls in a report. It leaves out what would only confuse: the runtime's own
// functions, the insides of the C library, whatever comes before main, and the repeats of a
// recursion.
#include "lib/runtime/checks/report/reporter.h"

#include <string.h>

enum { LONGEST_CYCLE = 12, FEWEST_REPEATS = 4, MOST_SHOWN_FIRST = 24, SHOWN_LAST = 6 };

const Place *first_users_place(const Event *event, size_t *index) {
    for (*index = 0; *index < event->call_count; ++*index)
        for (const Place *place = place_of(event->calls[*index]); place; place = place->caller)
            if (is_users(place))
                return place;
    return NULL;
}

static bool is_main(const Place *place) {
    return place->function && !strcmp(place->function, "main");
}

static bool is_in_c_library(const Place *place) {
    return place->library && !strncmp(place->library, "libc.so", strlen("libc.so"));
}

// Of several calls within a library, only the outermost means anything to the user.
static bool is_hidden(const Event *event, size_t index) {
    const Place *place = place_of(event->calls[index]);
    if (place->file)
        return false;
    if (index + 1 == event->call_count)
        return !place->function || place->is_in_runtime || is_in_c_library(place);
    const Place *caller = place_of(event->calls[index + 1]);
    if (place->is_in_runtime)
        return caller->is_in_runtime || !place->function || *place->function == '_' ||
               is_in_c_library(caller);
    if (is_in_c_library(place))
        return is_in_c_library(caller) || caller->is_in_runtime ||
               (place->function && !strcmp(place->function, "__assert_fail"));
    return !place->function && !caller->file && place->library == caller->library;
}

typedef struct Tracer {
    const Event *event;
    size_t shown;
    bool is_done;
} Tracer;

static void print_place(Tracer *tracer, const Place *place) {
    const CheckSite *site = tracer->shown ? NULL : tracer->event->site;
    put(tracer->shown++ ? "    called from " : "    in ");
    // The C library's headers rename scanf and its kin, to __isoc99_scanf and the like.
    if (place->function && !strncmp(place->function, "__isoc", strlen("__isoc")))
        put(strrchr(place->function, '_') + 1);
    else if (place->function)
        put(place->function);
    else
        put(is_in_c_library(place) ? "the C library" : "a function with no name");
    // The line table has only the first line of a statement.
    bool is_at_site = site && place->file && !strcmp(place->file, site_string(site, site->file));
    if (place->file)
        put_format(" at %s:%u", place->file, is_at_site ? site->line : place->line);
    else if (place->library && !is_in_c_library(place) && !place->is_in_runtime)
        put_format(" of %s", place->library);
    put("\n");
    tracer->is_done = is_main(place) && !place->caller;
}

static void print_call(Tracer *tracer, size_t index) {
    if (is_hidden(tracer->event, index))
        return;
    for (const Place *place = place_of(tracer->event->calls[index]); place; place = place->caller)
        print_place(tracer, place);
}

// How many times in a row the `period` calls from `start` appear.
static size_t count_repeats(const Event *event, size_t start, size_t period) {
    size_t end = start + period;
    while (end < event->call_count && event->calls[end] == event->calls[end - period])
        end++;
    return (end - start) / period;
}

// Prints one call, or one turn of a recursion. Says how many calls that stands for.
static size_t print_next(Tracer *tracer, size_t start) {
    for (size_t period = 1; period <= LONGEST_CYCLE; period++) {
        size_t repeats = count_repeats(tracer->event, start, period), before = tracer->shown;
        if (repeats < FEWEST_REPEATS)
            continue;
        for (size_t i = 0; i < period; i++)
            print_call(tracer, start + i);
        if (tracer->shown - before == 1)
            put_format("    ... and the same call %zu more times\n", repeats - 1);
        else if (tracer->shown > before)
            put_format("    ... and the same %zu calls %zu more times\n", tracer->shown - before,
                       repeats - 1);
        tracer->is_done = false;
        return repeats * period;
    }
    print_call(tracer, start);
    return 1;
}

void print_calls(const Event *event) {
    Tracer tracer = {.event = event};
    for (size_t at = 0; at < event->call_count && !tracer.is_done;) {
        size_t left = event->call_count - at;
        if (tracer.shown >= MOST_SHOWN_FIRST && left > SHOWN_LAST + 1) {
            put_format("    ... and %zu more calls\n", left - SHOWN_LAST);
            at += left - SHOWN_LAST;
        }
        at += print_next(&tracer, at);
    }
}

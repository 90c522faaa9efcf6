// How a check tells the user of a mistake.
#pragma once

#include "lib/runtime/checks/checks.h"

enum { LONGEST_SENTENCE = 512, MOST_NOTES = 3 };

// A moment in the program's past, such as the making of an object. Either part may be missing.
typedef struct Event {
    const CheckSite *site;
    const uintptr_t *calls; // return addresses, innermost first
    size_t call_count;
} Event;

typedef struct Note {
    const char *sentence; // NULL if there is no note
    Event event;
} Note;

typedef struct Report {
    Check check;
    const char *kind;      // gcc's word for the mistake, such as "heap-use-after-free"
    const CheckSite *site; // NULL if the mistake was made in unchecked code
    const Event *past;     // for a leak: the moment to show, in place of the present calls
    char sentence[LONGEST_SENTENCE];
    Note notes[MOST_NOTES];
} Report;

// What ASAN_OPTIONS and its kin can change.
typedef struct CheckOptions {
    bool detects_leaks;
    bool detects_use_after_return;
    bool allocator_may_return_null;
    size_t quarantine_size; // in bytes
    size_t calls_per_allocation;
} CheckOptions;

extern CheckOptions check_options;

// Each part calls this as it starts. It may be called from within malloc, before the C library has
// run its constructors, so it must not allocate. Only the first call does anything.
void start_reporting(void);

// Fills in the report's sentence.
__attribute__((format(printf, 2, 3))) void say(Report *report, const char *format, ...);

// Prints the report. It returns only if the site recovers, or if the report is of the past.
void report_mistake(const Report *report);

// Ends the program with the status that belongs to this check.
_Noreturn void stop_program(Check check);

// For when the runtime itself cannot go on.
__attribute__((format(printf, 1, 2))) _Noreturn void give_up(const char *format, ...);

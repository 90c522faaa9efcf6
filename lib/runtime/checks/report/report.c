// Putting a report together, and what happens after it.
//
//     squares.c:4:9: runtime error: index 5, but 'squares' has 5 elements
//         4 |         squares[i] = i * i;                   source.c
//           |         ^~~~~~~~~~
//         where squares = {0, 1, 4, 9, 16}                  variables.c
//               i = 5
//         in fill at squares.c:4                            trace.c
//         called from main at squares.c:9
//     SUMMARY: UndefinedBehaviorSanitizer: undefined-behavior squares.c:4:9 in fill
//
// The first line needs only the site. Each later part is an *attempt*, which is simply left
// unfinished if the program has ruined what it needs.
#include "lib/runtime/checks/report/debug.h"

#include <errno.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

_Static_assert(sizeof(CheckSite) == CHECK_SITE_SIZE, "the compiler writes so many bytes");

MemoryQuestions memory_questions;

// ---- One report at a time

static _Atomic long reporting_thread;
static sigset_t program_mask;
static sigjmp_buf *escape;

static bool is_reporting(void) {
    return reporting_thread == syscall(SYS_gettid);
}

// After fork, the thread that was reporting may not exist any more.
static void wait_for_turn(void) {
    long self = syscall(SYS_gettid), holder = 0;
    while (!atomic_compare_exchange_strong(&reporting_thread, &holder, self) && holder != self) {
        if (!syscall(SYS_tgkill, syscall(SYS_getpid), holder, 0)) {
            holder = 0;
            sched_yield();
        }
    }
}

void begin_report(Check check) {
    sigset_t all_but_faults, mask;
    sigfillset(&all_but_faults);
    sigdelset(&all_but_faults, SIGSEGV);
    sigdelset(&all_but_faults, SIGBUS);
    sigprocmask(SIG_SETMASK, &all_but_faults, &mask);
    wait_for_turn();
    program_mask = mask;
    escape = NULL;
    begin_output(sanitizer_of(check));
}

void end_report(void) {
    sigset_t mask = program_mask;
    end_output();
    reporting_thread = 0;
    sigprocmask(SIG_SETMASK, &mask, NULL);
}

bool attempt(void (*work)(void *context), void *context) {
    sigjmp_buf here, *outer = escape;
    if (sigsetjmp(here, true)) {
        escape = outer;
        return false;
    }
    escape = &here;
    work(context);
    escape = outer;
    return true;
}

void abandon_attempt(void) {
    if (is_reporting() && escape)
        siglongjmp(*escape, 1);
}

// ---- The present calls

static VECTOR(uintptr_t) present_calls;

static bool add_call(const Frame *frame, uintptr_t frame_address, void *unused) {
    enum { MOST_CALLS = 1 << 22 };
    (void)frame_address, (void)unused;
    VECTOR_PUSH(present_calls, current_address(frame) + 1);
    return present_calls.count < MOST_CALLS;
}

static void add_calls(void *start) {
    walk_stack(*(const Frame *)start, add_call, NULL);
}

Event gather_calls(const Frame *start) {
    present_calls.count = 0;
    attempt(add_calls, (void *)start);
    return (Event){.calls = present_calls.items, .call_count = present_calls.count};
}

// ---- The parts

// The mistake itself, or one of its notes.
typedef struct Passage {
    Event event;
    const Frame *start; // where the event's calls begin, if they are still on the stack
    const Place *place; // the innermost that is the user's, or NULL
    size_t depth;       // of the call that it is in
    Excerpt excerpt;
} Passage;

static const Place *last_reported;

// A site's own code comes right after the runtime's, but may have no lines.
static void locate(void *context) {
    Passage *passage = context;
    const Event *event = &passage->event;
    passage->place = first_users_place(event, &passage->depth);
    if (event->site && passage->place) {
        const char *file = site_string(event->site, event->site->file);
        const char *slash = strrchr(file, '/');
        if (!strstr(passage->place->file, slash ? slash : file))
            passage->start = NULL;
    }
    passage->excerpt = find_excerpt(event->site, passage->place);
}

static bool show_values_at_depth(const Frame *frame, uintptr_t frame_address, void *context) {
    Passage *passage = context;
    if (passage->depth--)
        return true;
    print_variables(&passage->excerpt, frame, frame_address);
    return false;
}

static void show_values(void *context) {
    Passage passage = *(Passage *)context;
    if (passage.start && passage.place == place_of(passage.event.calls[passage.depth]))
        walk_stack(*passage.start, show_values_at_depth, &passage);
}

static void show_calls(void *event) {
    print_calls(event);
}

// False if nothing is known.
static bool put_position(const Passage *passage) {
    const CheckSite *site = passage->event.site;
    if (site)
        put_format("%s:%u:%u", site_string(site, site->file), site->line, site->column);
    else if (passage->place)
        put_format("%s:%u:%zu", passage->place->file, passage->place->line,
                   passage->excerpt.start + 1);
    return site || passage->place;
}

static void print_passage(Passage *passage, const Sanitizer *sanitizer, Style style,
                          const char *sentence) {
    attempt(locate, passage);
    put_style(STYLE_BOLD);
    if (!put_position(passage))
        put(program_invocation_short_name);
    put(": ");
    put_style(style);
    put(style == STYLE_ERROR ? "runtime error: " : "note: ");
    put_style(STYLE_PLAIN);
    put(sentence);
    put("\n");
    print_excerpt(&passage->excerpt);
    if (passage->place && !attempt(show_values, passage))
        put("\n");
    if (sanitizer->prints_calls && !attempt(show_calls, &passage->event))
        put("\n");
}

// In gcc's words, which scripts search for.
void print_summary(const Report *report, Event calls) {
    const Sanitizer *sanitizer = sanitizer_of(report->check);
    Passage passage = {.event = calls};
    if (!sanitizer->prints_summary || !report->kind)
        return;
    attempt(locate, &passage);
    put_format("SUMMARY: %s: %s", sanitizer->name, report->kind);
    put(calls.site || passage.place ? " " : "");
    put_position(&passage);
    if (passage.place && passage.place->function)
        put_format(" in %s", passage.place->function);
    put("\n");
}

void print_report(const Report *report, Event calls, const Frame *start) {
    const Sanitizer *sanitizer = sanitizer_of(report->check);
    Passage mistake = {.event = calls, .start = start};
    print_passage(&mistake, sanitizer, STYLE_ERROR, report->sentence);
    last_reported = mistake.place;
    for (const Note *note = report->notes; note < report->notes + MOST_NOTES; note++)
        if (note->sentence)
            print_passage(&(Passage){.event = note->event}, sanitizer, STYLE_NOTE, note->sentence);
    print_summary(report, calls);
}

bool was_just_reported(Event calls) {
    Passage passage = {.event = calls};
    attempt(locate, &passage);
    return passage.place && last_reported && passage.place->line == last_reported->line &&
           passage.place->function == last_reported->function;
}

// ---- What the other parts call

// Where the site is in the table of those reported, or else a free entry; NULL if it is crowded.
static const CheckSite *_Atomic *entry_for(const CheckSite *site) {
    enum { MOST_PROBES = 32 };
    static const CheckSite *_Atomic reported[1 << 13];
    for (size_t i = 0; i < MOST_PROBES; i++) {
        size_t index = ((uintptr_t)site / CHECK_SITE_ALIGNMENT + i) % COUNT_OF(reported);
        if (!reported[index] || reported[index] == site)
            return &reported[index];
    }
    return NULL;
}

bool was_reported(const CheckSite *site) {
    const CheckSite *_Atomic *entry = site ? entry_for(site) : NULL;
    return entry && *entry == site;
}

void say(Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->sentence, sizeof report->sentence, format, arguments);
    va_end(arguments);
}

// False if it is suppressed. A site whose calls do not matter to that is not asked about again.
static bool print_unless_suppressed(const Report *report, bool goes_on) {
    const CheckSite *site = report->site;
    Frame here = {0};
    __mini_save_registers(here.registers);
    Event calls = report->past ? *report->past : gather_calls(&here);
    calls.site = calls.site ? calls.site : site;
    bool is_shown = !is_suppressed(report->check, calls);
    if (is_shown)
        print_report(report, calls, report->past ? NULL : &here);
    bool is_settled =
        is_shown ? goes_on
                 : site && (report->check > CHECK_MEMORY || !*site_string(site, site->type));
    if (!report->past && is_settled && entry_for(site))
        *entry_for(site) = site;
    return is_shown;
}

bool report_mistake(const Report *report) {
    const CheckSite *site = report->site;
    bool goes_on = report->past || (site && site->recovers && !sanitizer_of(report->check)->halts);
    int saved_errno = errno;
    begin_report(report->check);
    bool is_shown =
        (report->past || !was_reported(site)) && print_unless_suppressed(report, goes_on);
    if (is_shown && !goes_on) {
        end_output();
        stop_program(report->check);
    }
    end_report();
    errno = saved_errno;
    return is_shown;
}

void stop_program(Check check) {
    const Sanitizer *sanitizer = sanitizer_of(check);
    if (sanitizer->aborts)
        die_of_signal(SIGABRT);
    _exit(sanitizer->exit_status);
}

void give_up(const char *format, ...) {
    static char sentence[LONGEST_SENTENCE];
    begin_report(CHECK_ADDRESS);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    put_format("%s: error: %s\n", program_invocation_short_name, sentence);
    end_output();
    _exit(1);
}

// A compiler that sees one file must assume the worst of the others: that they call each of its
// global functions with any arguments, and write to each of its global variables. The linker knows
// better, but by then there is only machine code. So with -flto each object keeps its IR too, and
// the compiler is called again once the linker has chosen the definitions.
//
//     area.c:  int scale = 2;                      main.c:  int area(int);
//              int area(int x) { return scale * x; }        int main(void) { return area(21); }
//
// The linker's survey says that only `main` is seen from outside. So `scale` and `area` become
// static, and from there the usual optimiser does the rest: `scale` is never written, `area` has
// one caller, and all that is left is `return 42`.
//
// Inlining needs the whole program, and is done here. What remains for each function, which is most
// of the work, needs only its own unit, and is shared among child processes. Each starts
// from the same memory, and takes a run of units that is chosen by their sizes alone, so the bytes
// do not depend on how many run at once.
#include "cc1/lto/link.h"

#include "cc1/ir/report.h"
#include "cc1/lto/program.h"
#include "cc1/opt/analysis/mentions.h"
#include "cc1/opt/analysis/summary.h"
#include "cc1/opt/calls/propagate_arguments.h"
#include "cc1/opt/pipeline.h"
#include "lib/base/output.h"
#include "lib/base/process.h"
#include "lib/diag/program.h"
#include "lib/diag/warning.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

Program program;

// The name of a unit's files, without their suffixes.
static const char *stem_of(const LinkedUnit *unit) {
    return beside_output(format_string(".%lu", unit->number));
}

// ---- The children

// The price of a fork grows with the program, so their number must not.
enum { MOST_CHILDREN = 48, LEAST_WORK = 3000 };

typedef struct Child {
    size_t first, end; // of its units
    pid_t process;     // 0 once it has ended
    int capture;
    File messages;
    int status;
} Child;

static size_t work_in(const LinkedUnit *unit) {
    size_t work = 1;
    for (size_t i = 0; i < unit->owned.count; i++) {
        const IrFunction *function = body_of(unit->owned.items[i]);
        work += function && function->summary ? function->summary->size : 0;
    }
    return work;
}

// Returns how many children there are.
static size_t share_work(Child *children) {
    size_t total = 0, count = 0;
    for (size_t i = 0; i < program.units.count; i++)
        total += work_in(program.units.items[i]);
    size_t share = MAX(total / MOST_CHILDREN + 1, LEAST_WORK);
    for (size_t next = 0; next < program.units.count; children[count++].end = next) {
        children[count].first = next;
        for (size_t work = 0; work < share && next < program.units.count;)
            work += work_in(program.units.items[next++]);
    }
    return count;
}

static void do_share(const Child *child) {
    for (size_t i = child->first; i < child->end && !diag_error_count; i++)
        emit_unit(program.units.items[i], format_string("%s.s", stem_of(program.units.items[i])));
}

static void start_child(Child *child) {
    child->capture = capture_open();
    child->process = fork();
    if (child->process < 0)
        fatal("cannot start a process: %s", strerror(errno));
    if (child->process)
        return;
    process_release_signals();
    dup2(child->capture, STDERR_FILENO);
    do_share(child);
    program_exit();
}

static _Noreturn void abandon(const Child *children, size_t count, int signal_number) {
    for (size_t i = 0; i < count; i++)
        if (children[i].process)
            kill(children[i].process, signal_number);
    while (wait(NULL) > 0)
        continue;
    process_die_by(signal_number);
}

static void wait_for_one(Child *children, size_t count) {
    Event event = process_wait();
    if (!event.child)
        abandon(children, count, event.status);
    for (Child *child = children; child < children + count; child++) {
        if (child->process == event.child) {
            *child = (Child){.messages = capture_close(child->capture), .status = event.status};
            return;
        }
    }
}

// Their messages are passed on in the order of the units.
static void run_children(Child *children, size_t count) {
    size_t started = 0, running = 0;
    diag_uses_colour(); // that is decided now, while standard error is still the user's
    standard_output_flush();
    process_hold_signals();
    while (started < count || running) {
        if (started < count && running < options.link_jobs) {
            start_child(&children[started++]);
            running++;
        } else {
            wait_for_one(children, started);
            running--;
        }
    }
    for (size_t i = 0; i < count; i++) {
        fwrite(children[i].messages.bytes, 1, children[i].messages.size, stderr);
        if (WIFSIGNALED(children[i].status))
            process_die_by(WTERMSIG(children[i].status));
        diag_error_count += children[i].status != 0;
    }
    process_release_signals();
}

// ---- The whole

static void emit_units(void) {
    Child children[MOST_CHILDREN] = {0};
    size_t count = share_work(children);
    if (count > 1)
        run_children(children, count);
    else
        do_share(children);
}

static void list_units(void) {
    Output *output = output_open(options.output, OUTPUT_PLAIN);
    for (size_t i = 0; i < program.units.count; i++)
        put_format(&output->buffer, "%lu %s\n", program.units.items[i]->number,
                   stem_of(program.units.items[i]));
    output_close(output);
}

void compile_survey(Text survey) {
    if (string_equal(options.output, "-"))
        fatal("-flto-link writes several files, so it needs -o");
    warning_take_option("-w"); // each has been given once, with the ordinary code
    types_initialize();
    ir_origins = program.origins = origins_create_list();
    read_survey(survey);
    options.code_model = program.product == PRODUCT_SHARED ? CODE_PIC : CODE_PIE;
    merge_units();

    work_on_each(answer_all_queries); // as in the ordinary code, whatever is learnt later
    work_on_each(follow_profile);
    propagate_arguments();
    inline_everywhere();
    count_mentions(NULL);
    find_shared_symbols();
    if (!diag_error_count)
        emit_units();
    if (!diag_error_count)
        list_units();
}

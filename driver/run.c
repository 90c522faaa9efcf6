// Jobs run side by side, yet their messages appear as if they had run one after another. A job
// that starts when all earlier ones are done writes straight to standard error. Any other writes
// to a file in memory, which is printed when its turn comes.
//
// A failed job does not stop the others, so one build shows the mistakes in every file.
#include "driver/run.h"

#include "driver/processors.h"
#include "lib/base/file.h"
#include "lib/base/hand_over.h"
#include "lib/base/process.h"
#include "lib/base/temporary.h"
#include "lib/diag/diag.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    EXIT_CRASHED = 4,                 // as from gcc, when a stage crashed
    EXIT_LOST_READER = 128 + SIGPIPE, // from a stage that found its pipe closed
};

static const char *const activities[STAGE_COUNT] = {"preprocessing", "compiling", "assembling",
                                                    "linking"};

typedef struct Task {
    Job *job;
    size_t step; // the command that is running, or that failed
    pid_t child;
    int messages; // a descriptor
    File held_messages;
    bool is_done;
    int status;      // as from waitpid
    int start_error; // an errno
} Task;

typedef struct Runner {
    const Request *request;
    Task *tasks;
    size_t count, started, reported;
    size_t width; // how many may run at once
    VECTOR(Task *) running;
} Runner;

static bool has_failed(const Task *task) {
    return task->status || task->start_error;
}

static void finish(Task *task) {
    task->is_done = true;
    for (size_t i = 0; i < task->job->by_products.count; i++)
        unlink(task->job->by_products.items[i]);
    if (task->messages != STDERR_FILENO)
        task->held_messages = capture_close(task->messages);
}

// Starts the task's next command, or finishes the task.
static void advance(Runner *runner, Task *task) {
    if (has_failed(task) || task->step == task->job->command_count) {
        finish(task);
        return;
    }
    Command *command = &task->job->commands[task->step];
    if (request_has(runner->request, SWITCH_VERBOSE))
        command_show(command);
    if (runner->width == 1 && is_own_tool(command->words.items[0]))
        hand_over_begin();
    else
        hand_over_end();
    task->child = process_start(&command->words, STDOUT_FILENO, task->messages);
    if (task->child < 0 && errno == E2BIG) {
        command_use_response_file(command, temporary_path(".arguments"));
        task->child = process_start(&command->words, STDOUT_FILENO, task->messages);
    }
    if (task->child > 0) {
        VECTOR_PUSH(runner->running, task);
    } else {
        task->start_error = errno;
        finish(task);
    }
}

static void start_next_task(Runner *runner) {
    Task *task = &runner->tasks[runner->started];
    bool must_wait_its_turn = runner->reported < runner->started && task->job->command_count;
    runner->started++;
    task->messages = must_wait_its_turn ? capture_open() : STDERR_FILENO;
    advance(runner, task);
}

// The children are waited for, so that none writes a file after the temporary ones are removed.
static _Noreturn void abandon(const Runner *runner, int signal_number) {
    for (size_t i = 0; i < runner->running.count; i++)
        kill(runner->running.items[i]->child, signal_number);
    for (size_t i = 0; i < runner->running.count; i++)
        waitpid(runner->running.items[i]->child, NULL, 0);
    temporaries_remove();
    return_tokens();
    process_die_by(signal_number);
}

// `cc -E big.c | head` is not a failure to explain.
static bool lost_its_reader(int status) {
    return WIFSIGNALED(status) ? WTERMSIG(status) == SIGPIPE
                               : WEXITSTATUS(status) == EXIT_LOST_READER;
}

static void take_event(Runner *runner, Event event) {
    if (!event.child)
        abandon(runner, event.status);
    for (size_t i = 0; i < runner->running.count; i++) {
        Task *task = runner->running.items[i];
        if (task->child != event.child)
            continue;
        runner->running.items[i] = VECTOR_POP(runner->running);
        if (lost_its_reader(event.status))
            abandon(runner, SIGPIPE);
        task->status = event.status;
        task->step += !event.status;
        advance(runner, task);
        return;
    }
}

static const char *failed_program(const Task *task) {
    return task->job->commands[task->step].words.items[0];
}

static void report_task(const Task *task) {
    if (task->held_messages.size)
        fwrite(task->held_messages.bytes, 1, task->held_messages.size, stderr);
    if (task->start_error)
        report_error("cannot run %s: %s", failed_program(task), strerror(task->start_error));
    else if (WIFSIGNALED(task->status))
        report_error("%s was ended by signal %d (%s)", path_base_name(failed_program(task)),
                     WTERMSIG(task->status), strsignal(WTERMSIG(task->status)));
}

static void report_stage(const Task *task) {
    Stage stage = task->job->commands[task->step].stage;
    const char *source = task->job->source ? task->job->source : task->job->product;
    report_note("stage %d of %d failed: %s %s (%s)", stage + 1, STAGE_COUNT, activities[stage],
                string_equal(source, "-") ? "standard input" : source,
                path_base_name(failed_program(task)));
}

static int conclude(const Runner *runner) {
    int status = EXIT_SUCCESS;
    for (const Task *task = runner->tasks; task < runner->tasks + runner->count; task++) {
        if (!has_failed(task))
            continue;
        if (!request_has(runner->request, SWITCH_JSON))
            report_stage(task);
        status = MAX(status, WIFSIGNALED(task->status) ? EXIT_CRASHED : EXIT_FAILURE);
    }
    return status;
}

static int run_jobs(const Request *request, Job *jobs, size_t count, size_t width) {
    Runner runner = {request, allocate_zeroed(count + 1, sizeof(Task)), .count = count,
                     .width = width};
    for (size_t i = 0; i < count; i++)
        runner.tasks[i].job = &jobs[i];
    while (runner.reported < count) {
        if (runner.tasks[runner.reported].is_done)
            report_task(&runner.tasks[runner.reported++]);
        else if (runner.started < count && runner.running.count < width)
            start_next_task(&runner);
        else
            take_event(&runner, process_wait());
    }
    hand_over_end();
    return conclude(&runner);
}

static void show_job(const Job *job) {
    for (size_t i = 0; i < job->command_count; i++)
        command_show(&job->commands[i]);
}

// The first link has written a survey, unless it found no IR and so finished the work itself.
static int run_rest_of_lto(const Request *request, LtoPlan *lto) {
    if (!lto->survey || access(lto->survey, F_OK) != 0)
        return EXIT_SUCCESS;
    size_t width = begin_lto_compilation(request, lto);
    int status = run_jobs(request, &lto->compile, 1, 1);
    if (!status) {
        Jobs jobs = plan_lto_assembly(request, lto);
        status = run_jobs(request, jobs.items, jobs.count,
                          request_has(request, SWITCH_VERBOSE) ? 1 : width);
    }
    return_tokens();
    return status ? status : run_jobs(request, &lto->relink, 1, 1);
}

int run_plan(const Request *request, Plan *plan) {
    if (request_has(request, SWITCH_DRY_RUN)) {
        for (size_t i = 0; i < plan->jobs.count; i++)
            show_job(&plan->jobs.items[i]);
        show_job(&plan->link);
        if (plan->lto.survey)
            begin_lto_compilation(request, &plan->lto);
        show_job(&plan->lto.compile);
        show_job(&plan->lto.relink);
        return EXIT_SUCCESS;
    }
    int status = run_jobs(request, plan->jobs.items, plan->jobs.count, plan->width);
    if (!status && plan->lto.survey)
        unlink(plan->lto.survey); // one that -save-temps has left
    status = status ? status : run_jobs(request, &plan->link, 1, 1);
    return status ? status : run_rest_of_lto(request, &plan->lto);
}

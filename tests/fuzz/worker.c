// Runs a tool's real main many times in one process, since a fork costs ten times as much as a run
// under AddressSanitizer.
//
// A tool is written to run once: it exits at its first fatal error, leaves its variables as they
// are, and frees and closes nothing. So the linker's --wrap sends exit and atexit here, state.ld
// gathers the variables where they can be put back, and the worker ends when it has grown large.
//
// An input can name any file, as in `#include "/dev/tty"`. So the worker's root is a scratch folder
// with no devices in it, and its memory, processor time and file sizes are capped.
#include "worker.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <sanitizer/allocator_interface.h>
#include <sanitizer/common_interface_defs.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_SECONDS = 5,
    SLOW_TICKS = CLOCKS_PER_SEC / 10,
    MOST_MEMORY_FOR_A_RUN = 256 << 20,
    MOST_MEMORY_LEFT_OVER = 128 << 20,
    LARGEST_FILE = 16 << 20,
    MOST_DESCRIPTORS = 256,
    MOST_WORDS = 64,
    LONGEST_COMMAND = 256,
    MOST_EXIT_HANDLERS = 8,
};

typedef void ExitHandler(void);
int __real_main(int argc, char **argv);
_Noreturn void __real_exit(int status);
_Noreturn void __wrap_exit(int status);
int __real_atexit(ExitHandler *handler);
int __wrap_atexit(ExitHandler *handler);
int __wrap_sched_getaffinity(void);
extern uint64_t tool_state_start[], tool_state_end[];

static struct {
    bool is_under_way;
    jmp_buf end;
    int exit_status;
    ExitHandler *handlers[MOST_EXIT_HANDLERS];
    size_t handler_count;
} run;

// ---- What the tool calls in place of the C library ----

int __wrap_atexit(ExitHandler *handler) {
    if (!run.is_under_way)
        return __real_atexit(handler);
    if (run.handler_count == MOST_EXIT_HANDLERS)
        abort();
    run.handlers[run.handler_count++] = handler;
    return 0;
}

void __wrap_exit(int status) {
    if (!run.is_under_way)
        __real_exit(status);
    while (run.handler_count)
        run.handlers[--run.handler_count]();
    run.exit_status = status;
    longjmp(run.end, 1);
}

// A tool that cannot count the processors starts no threads, which would outlive the run.
int __wrap_sched_getaffinity(void) {
    errno = ENOSYS;
    return -1;
}

// ---- One run ----

// Not memcpy, which AddressSanitizer would stop at the gaps that it keeps between variables.
static void copy_state(volatile uint64_t *to, const uint64_t *from) {
    for (ptrdiff_t i = 0; i < tool_state_end - tool_state_start; i++)
        to[i] = from[i];
}

static int run_tool(char *program, const char *command) {
    char line[LONGEST_COMMAND], *rest = line, *words[MOST_WORDS + 1] = {program};
    snprintf(line, sizeof line, "%s", command);
    int count = 1;
    while (count < MOST_WORDS && (words[count] = strsep(&rest, " ")))
        count++;
    optind = 0; // getopt starts afresh
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = MOST_SECONDS}, NULL);
    run.is_under_way = true;
    if (!setjmp(run.end))
        __wrap_exit(__real_main(count, words));
    run.is_under_way = false;
    return run.exit_status;
}

// ---- The process ----

static void cap(int resource, rlim_t amount) {
    if (setrlimit(resource, &(struct rlimit){amount, amount}) != 0)
        err(EXIT_FAILURE, "setrlimit");
}

static size_t mapped_size(int statm) {
    char pages[32] = "";
    if (pread(statm, pages, sizeof pages - 1, 0) < 0)
        err(EXIT_FAILURE, "/proc/self/statm");
    return strtoull(pages, NULL, 10) * sysconf(_SC_PAGESIZE);
}

// The heap lies in what AddressSanitizer maps at the start, so it is counted apart.
static size_t memory_in_use(int statm) {
    return mapped_size(statm) + __sanitizer_get_heap_size();
}

static bool is_open(int descriptor) {
    return fcntl(descriptor, F_GETFD) >= 0;
}

static void confine(const Worker *worker, int statm) {
    int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    dup2(worker->messages, STDERR_FILENO);
    close(nothing);
    cap(RLIMIT_AS, mapped_size(statm) + MOST_MEMORY_LEFT_OVER + MOST_MEMORY_FOR_A_RUN);
    cap(RLIMIT_FSIZE, LARGEST_FILE);
    cap(RLIMIT_CORE, 0);
    signal(SIGXFSZ, SIG_IGN);
    if (chroot(worker->root) != 0 || chdir("/") != 0)
        abort();
}

void worker_serve(const Worker *worker, int socket) {
    __sanitizer_set_death_callback(NULL); // libFuzzer's, which speaks for the parent
    int statm = open("/proc/self/statm", O_RDONLY);
    confine(worker, statm);
    size_t counter_count = __stop___sancov_cntrs - __start___sancov_cntrs;
    uint64_t *first_state = calloc(tool_state_end - tool_state_start, sizeof *first_state);
    copy_state(first_state, tool_state_start);
    size_t most_memory = memory_in_use(statm) + MOST_MEMORY_LEFT_OVER;

    Outcome outcome = {0};
    size_t command;
    while (!outcome.is_last && read(socket, &command, sizeof command) == sizeof command) {
        memset(__start___sancov_cntrs, 0, counter_count);
        clock_t start = clock();
        outcome.exit_status = run_tool(worker->program, worker->commands[command]);
        outcome.was_slow = clock() - start > SLOW_TICKS;
        memcpy(worker->counters, __start___sancov_cntrs, counter_count);
        copy_state(tool_state_start, first_state);
        outcome.is_last = memory_in_use(statm) > most_memory || is_open(MOST_DESCRIPTORS);
        if (write(socket, &outcome, sizeof outcome) != sizeof outcome)
            break;
    }
    _exit(EXIT_SUCCESS);
}

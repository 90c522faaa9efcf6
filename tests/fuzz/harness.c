// Turns a whole tool into a libFuzzer target, without changing a line of it.
//
// Each input is written to a file and given to a child process, the worker, which runs the tool and
// copies its coverage counters to memory that it shares with this one. Here libFuzzer reads them as
// if this process had done the work. A worker that dies is a finding, and the next takes its place.
//
// The linker's --wrap=main sends the program here first. The command line is
//
//     mini-as --fuzz SCRATCH FINDINGS 'input -o output' '-g input'... -- LIBFUZZER_OPTION...
//
// and without --fuzz the tool runs as usual, which is how a finding is reproduced.
#include "worker.h"

#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <sanitizer/common_interface_defs.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LONGEST_REPORT = 16 << 10,
    FIRST_COMMAND = 4, // its place on the command line
};

typedef int FuzzTarget(const uint8_t *bytes, size_t size);
int LLVMFuzzerRunDriver(int *argc, char ***argv, FuzzTarget *target);
int __real_main(int argc, char **argv);
int __wrap_main(int argc, char **argv);

static struct {
    Worker worker;
    pid_t worker_id; // 0 while there is none
    const char *findings;
    size_t command_count, counter_count;
    int input, socket; // descriptors
} harness;

// ---- Findings ----

static void fill(int descriptor, const void *bytes, size_t size) {
    if (pwrite(descriptor, bytes, size, 0) != (ssize_t)size || ftruncate(descriptor, size) != 0)
        err(EXIT_FAILURE, "cannot write a file");
}

static int create(const char *folder, const char *name, const char *suffix) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s%s", folder, name, suffix);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    if (descriptor < 0)
        err(EXIT_FAILURE, "%s", path);
    return descriptor;
}

// One fault is met again and again, so a finding is named after the line that tells its place.
static void name_finding(char *name, size_t room, const char *report, int status) {
    const char *line = strstr(report, "Assertion");
    line = line ? line : strstr(report, "SUMMARY");
    unsigned hash = status;
    for (; line && *line && *line != '\n'; line++)
        hash = hash * 31 + *line;
    bool is_slow = WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF;
    snprintf(name, room, "%s-%08x", is_slow ? "slow" : "crash", hash);
}

static void keep_finding(const uint8_t *bytes, size_t size, const char *command, int status) {
    char report[LONGEST_REPORT] = "", name[32];
    off_t start = lseek(harness.worker.messages, 0, SEEK_END) - (LONGEST_REPORT - 1);
    if (pread(harness.worker.messages, report, LONGEST_REPORT - 1, start > 0 ? start : 0) < 0)
        err(EXIT_FAILURE, "cannot read the tool's messages");
    name_finding(name, sizeof name, report, status);
    int input = create(harness.findings, name, ""), log = create(harness.findings, name, ".txt");
    fill(input, bytes, size);
    dprintf(log, "%s %s\nwait status %#x\n%s", harness.worker.program, command, status, report);
    close(input);
    close(log);
}

// ---- Running an input ----

static void start_worker(void) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0 || (harness.worker_id = fork()) < 0)
        err(EXIT_FAILURE, "cannot start a worker");
    if (harness.worker_id == 0) {
        close(ends[0]);
        worker_serve(&harness.worker, ends[1]);
    }
    close(ends[1]);
    harness.socket = ends[0];
}

static int wait_for_worker(void) {
    int status = 0;
    close(harness.socket);
    waitpid(harness.worker_id, &status, 0);
    harness.worker_id = 0;
    return status;
}

// Returns a status of the kind that wait gives. A slow input shows no coverage, so that libFuzzer
// does not spend its time on others like it.
static int run_in_worker(size_t command) {
    if (!harness.worker_id)
        start_worker();
    Outcome outcome;
    if (write(harness.socket, &command, sizeof command) != sizeof command ||
        read(harness.socket, &outcome, sizeof outcome) != sizeof outcome)
        return wait_for_worker();
    if (!outcome.was_slow)
        memcpy(__start___sancov_cntrs, harness.worker.counters, harness.counter_count);
    if (outcome.is_last)
        wait_for_worker();
    return W_EXITCODE(outcome.exit_status, 0);
}

// A tool must succeed, or fail with 1 and say why.
static bool is_orderly(int status) {
    bool has_spoken = lseek(harness.worker.messages, 0, SEEK_END) > 0;
    return status == 0 || (WIFEXITED(status) && WEXITSTATUS(status) == 1 && has_spoken);
}

static int try_input(const uint8_t *bytes, size_t size) {
    size_t command = size % harness.command_count;
    fill(harness.input, bytes, size);
    fill(harness.worker.messages, "", 0);
    lseek(harness.worker.messages, 0, SEEK_SET);
    int status = run_in_worker(command);
    if (!is_orderly(status))
        keep_finding(bytes, size, harness.worker.commands[command], status);
    return 0;
}

// A user namespace lets anybody call chroot. The symboliser is started now because a worker can
// use its pipes, but could not find it.
static void prepare(void) {
    harness.counter_count = __stop___sancov_cntrs - __start___sancov_cntrs;
    harness.worker.counters = mmap(NULL, harness.counter_count, PROT_READ | PROT_WRITE,
                                   MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    harness.input = create(harness.worker.root, "input", "");
    harness.worker.messages = memfd_create("messages", 0);
    char place[PATH_MAX];
    __sanitizer_symbolize_pc(__builtin_return_address(0), "%f", place, sizeof place);
    if (geteuid() != 0 && unshare(CLONE_NEWUSER) != 0)
        err(EXIT_FAILURE, "cannot confine the tool without root or a user namespace");
}

int __wrap_main(int argc, char **argv) {
    if (argc <= FIRST_COMMAND || strcmp(argv[1], "--fuzz") != 0)
        return __real_main(argc, argv);
    harness.worker =
        (Worker){.program = argv[0], .root = argv[2], .commands = argv + FIRST_COMMAND};
    harness.findings = argv[3];
    int end = FIRST_COMMAND;
    while (end < argc - 1 && strcmp(argv[end], "--") != 0)
        end++;
    harness.command_count = end - FIRST_COMMAND;
    prepare();

    argv[end] = argv[0];
    argc -= end;
    argv += end;
    return LLVMFuzzerRunDriver(&argc, &argv, try_input);
}

// Turns a whole tool into a libFuzzer target, without changing a line of it.
//
// A tool exits at its first fatal error and never frees its memory, so it cannot be called twice
// in one process. Each input is therefore given to a forked child, which runs the tool's real main
// and, as it exits, copies its coverage counters to memory that it shares with the parent. There
// libFuzzer reads them as if the parent had done the work.
//
// An input can name any file, as in `#include "/dev/tty"`. So the child's root is a scratch folder
// with no devices in it, and its memory, processor time and file sizes are capped.
//
// The linker's --wrap=main sends the program here first. The command line is
//
//     mini-as --fuzz SCRATCH FINDINGS 'input -o output' '-g input'... -- LIBFUZZER_OPTION...
//
// and without --fuzz the tool runs as usual, which is how a finding is reproduced.
#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <sanitizer/common_interface_defs.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_SECONDS = 5,
    MOST_NEW_MEMORY = 256 << 20,
    LARGEST_FILE = 16 << 20,
    MOST_WORDS = 64,
    LONGEST_REPORT = 16 << 10,
    FIRST_COMMAND = 4, // its place on the command line
};

typedef int FuzzTarget(const uint8_t *bytes, size_t size);
int LLVMFuzzerRunDriver(int *argc, char ***argv, FuzzTarget *target);
int __real_main(int argc, char **argv);
int __wrap_main(int argc, char **argv);
extern uint8_t __start___sancov_cntrs[], __stop___sancov_cntrs[];

static struct {
    char *program;
    const char *scratch, *findings;
    char **commands; // the size of an input chooses among them
    size_t command_count;
    uint8_t *shared_counters;
    size_t counter_count;
    int input, messages, nothing; // descriptors
} harness;

// ---- The child ----

static void hand_over_coverage(int status, void *unused) {
    (void)unused;
    memcpy(harness.shared_counters, __start___sancov_cntrs, harness.counter_count);
    _exit(status);
}

static void cap(int resource, rlim_t amount) {
    if (setrlimit(resource, &(struct rlimit){amount, amount + 1}) != 0)
        err(EXIT_FAILURE, "setrlimit");
}

// AddressSanitizer reserves terabytes, so the cap on memory counts from what is already mapped.
static rlim_t mapped_size(void) {
    char pages[32] = "";
    int descriptor = open("/proc/self/statm", O_RDONLY);
    if (read(descriptor, pages, sizeof pages - 1) < 0)
        err(EXIT_FAILURE, "/proc/self/statm");
    close(descriptor);
    return strtoull(pages, NULL, 10) * sysconf(_SC_PAGESIZE);
}

static void confine(void) {
    cap(RLIMIT_AS, mapped_size() + MOST_NEW_MEMORY);
    cap(RLIMIT_CPU, MOST_SECONDS);
    cap(RLIMIT_FSIZE, LARGEST_FILE);
    cap(RLIMIT_CORE, 0);
    signal(SIGXFSZ, SIG_IGN);
    if (chroot(harness.scratch) != 0 || chdir("/") != 0)
        abort();
    dup2(harness.nothing, STDIN_FILENO);
    dup2(harness.nothing, STDOUT_FILENO);
    dup2(harness.messages, STDERR_FILENO);
}

static _Noreturn void run_tool(char *command) {
    __sanitizer_set_death_callback(NULL); // libFuzzer's, which speaks for the parent
    confine();
    on_exit(hand_over_coverage, NULL);
    char *words[MOST_WORDS + 1] = {harness.program};
    int count = 1;
    while (count < MOST_WORDS && (words[count] = strsep(&command, " ")))
        count++;
    exit(__real_main(count, words));
}

// ---- The parent ----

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
    bool is_slow = WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU;
    snprintf(name, room, "%s-%08x", is_slow ? "slow" : "crash", hash);
}

static void keep_finding(const uint8_t *bytes, size_t size, const char *command, int status) {
    char report[LONGEST_REPORT] = "", name[32];
    off_t start = lseek(harness.messages, 0, SEEK_END) - (LONGEST_REPORT - 1);
    if (pread(harness.messages, report, LONGEST_REPORT - 1, start > 0 ? start : 0) < 0)
        err(EXIT_FAILURE, "cannot read the tool's messages");
    name_finding(name, sizeof name, report, status);
    int input = create(harness.findings, name, ""), log = create(harness.findings, name, ".txt");
    fill(input, bytes, size);
    dprintf(log, "%s %s\nwait status %#x\n%s", harness.program, command, status, report);
    close(input);
    close(log);
}

// A tool must succeed, or fail with 1 and say why.
static bool is_orderly(int status) {
    bool has_spoken = lseek(harness.messages, 0, SEEK_END) > 0;
    return status == 0 || (WIFEXITED(status) && WEXITSTATUS(status) == 1 && has_spoken);
}

static int try_input(const uint8_t *bytes, size_t size) {
    char *command = harness.commands[size % harness.command_count];
    fill(harness.input, bytes, size);
    fill(harness.messages, "", 0);
    lseek(harness.messages, 0, SEEK_SET);
    pid_t child = fork();
    if (child == 0)
        run_tool(command);
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        err(EXIT_FAILURE, "cannot run the tool");
    if (is_orderly(status))
        memcpy(__start___sancov_cntrs, harness.shared_counters, harness.counter_count);
    else
        keep_finding(bytes, size, command, status);
    return 0;
}

// A user namespace lets anybody call chroot. The symboliser is started now because a child can
// use its pipes, but could not find it.
static void prepare(void) {
    harness.counter_count = __stop___sancov_cntrs - __start___sancov_cntrs;
    harness.shared_counters = mmap(NULL, harness.counter_count, PROT_READ | PROT_WRITE,
                                   MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    harness.input = create(harness.scratch, "input", "");
    harness.messages = memfd_create("messages", 0);
    harness.nothing = open("/dev/null", O_RDWR);
    char place[PATH_MAX];
    __sanitizer_symbolize_pc(__builtin_return_address(0), "%f", place, sizeof place);
    if (geteuid() != 0 && unshare(CLONE_NEWUSER) != 0)
        err(EXIT_FAILURE, "cannot confine the tool without root or a user namespace");
}

int __wrap_main(int argc, char **argv) {
    if (argc <= FIRST_COMMAND || strcmp(argv[1], "--fuzz") != 0)
        return __real_main(argc, argv);
    harness.program = argv[0];
    harness.scratch = argv[2];
    harness.findings = argv[3];
    harness.commands = argv + FIRST_COMMAND;
    int end = FIRST_COMMAND;
    while (end < argc - 1 && strcmp(argv[end], "--") != 0)
        end++;
    harness.command_count = end - FIRST_COMMAND;
    prepare();

    argv[end] = harness.program;
    argc -= end;
    argv += end;
    return LLVMFuzzerRunDriver(&argc, &argv, try_input);
}

// There are no signal handlers here. The signals that matter are blocked and collected with
// sigwaitinfo, so cleaning up after Ctrl-C is plain code that can do anything.
#include "lib/base/process.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_EXECUTE = 127, DIED_BY_SIGNAL = 128 };

static sigset_t held_signals, original_mask;

void process_hold_signals(void) {
    static const int signals[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};
    sigemptyset(&held_signals);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaddset(&held_signals, signals[i]);
    sigprocmask(SIG_BLOCK, &held_signals, &original_mask);
    signal(SIGCHLD, SIG_DFL); // if it were ignored, children would leave no status
}

void process_release_signals(void) {
    sigprocmask(SIG_SETMASK, &original_mask, NULL);
}

// posix_spawn would make a system call for each of 64 signals, to undo handlers that we do not
// have. The child of vfork borrows our memory, which is how it reports a failure.
pid_t process_start(Strings *words, int output, int messages) {
    VECTOR_PUSH(*words, NULL);
    words->count--;
    volatile int failure = 0;
    pid_t child = vfork();
    if (child == 0) {
        if (output != STDOUT_FILENO)
            dup2(output, STDOUT_FILENO);
        if (messages != STDERR_FILENO)
            dup2(messages, STDERR_FILENO);
        process_release_signals();
        execv(words->items[0], (char *const *)words->items);
        failure = errno;
        _exit(CANNOT_EXECUTE);
    }
    if (!failure)
        return child;
    waitpid(child, NULL, 0);
    errno = failure;
    return -1;
}

// As under nohup. A blocked signal is delivered to sigwaitinfo even then.
static bool is_ignored(int signal_number) {
    struct sigaction action;
    return sigaction(signal_number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

// A signal to the whole group reaches this program and its child together, and counts as ours. Two
// children that end together raise one SIGCHLD, so each is looked for before sleeping.
Event process_wait(void) {
    static const struct timespec no_wait = {0};
    int signal_number = sigtimedwait(&held_signals, NULL, &no_wait);
    for (;; signal_number = sigwaitinfo(&held_signals, NULL)) {
        if (signal_number > 0 && signal_number != SIGCHLD && !is_ignored(signal_number))
            return (Event){0, signal_number};
        Event event = {0};
        event.child = waitpid(-1, &event.status, WNOHANG);
        if (event.child > 0)
            return event;
    }
}

void process_die_by(int signal_number) {
    raise(signal_number);
    process_release_signals();
    _exit(DIED_BY_SIGNAL + signal_number);
}

int capture_open(void) {
    int descriptor = memfd_create("capture", MFD_CLOEXEC);
    if (descriptor < 0)
        fatal("cannot collect a tool's output: %s", strerror(errno));
    return descriptor;
}

File capture_close(int descriptor) {
    File file;
    lseek(descriptor, 0, SEEK_SET);
    if (!file_read_descriptor(&file, descriptor))
        fatal("cannot read a tool's output: %s", strerror(errno));
    close(descriptor);
    return file;
}

// The driver has no signal handlers. It blocks the signals that matter and collects them with
// sigwaitinfo, so cleaning up after Ctrl-C is plain code that can do anything.
#include "driver/process.h"

#include <errno.h>
#include <signal.h>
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

// posix_spawn would make a system call for each of 64 signals, to undo handlers that we do not
// have. The child of vfork borrows our memory, which is how it reports a failure.
pid_t process_start(Command *command, int messages) {
    command_add(command, NULL);
    command->words.count--;
    char *const *words = (char *const *)command->words.items;
    volatile int failure = 0;
    pid_t child = vfork();
    if (child == 0) {
        if (messages != STDERR_FILENO)
            dup2(messages, STDERR_FILENO);
        sigprocmask(SIG_SETMASK, &original_mask, NULL);
        execv(words[0], words);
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

// A signal to the whole group reaches the driver and its child together, and counts as ours. Two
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
    sigprocmask(SIG_SETMASK, &original_mask, NULL);
    _exit(DIED_BY_SIGNAL + signal_number);
}

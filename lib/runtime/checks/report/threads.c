// Each new thread gets a stack for signals, so that it can report an overflow of its own. The
// driver has the linker send the program's calls of pthread_create and thrd_create here.
#include "lib/runtime/checks/report/reporter.h"

#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <threads.h>

// It lies in the memory that becomes the signal stack.
typedef struct Start {
    void *(*posix)(void *);
    int (*standard)(void *);
    void *argument;
} Start;

static pthread_key_t stack_key;

static void free_signal_stack(void *memory) {
    stack_t current;
    if (!sigaltstack(NULL, &current) && current.ss_sp == memory &&
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL))
        return; // the thread is ending in a signal handler
    munmap(memory, SIGNAL_STACK_SIZE);
}

static void make_key(void) {
    pthread_key_create(&stack_key, free_signal_stack);
}

static Start *prepare_thread(Start start) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_key);
    Start *memory =
        mmap(NULL, SIGNAL_STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    *memory = start;
    return memory;
}

static Start enter_thread(Start *memory) {
    Start start = *memory;
    use_signal_stack(memory, SIGNAL_STACK_SIZE);
    pthread_setspecific(stack_key, memory);
    return start;
}

static void *run_posix_thread(void *memory) {
    Start start = enter_thread(memory);
    return start.posix(start.argument);
}

static int run_standard_thread(void *memory) {
    Start start = enter_thread(memory);
    return start.standard(start.argument);
}

ENTRY __typeof__(pthread_create) __real_pthread_create;
ENTRY __typeof__(thrd_create) __real_thrd_create;

// These are weak, in case the program wraps the functions too.
ENTRY __attribute__((weak)) int __wrap_pthread_create(pthread_t *thread,
                                                      const pthread_attr_t *attributes,
                                                      void *(*run)(void *), void *argument) {
    Start *start = prepare_thread((Start){.posix = run, .argument = argument});
    if (!start)
        return __real_pthread_create(thread, attributes, run, argument);
    int error = __real_pthread_create(thread, attributes, run_posix_thread, start);
    if (error)
        munmap(start, SIGNAL_STACK_SIZE);
    return error;
}

ENTRY __attribute__((weak)) int __wrap_thrd_create(thrd_t *thread, thrd_start_t run,
                                                   void *argument) {
    Start *start = prepare_thread((Start){.standard = run, .argument = argument});
    if (!start)
        return __real_thrd_create(thread, run, argument);
    int outcome = __real_thrd_create(thread, run_standard_thread, start);
    if (outcome != thrd_success)
        munmap(start, SIGNAL_STACK_SIZE);
    return outcome;
}

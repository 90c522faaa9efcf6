// What needs the unwinder in a static program: leaving a thread, being cancelled inside a signal
// handler's frame while holding stdio's lock, and tracing the stack through a signal.
#include <execinfo.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static sem_t is_ready;
static void *return_addresses[2];

static void say(void *text) {
    printf("%s ", (char *)text);
}

static void descend(int depth) {
    volatile char varying[depth + 1];
    _Alignas(64) volatile char aligned = 0;
    varying[0] = aligned;
    pthread_cleanup_push(say, depth % 2 ? "odd" : "even");
    if (!depth)
        pthread_exit("left");
    descend(depth - 1);
    pthread_cleanup_pop(0);
}

static void *leave(void *unused) {
    descend(2);
    return unused;
}

static void *wait_for_input(void *stream) {
    char line[8];
    pthread_cleanup_push(say, "cancelled");
    sem_post(&is_ready);
    fgets(line, sizeof line, stream);
    pthread_cleanup_pop(0);
    return NULL;
}

static void trace(int signal_number) {
    void *addresses[32];
    int count = backtrace(addresses, 32), found = 0;
    for (int i = 0; i < count && found < 2; i++)
        found += addresses[i] == return_addresses[found];
    printf("found %d", found + 0 * signal_number);
}

__attribute__((noinline)) static void inner(void) {
    return_addresses[0] = __builtin_return_address(0);
    raise(SIGUSR1);
    fflush(stdout);
}

__attribute__((noinline)) static void outer(void) {
    return_addresses[1] = __builtin_return_address(0);
    inner();
    putchar('\n');
}

int main(void) {
    pthread_t thread;
    void *result;
    pthread_create(&thread, NULL, leave, NULL);
    pthread_join(thread, &result);
    say(result);

    int ends[2];
    pipe(ends);
    FILE *stream = fdopen(ends[0], "r");
    sem_init(&is_ready, 0, 0);
    pthread_create(&thread, NULL, wait_for_input, stream);
    sem_wait(&is_ready);
    usleep(20000);
    pthread_cancel(thread);
    pthread_join(thread, &result);
    say(result == PTHREAD_CANCELED && ftrylockfile(stream) == 0 ? "unlocked" : "stuck");

    signal(SIGUSR1, trace);
    outer();
}

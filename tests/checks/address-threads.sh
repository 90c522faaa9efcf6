# -fsanitize=address where threads end in unusual ways.
default_checks

# The main thread ends first: the others still hold their blocks, and still get whole reports.
cat >last.c <<'END'
#include <pthread.h>
#include <stdlib.h>
static _Thread_local void *kept;
static pthread_t first;
static void *run(void *overruns) {
    pthread_join(first, NULL);
    char *block = malloc(2);
    kept = malloc(3);
    block[overruns ? 2 : 1] = 0;
    exit(0);
}
int main(int argc, char **argv) {
    first = pthread_self();
    pthread_create(&(pthread_t){0}, NULL, run, argv[argc > 0]);
    pthread_exit(NULL);
}
END
mini-cc -fsanitize=address last.c
./a.out
refuses 'in run at last.c:9' ./a.out overrun

# A clean-up handler uses the stack of the frames that were cancelled.
cat >cancel.c <<'END'
#include <pthread.h>
#include <string.h>
#include <unistd.h>
static void clean_up(void *unused) {
    char large[50000];
    memset(large, !unused, sizeof large);
}
static void descend(int depth) {
    char frame[depth + 1];
    memset(frame, 0, sizeof frame);
    depth ? descend(depth - 1) : (void)pause();
}
static void *run(void *result) {
    pthread_cleanup_push(clean_up, NULL);
    descend(20);
    pthread_cleanup_pop(0);
    return result;
}
int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, run, NULL);
    pthread_cancel(thread);
    return pthread_join(thread, NULL);
}
END
mini-cc -fsanitize=address cancel.c
./a.out

# A thread that vanishes in a fork has not leaked the block that it was about to store.
cat >fork.c <<'END'
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
static pthread_barrier_t step;
static void *run(void *result) {
    uintptr_t hidden = ~(uintptr_t)malloc(1);
    pthread_barrier_wait(&step);
    pthread_barrier_wait(&step);
    free((void *)~hidden);
    return result;
}
int main(void) {
    pthread_t thread;
    int status;
    pthread_barrier_init(&step, NULL, 2);
    pthread_create(&thread, NULL, run, NULL);
    pthread_barrier_wait(&step);
    if (!fork())
        exit(0);
    wait(&status);
    pthread_barrier_wait(&step);
    return pthread_join(thread, NULL) || status;
}
END
mini-cc -fsanitize=address fork.c
./a.out

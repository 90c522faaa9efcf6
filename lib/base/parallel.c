// Helpers sleep between loops. The caller works too, and waits only for helpers that joined in, so
// a helper that the kernel is slow to wake delays nobody.
#include "lib/base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct Loop {
    ParallelTask *task;
    void *context;
    size_t count;
    atomic_size_t next;
} Loop;

static struct {
    pthread_mutex_t lock;
    pthread_cond_t loop_began, helper_left;
    Loop *loop; // NULL when there is nothing to join
    unsigned threads, helpers_busy;
    atomic_uint helpers_named;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER,
          .loop_began = PTHREAD_COND_INITIALIZER,
          .helper_left = PTHREAD_COND_INITIALIZER};

_Thread_local unsigned parallel_thread;

static void work(Loop *loop) {
    for (size_t i; (i = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->task(loop->context, i);
}

static void *help(void *unused) {
    parallel_thread = atomic_fetch_add(&pool.helpers_named, 1) + 1;
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        while (!pool.loop)
            pthread_cond_wait(&pool.loop_began, &pool.lock);
        Loop *loop = pool.loop;
        pool.helpers_busy++;
        pthread_mutex_unlock(&pool.lock);
        work(loop);
        pthread_mutex_lock(&pool.lock);
        pool.loop = NULL;
        if (--pool.helpers_busy == 0)
            pthread_cond_signal(&pool.helper_left);
    }
    return unused;
}

size_t count_processors(void) {
    cpu_set_t processors;
    return sched_getaffinity(0, sizeof processors, &processors) == 0 ? CPU_COUNT(&processors) : 1;
}

// make passes on its own -j, which is -j1 if it runs one job at a time.
bool is_under_parallel_make(void) {
    const char *flags = getenv("MAKEFLAGS"), *jobs = flags ? strstr(flags, "-j") : NULL;
    return jobs && strtoul(jobs + strlen("-j"), NULL, 10) != 1;
}

bool parallel_may_help(void) {
    return !is_under_parallel_make() && count_processors() > 1;
}

void parallel_start(unsigned count) {
    if (pool.threads)
        return;
    if (!count)
        count = count_processors();
    for (pool.threads = 1; pool.threads < MIN(count, PARALLEL_MOST_THREADS); pool.threads++) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, help, NULL) != 0)
            break; // fewer threads give the same result
    }
}

void parallel_for(size_t count, ParallelTask *task, void *context) {
    if (pool.threads < 2 || count < 2) {
        for (size_t i = 0; i < count; i++)
            task(context, i);
        return;
    }
    Loop loop = {.task = task, .context = context, .count = count};
    pthread_mutex_lock(&pool.lock);
    pool.loop = &loop;
    pthread_mutex_unlock(&pool.lock);
    pthread_cond_broadcast(&pool.loop_began);
    work(&loop);
    pthread_mutex_lock(&pool.lock);
    pool.loop = NULL;
    while (pool.helpers_busy)
        pthread_cond_wait(&pool.helper_left, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}

unsigned parallel_thread_count(void) {
    return MAX(pool.threads, 1);
}

typedef struct Stretches {
    struct {
        _Alignas(64) Loop loop; // each has a line of the cache to itself
    } items[PARALLEL_MOST_THREADS];
    unsigned count;
} Stretches;

static void work_from_stretch(void *context, size_t first) {
    Stretches *stretches = context;
    for (unsigned i = 0; i < stretches->count; i++)
        work(&stretches->items[(first + i) % stretches->count].loop);
}

void parallel_for_apart(size_t count, ParallelTask *task, void *context) {
    if (pool.threads < 2 || count <= pool.threads) {
        parallel_for(count, task, context);
        return;
    }
    Stretches stretches = {.count = pool.threads};
    for (unsigned i = 0; i < stretches.count; i++)
        stretches.items[i].loop =
            (Loop){task, context, count * (i + 1) / stretches.count, count * i / stretches.count};
    parallel_for(stretches.count, work_from_stretch, &stretches);
}

// Helpers sleep between loops. The caller works too, and waits only for helpers that joined in, so
// a helper that the kernel is slow to wake delays nobody.
//
// Waking a thread takes longer than a short loop does. So where processors are to spare, a thread
// watches for a moment before it goes to sleep.
#include "lib/base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WATCH_NANOSECONDS = 200000 };

typedef struct Loop {
    ParallelTask *task;
    void *context;
    size_t count;
    atomic_size_t next;
} Loop;

static struct {
    pthread_mutex_t lock;
    pthread_cond_t loop_began, helper_left;
    _Atomic(Loop *) loop; // NULL when there is nothing to join
    unsigned threads;
    bool has_spare_processors;
    atomic_uint helpers_busy, helpers_named;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER,
          .loop_began = PTHREAD_COND_INITIALIZER,
          .helper_left = PTHREAD_COND_INITIALIZER};

_Thread_local unsigned parallel_thread;

static void work(Loop *loop) {
    for (size_t i; (i = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->task(loop->context, i);
}

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static bool has_loop(void) {
    return pool.loop;
}

static bool have_helpers_left(void) {
    return !pool.helpers_busy;
}

// The lock is held before and after.
static void wait_until(bool (*is_met)(void), pthread_cond_t *change) {
    if (pool.has_spare_processors && !is_met()) {
        pthread_mutex_unlock(&pool.lock);
        for (int64_t end = nanoseconds() + WATCH_NANOSECONDS; !is_met() && nanoseconds() < end;)
            continue;
        pthread_mutex_lock(&pool.lock);
    }
    while (!is_met())
        pthread_cond_wait(change, &pool.lock);
}

static void *help(void *unused) {
    parallel_thread = atomic_fetch_add(&pool.helpers_named, 1) + 1;
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        wait_until(has_loop, &pool.loop_began);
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

// Linux likes to run a thread on the processor of the one that woke it, and in a job as short as
// ours the two may never be parted.
void keep_off_this_processor(pthread_attr_t *attributes) {
    cpu_set_t others;
    int this = sched_getcpu();
    if (this < 0 || sched_getaffinity(0, sizeof others, &others) != 0 || CPU_COUNT(&others) < 2)
        return;
    CPU_CLR(this, &others);
    pthread_attr_setaffinity_np(attributes, sizeof others, &others);
}

void parallel_start(unsigned count) {
    if (pool.threads)
        return;
    size_t processors = count_processors();
    count = count ? count : processors;
    pool.has_spare_processors = count <= processors && !is_under_parallel_make();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (pool.has_spare_processors)
        keep_off_this_processor(&attributes);
    for (pool.threads = 1; pool.threads < MIN(count, PARALLEL_MOST_THREADS); pool.threads++) {
        pthread_t thread;
        if (pthread_create(&thread, &attributes, help, NULL) != 0)
            break; // fewer threads give the same result
    }
    pthread_attr_destroy(&attributes);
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
    wait_until(have_helpers_left, &pool.helper_left);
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

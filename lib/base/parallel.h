// A parallel loop over one pool of threads. Loops run on the calling thread alone until
// parallel_start is called, which a tool does only when its input is large enough to repay it.
#pragma once

#include "lib/base/common.h"

#include <pthread.h>

enum { PARALLEL_MOST_THREADS = 16 };

size_t count_processors(void); // that we may run on

// A parallel make is already keeping every processor busy.
bool is_under_parallel_make(void);

// Whether a second thread is likely to find an idle processor.
bool parallel_may_help(void);

// Makes the thread that these attributes will create run elsewhere, if there is anywhere else.
void keep_off_this_processor(pthread_attr_t *attributes);

// Lets loops use `count` threads in all; 0 means one for each processor that we may run on.
// Only the first call counts.
void parallel_start(unsigned count);

// Calls task(context, i) for each i below `count`, in any order, and returns when all are done.
// Loops do not nest, and only one thread may start them.
typedef void ParallelTask(void *context, size_t index);
void parallel_for(size_t count, ParallelTask *task, void *context);

// The same, but each thread goes through a long stretch of the indexes, and joins another's only
// when its own is done. It suits tasks whose neighbours touch the same pages.
void parallel_for_apart(size_t count, ParallelTask *task, void *context);

unsigned parallel_thread_count(void);

// Which thread this is, below PARALLEL_MOST_THREADS: an index for data that needs no lock.
extern _Thread_local unsigned parallel_thread;

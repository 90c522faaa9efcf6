// The lock guards only the two counts. Taking it is also what makes one thread's writes to a batch
// visible to the other. The ring cannot be full and empty at once, so at most one thread waits.
#include "lib/base/conveyor.h"

#include "lib/base/parallel.h"

static void wait_for_batch(Conveyor *conveyor, size_t number) {
    pthread_mutex_lock(&conveyor->lock);
    for (bool is_busy = true; conveyor->sent == number;) {
        if (is_busy) {
            pthread_mutex_unlock(&conveyor->lock);
            is_busy = conveyor->pastime();
            pthread_mutex_lock(&conveyor->lock);
        } else {
            pthread_cond_wait(&conveyor->moved, &conveyor->lock);
        }
    }
    pthread_mutex_unlock(&conveyor->lock);
}

static void *help(void *argument) {
    Conveyor *conveyor = argument;
    for (size_t next = 0;; next++) {
        wait_for_batch(conveyor, next);
        conveyor->work(next % CONVEYOR_SLOTS);
        pthread_mutex_lock(&conveyor->lock);
        conveyor->done++;
        pthread_cond_signal(&conveyor->moved);
        pthread_mutex_unlock(&conveyor->lock);
    }
    return NULL;
}

// The helper ends with the process.
void conveyor_start(Conveyor *conveyor) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_mutex_init(&conveyor->lock, NULL);
    pthread_cond_init(&conveyor->moved, NULL);
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, conveyor->stack_size);
    keep_off_this_processor(&attributes);
    conveyor->has_helper = pthread_create(&thread, &attributes, help, conveyor) == 0;
    pthread_attr_destroy(&attributes);
}

static void wait_for_backlog(Conveyor *conveyor, size_t most) {
    pthread_mutex_lock(&conveyor->lock);
    while (conveyor->sent - conveyor->done > most)
        pthread_cond_wait(&conveyor->moved, &conveyor->lock);
    pthread_mutex_unlock(&conveyor->lock);
}

void conveyor_send(Conveyor *conveyor) {
    if (!conveyor->has_helper) {
        conveyor->work(conveyor_slot(conveyor));
        return;
    }
    pthread_mutex_lock(&conveyor->lock);
    conveyor->sent++;
    pthread_cond_signal(&conveyor->moved);
    pthread_mutex_unlock(&conveyor->lock);
    wait_for_backlog(conveyor, CONVEYOR_SLOTS - 1);
}

void conveyor_catch_up(Conveyor *conveyor) {
    if (conveyor->has_helper)
        wait_for_backlog(conveyor, 0);
    conveyor->work(conveyor_slot(conveyor));
}

// Things that look like mistakes and are not, and ways of leaving a frame that must leave no poison.
#define _GNU_SOURCE
#include <alloca.h>
#include <assert.h>
#include <malloc.h>
#include <pthread.h>
#include <sanitizer/asan_interface.h>
#include <setjmp.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <threads.h>
#include <ucontext.h>
#include <unistd.h>

void jump_unchecked(jmp_buf place);
void with_unchecked_array(void (*use)(char *array, size_t size));

__attribute__((noipa)) static void *hide(const void *pointer) {
    return (void *)pointer;
}

static void fill(char *array, size_t size) {
    memset(hide(array), 1, size);
}

// Whatever poison is left below the stack pointer is met here.
static void check_stack(void) {
    with_unchecked_array(fill);
}

static void members(void) {
    struct old { int count; char tail[1]; } *old = malloc(sizeof *old + 20);
    struct flexible { int count; char tail[]; } *flexible = malloc(sizeof *flexible + 20);
    struct outer { long first; char name[4]; union { char few[2]; int all; }; } outer = {0};
    strcpy(old->tail, "far more than one");
    for (int i = 0; i < 20; i++)
        flexible->tail[i] = old->tail[i % 10];
    for (int i = 0; i < 4; i++)
        outer.few[i] = 0;
    struct outer *container = (struct outer *)(outer.name - offsetof(struct outer, name));
    memset(container, 0, sizeof outer);
    memset(&outer.name, 0, 8);
    memcpy(old->tail, outer.name, 8);
    assert(&outer.name[4] == (char *)hide(&outer.all));
    struct { char size[2], end[2]; } header = {"12", ""};
    assert(sscanf(header.size, "%d", &outer.all) == 1 && strtol(header.size, NULL, 10) == 12);
    memset(outer.name, 0, sizeof outer - sizeof outer.first);
    free(old);
    free(flexible);
}

static void strings(void) {
    char unended[3] = "abc", text[8], *line = NULL;
    size_t room = 0;
    int count;
    assert(snprintf(text, 4, "%.3s%.*s%n", unended, 2, unended, &count) == 5);
    assert(sprintf(text, "%2$d%1$s", "a", 1) == 2);
    assert(!strncmp(unended, hide("abcd"), 3) && strcmp(unended, hide("x")));
    assert(memchr(hide(unended), 'b', 100) && strchr(hide(unended), 'c'));
    assert(sscanf("xyz 12 ]a", "%3c %*d %[]a] %s", unended, text, unended) == 2);
    FILE *file = fmemopen("line\n", 5, "r");
    assert(getline(&line, &room, file) == 5);
    fclose(file);
    free(line);
}

static void heap(void) {
    for (size_t size = 0; size < 6 << 20; size += size / 2 + 1) {
        char *block = calloc(size, 1), *aligned = memalign(16 << size % 10, size);
        assert(!size || (!block[0] && !block[size - 1]));
        assert((uintptr_t)aligned % (16 << size % 10) == 0 && malloc_usable_size(block) == size);
        fill(block, size);
        fill(aligned, size);
        assert(__asan_address_is_poisoned(block + size) && __asan_address_is_poisoned(block - 1));
        assert(__asan_region_is_poisoned(aligned, size + 1) == aligned + size);
        ASAN_POISON_MEMORY_REGION(block, size / 2);
        ASAN_UNPOISON_MEMORY_REGION(block, size / 2);
        assert(!__asan_region_is_poisoned(block, size));
        block = realloc(block, size + 1);
        assert(!size || block[size - 1] == 1);
        free(block);
        free(aligned);
    }
}

static void scopes(int count) {
    for (int i = 0; i < count; i++) {
        char turn[13], varying[i + 1];
        fill(turn, sizeof turn);
        fill(varying, sizeof varying);
        if (i % 2)
            continue;
        switch (i) {
            char skipped[5];
        default: fill(skipped, sizeof skipped);
        }
    }
    for (int i = 0; i < count; i++) {
        if (i % 2)
            goto inside;
        {
            char entered[7];
        inside:
            fill(entered, sizeof entered);
        }
    }
    check_stack();
    fill(alloca(count), count);
}

static jmp_buf place;
static sigjmp_buf place_for_handler;

static void leave_by_jump(void) { longjmp(place, 1); }
static void leave_unchecked(void) { jump_unchecked(place); }
static void leave_by_signal(void) { raise(SIGUSR1); }
static void leave_thread(void) { pthread_exit(NULL); }
static void wait_for_ever(void) { pause(); }

// Deeper than there are frames to lend.
static void descend(int depth, void (*leave)(void)) {
    char frame[20];
    memset(hide(frame), depth, sizeof frame);
    if (depth)
        descend(depth - 1, leave);
    else
        leave();
    assert(frame[19] == (char)depth);
}

static void handle(int number) {
    char frame[9];
    fill(frame, sizeof frame);
    siglongjmp(place_for_handler, number);
}

static void jumps(void) {
    if (!setjmp(place))
        descend(100, leave_by_jump);
    check_stack();
    if (!setjmp(place))
        descend(100, leave_unchecked);
    check_stack();
    for (volatile int flags = 0; flags <= SA_ONSTACK; flags += SA_ONSTACK) {
        sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handle, .sa_flags = flags}, NULL);
        if (!sigsetjmp(place_for_handler, 1))
            descend(100, leave_by_signal);
        check_stack();
    }
    descend(100, check_stack);
}

static ucontext_t first, second;

static void switch_back(void) { swapcontext(&second, &first); }
static void switch_over(void) { swapcontext(&first, &second); }
static void coroutine(void) { descend(10, switch_back); }

static void deep_coroutine(void) { descend(100, switch_back); }

static void prepare(void *stack, void (*run)(void)) {
    getcontext(&second);
    second.uc_stack = (stack_t){.ss_sp = stack, .ss_size = 1 << 16};
    second.uc_link = &first;
    makecontext(&second, run, 0);
}

static void unfinished_coroutines(void) {
    char *stack = mmap(NULL, 1 << 16, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    prepare(stack, deep_coroutine);
    switch_over();
    prepare(stack, check_stack);
    switch_over();
    prepare(stack, deep_coroutine);
    switch_over();
    fill(mmap(stack, 1 << 16, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0),
         1 << 16);
}

static void coroutines(void) {
    prepare(malloc(1 << 16), coroutine);
    descend(10, switch_over);
    descend(100, switch_over);
    free(second.uc_stack.ss_sp);
}

static void *_Atomic passed;

static void *work(void *leave) {
    check_stack();
    for (int i = 0; i < 20000; i++)
        free(__atomic_exchange_n(&passed, malloc(i % 300), __ATOMIC_ACQ_REL));
    descend(100, (void (*)(void))leave);
    return NULL;
}

static int work_as_standard(void *leave) {
    return !!work(leave);
}

static void *hold_block(void *ready) {
    char *block = hide(malloc(1));
    pthread_barrier_wait(ready);
    while (hide(block))
        pause();
    return NULL;
}

static void threads(void) {
    for (int round = 0; round < 3; round++) {
        pthread_t ending, cancelled;
        thrd_t standard;
        pthread_create(&ending, NULL, work, leave_thread);
        pthread_create(&cancelled, NULL, work, wait_for_ever);
        thrd_create(&standard, work_as_standard, check_stack);
        int status;
        if (!fork())
            _exit(!!work(check_stack));
        assert(wait(&status) > 0 && !status);
        pthread_cancel(cancelled);
        pthread_join(ending, NULL);
        pthread_join(cancelled, NULL);
        thrd_join(standard, NULL);
    }
    static pthread_barrier_t ready;
    pthread_barrier_init(&ready, NULL, 2);
    pthread_create(&(pthread_t){0}, NULL, hold_block, &ready);
    pthread_barrier_wait(&ready);
}

__attribute__((no_sanitize_address)) static int peek(const volatile char *byte) {
    return *byte;
}

int main(void) {
    char guarded[8];
    peek(hide(guarded + 8));
    members();
    strings();
    heap();
    scopes(5);
    check_stack();
    jumps();
    coroutines();
    threads();
    unfinished_coroutines();
    puts("correct");
}

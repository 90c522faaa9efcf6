// Each argument makes one mistake, in a setting that is hard on the report.
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <threads.h>
#include <unistd.h>

volatile int most = INT_MAX, sink;

// Names that the runtime has too, or might have called.
int say, give_up, attempt, put, read_string;

static inline int add(int n) {
    return most + n;
}

static int deeper(int n) {
    volatile int kept = n;
    return deeper(n + 1) + kept;
}

static void *overflow(void *unused) {
    return sink = deeper(0), unused;
}

static int standard_overflow(void *unused) {
    return overflow(unused) != NULL;
}

static void *add_often(void *unused) {
    for (int i = 0; i < 100000; i++)
        sink = add(1);
    return unused;
}

static void handle(int number) {
    sink = add(number);
}

static void values(int n) {
    enum { RED, GREEN } colour = GREEN;
    struct shape { float side; char name[4]; signed bits : 3; struct shape *next; } s = {0.1F, "a\n", -2};
    char letter = 'x', cut[2] = "no", *text = "hello";
    bool flag = true;
    short row[n], many[40] = {0};
    row[0] = 4, row[1] = -5;
    sink = most + letter + colour + s.bits + *cut + *text /* n */;
    int fresh = most + flag + many[3] + row[1] + 9;
    int colours = fresh;
    {
        sink = most + colours % 2 + 2;
        int colours = 77;
    }
}

// The return address is overwritten, so the calls cannot be found.
static void ruin(void) {
    memset((char *)__builtin_frame_address(0), 0x41, 16);
    sink = *(int *)(long)(most & 8);
}

int main(int argc, char **argv) {
    pthread_t threads[4];
    thrd_t standard;
    switch (*argv[1]) {
    case 'a': sink = add(argc); break;
    case 'c': ((void (*)(void))(long)(argc - 2))(); break;
    case 'f':
        if (fork())
            wait(NULL);
        sink = add(argc);
        break;
    case 'k': kill(getpid(), SIGSEGV); break;
    case 'm':
        for (int i = 0; i < 4; i++)
            pthread_create(&threads[i], NULL, add_often, NULL);
        for (int i = 0; i < 4; i++)
            pthread_join(threads[i], NULL);
        break;
    case 'o': pthread_create(threads, NULL, overflow, NULL), pthread_join(*threads, NULL); break;
    case 'r': ruin(); break;
    case 's': signal(SIGUSR1, handle), raise(SIGUSR1); break;
    case 't': thrd_create(&standard, standard_overflow, NULL), thrd_join(standard, NULL); break;
    case 'v': values(argc); break;
    }
}

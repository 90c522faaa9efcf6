// Copies unset memory about, and comes by the filling's own bits honestly. Nothing may be reported.
// Some of these make the runtime stop believing in a size, so each is run by itself.
#include <fcntl.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

struct padded { char tag; long value; short last; };
struct flags { unsigned ready : 1, count : 5, rest : 9; };

volatile long sink;
volatile uint32_t half = 0xf5f7f4f6 / 2;

static int ignore(int unused, int used) { (void)unused; return used; }
static struct padded pass(struct padded whole) { return whole; }
static int by_value(const void *a, const void *b) { return *(const char *)a - *(const char *)b; }

static void copies(void) {
    struct padded a, b, *p = malloc(2 * sizeof *p);
    int unset, other = unset, pair[2] = {other, 1};
    char bytes[8], byte = bytes[5];
    int wide = bytes[6];
    byte = 1, wide = 2;
    sink = byte + wide;
    a.tag = 1, a.value = 2;
    b = pass(a);
    memcpy(p, &b, sizeof b);
    p = realloc(p, 3 * sizeof *p);
    p[1].tag = 0, p[1].last = p->last;
    p[2].value -= 8;
    qsort(p, 2, sizeof *p, by_value);
    other = sink ? unset : pair[0];
    sink = ignore(other, pair[1]) + p[1].value;
    fwrite(p, sizeof *p, 2, stdout);
    free(p);
}

static void bits(void) {
    for (unsigned i = 0; i < 64; i++) {
        struct flags *p = malloc(sizeof *p);
        uint64_t word;
        unsigned other;
        p->ready = i & 1;
        sink = p->ready + 1;
        p->count = i / 2;
        sink = p->count + 1;
        word |= (uint64_t)1 << i;
        other = (other & ~3U) | (i & 3);
        sink = (word >> i & 1) + (other & 3);
        free(p);
    }
}

static void every_byte(void) {
    for (int i = 0; i < 4 * 256; i++) {
        unsigned char *p = malloc(8), c;
        p[i % 4] = c = i / 4;
        sink = p[i % 4] + c;
        free(p);
    }
}

static void read_bytes(void) {
    int ends[2];
    if (pipe(ends))
        abort();
    for (int i = 0; i < 256; i++) {
        char got[8];
        if (write(ends[1], &i, 1) != 1 || read(ends[0], got, 1) != 1 || got[0] != (char)i)
            abort();
    }
}

// This program's own file holds the filling.
static void own_file(bool is_mapped) {
    int file = open("/proc/self/exe", O_RDONLY);
    size_t size = lseek(file, 0, SEEK_END);
    char *bytes = is_mapped ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : malloc(size);
    if ((!is_mapped && pread(file, bytes, size, 0) < 0) || write(1, bytes, size) < 0)
        abort();
    if (!is_mapped)
        free(bytes);
}

static void read_file(void) { own_file(false); }
static void map_file(void) { own_file(true); }

static uint32_t doubled(void) { uint32_t word = 2 * half; return word; }

static void same_word(void) {
    uint32_t *p = malloc(sizeof *p);
    *p = doubled();
    sink = *p + 1;
    struct { uint32_t count; } counter = {*p - 2};
    for (int i = 0; i < 4; i++)
        counter.count++;
    if (counter.count != *p + 2)
        abort();
    free(p);
}

static void text(void) {
    char line[32], word[8];
    int number;
    snprintf(line, sizeof line, "%d \366", 12);
    if (sscanf(line, "%d %s", &number, word) == 2)
        printf("%d %s %.*s %p", number, word, 0, word + 3, (void *)(word + 3));
    sink = word[0] + 1;
    char field[12];
    field[0] = '7', field[1] = ' ';
    sink = strtol(field, NULL, 10);
    unsigned long long same = strtoull("f5f7f4f6f5f7f4f6", NULL, 16);
    sink = same > 1;
}

static void *worker(void *result) { *(int *)result = 1; return result; }

static void elsewhere(void) {
    static jmp_buf back;
    volatile int count;
    pthread_t thread;
    int result, status;
    void *same;
    pthread_create(&thread, NULL, worker, &result);
    pthread_join(thread, &same);
    if (!setjmp(back)) {
        count = 1;
        longjmp(back, 1);
    }
    if (!fork())
        _exit(result - count);
    wait(&status);
    if (status || same != &result)
        abort();
}

__attribute__((no_sanitize("memory"))) static void exempt(void) {
    int *p = malloc(sizeof *p);
    sink = *p > 0;
    free(p);
}

int main(int argc, char **argv) {
    void (*const all[])(void) = {copies, bits, every_byte, same_word, read_bytes, read_file, map_file, text, elsewhere, exempt};
    all[atoi(argv[argc - 1])]();
}

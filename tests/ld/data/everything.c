// Uses one of each thing that an executable needs from its linker, and prints "ok".
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char order[8];
static void note(char c) { order[strlen(order)] = c; }
__attribute__((constructor)) static void plain(void) { note('c'); }
__attribute__((constructor(1000))) static void second(void) { note('b'); }
__attribute__((constructor(200))) static void first(void) { note('a'); }
__attribute__((destructor)) static void last(void) { puts(strcmp(order, "abcd") ? order : "ok"); }

static int seven(void) { return 7; }
static int (*pick(void))(void) { return seven; }
int indirect(void) __attribute__((ifunc("pick")));
int (*volatile stored)(void) = indirect;

__attribute__((used, section("registry"))) static int entries[] = {3, 4};
extern int __start_registry[], __stop_registry[];
extern char etext[], edata[], end[], __ehdr_start[];

extern int absent(void) __attribute__((weak));
int tentative __attribute__((common));
const char *const names[] = {"north", "south"};
int (*volatile library_function)(const char *) = atoi;

static _Thread_local char mark = 'm';
static _Thread_local _Alignas(256) long wide;

static void *in_thread(void *result) {
    assert(mark == 'm' && !wide && (size_t)&wide % 256 == 0);
    wide = mark++;
    return result;
}

int main(void) {
    pthread_t thread;
    in_thread(0);
    assert(!pthread_create(&thread, 0, in_thread, 0) && !pthread_join(thread, 0) && mark == 'n');
    int (*volatile taken)(void) = indirect;
    assert(indirect() == 7 && stored() == 7 && taken == stored);
    assert(__stop_registry - __start_registry == 2 && __start_registry[1] == 4);
    assert(!absent && !tentative && !strcmp(names[getpid() > 0], "south"));
    assert(library_function == atoi && library_function("12") == 12);
    assert((char *)main < etext && etext < edata && (char *)&tentative < end);
    assert(!memcmp(__ehdr_start, "\177ELF", 4));
    static char *mine[] = {"COLOUR=teal", 0};
    environ = mine;
    assert(!strcmp(getenv("COLOUR"), "teal"));
    assert(close(-1) == -1 && errno == EBADF && !fflush(stdout));
    note('d');
}

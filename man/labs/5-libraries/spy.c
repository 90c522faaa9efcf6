// Stands in front of the real to_cents, at run time.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

int to_cents(int dollars) {
    int (*real)(int) = (int (*)(int))dlsym(RTLD_NEXT, "to_cents");
    printf("spy: to_cents(%d)\n", dollars);
    return real(dollars);
}

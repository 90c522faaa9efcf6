// An address that is moved, as an integer, by the distance between two objects lies in the second.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define APART __attribute__((noinline)) static

char first[16], second[16];
char *volatile elsewhere = second;

APART int to_the_heap(int index) {
    char small[16] = {0}, *large = malloc(32), *at = small + index;
    at = (char *)((uintptr_t)at + ((uintptr_t)large - (uintptr_t)small));
    large[3] = 1;
    *at = 2;
    int seen = large[3];
    free(large);
    return seen;
}

APART int distance_first(int index) {
    uintptr_t distance = (uintptr_t)elsewhere - (uintptr_t)(first + 1);
    second[3] = 1;
    *(char *)(distance + (uintptr_t)(first + index)) = 2;
    return second[3];
}

int main(void) {
    printf("%d %d\n", to_the_heap(3), distance_first(4));
}

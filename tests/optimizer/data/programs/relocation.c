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

uintptr_t stored_distance;

APART int through_memory(void) {
    second[3] = 1;
    *(char *)((uintptr_t)first + stored_distance) = 2;
    return second[3];
}

APART void measure(uintptr_t *distance, uintptr_t to) {
    *distance += to;
}

APART int between_slots(int index) {
    char from[16], to[16];
    uintptr_t distance = index - (uintptr_t)from;
    measure(&distance, (uintptr_t)to);
    union {
        char *pointer;
        uintptr_t bits;
    } at = {from};
    at.bits += distance;
    to[3] = 1;
    *at.pointer = 2;
    return to[3];
}

// The counter itself is the distance.
APART int in_a_loop(uintptr_t start, uintptr_t end, long row) {
    second[3] = 1;
    for (uintptr_t distance = start; distance != end; distance++)
        ((char *)((uintptr_t)first + distance))[2 * row] = 2;
    return second[3];
}

int main(void) {
    stored_distance = (uintptr_t)&second[3] - (uintptr_t)first;
    printf("%d %d\n", through_memory(), between_slots(3));
    printf("%d\n", in_a_loop(stored_distance - 2, stored_distance, 1));
    printf("%d %d\n", to_the_heap(3), distance_first(4));
}

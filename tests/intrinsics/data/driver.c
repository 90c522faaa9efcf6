// Prints for each caller a checksum of what it makes of some seeded inputs.
#include "driver.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 48, BLOCKS = 24 };

static uint64_t state = 1;

static uint32_t below(uint64_t limit) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (state >> 32) % limit;
}

#define FILL(block, type, value)                                                                   \
    for (size_t at = 0; at < sizeof(Block); at += sizeof(type))                                    \
    memcpy((block)->bytes + at, &(type){value}, sizeof(type))

// Which NaN comes of two depends on their order, so no float or double here is one.
static void fill(Block *block, int round) {
    static const uint8_t extremes[] = {0, 0, 1, 0x7f, 0x80, 0xff};
    switch (round % 4) {
    case 0: FILL(block, uint8_t, below(256)); break;
    case 1: FILL(block, uint8_t, extremes[below(sizeof extremes)]); break;
    case 2: FILL(block, float, below(round * 40) / 8.0F - round); break;
    default: FILL(block, double, below(round * 40) / 8.0 - round); break;
    }
    for (size_t at = 3; at < sizeof(Block); at += 4)
        if ((block->bytes[at] & 0x7f) == 0x7f)
            block->bytes[at - 1] &= 0x7f;
}

int main(void) {
    static Inputs inputs[ROUNDS];
    static Block start[ROUNDS][BLOCKS], memory[BLOCKS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < 8; i++)
            fill(&inputs[round].values[i], round);
        for (int i = 0; i < BLOCKS; i++)
            fill(&start[round][i], round);
        FILL(&inputs[round].small_shorts, uint16_t, below(20));
        FILL(&inputs[round].small_words, uint32_t, below(round + 20));
        FILL(&inputs[round].small_longs, uint64_t, below(round + 20));
    }
    for (const Caller *caller = callers; caller->name; caller++) {
        uint64_t sum = 0, word;
        for (int round = 0; round < ROUNDS; round++) {
            memcpy(memory, start[round], sizeof memory);
            caller->call(&inputs[round], memory);
            for (size_t at = 0; at < sizeof memory; at += sizeof word) {
                memcpy(&word, (char *)memory + at, sizeof word);
                sum = ((sum << 7 | sum >> 57) ^ word) * 0x9e3779b97f4a7c15U;
            }
        }
        printf("%s %016lx\n", caller->name, (unsigned long)sum);
    }
}

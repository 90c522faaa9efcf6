#include "tally.h"

int tally = 100;
static int calls;

void add_to_tally(int amount) {
    calls++;
    tally += amount;
}

static volatile int tally;

int bump(void) {
    return tally++;
}

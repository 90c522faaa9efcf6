#include <stdio.h>

struct tally {
    int count, total;
};

static struct tally add(struct tally tally, int mark) {
    tally.count++;
    tally.total = tally.total + mark;
    return tally;
}

int main(void) {
    struct tally start;
    start.count = 0;
    struct tally tally = add(add(start, 6), 8);
    printf("the average is %d\n", tally.total / tally.count);
}

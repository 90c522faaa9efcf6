#include <stdio.h>

int main(void) {
    int marks[] = {7, 8};
    double average = (marks[0] + marks[1]) / 2;
    printf("the average is %.1f\n", average);
    return 0;
}

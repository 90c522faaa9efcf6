#include <stdio.h>

int main(void) {
    FILE *file = fopen("marks.txt", "r");
    int first = fgetc(file);
    fclose(file);
    return first == EOF;
}

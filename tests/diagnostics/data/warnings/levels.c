/* options: -Wall -Wformat-overflow=2 -Wformat-truncation=2 -Warray-bounds=2 -Wuse-after-free=1 -Wstringop-overflow=1 -O2 -Wstrict-aliasing=2 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct person { char name[4], town[12]; int marks[2]; } person;
char small[8], large[12];

int formats(int n, unsigned char byte) {
    sprintf(large, "%d", n);
    sprintf(small, "%d %d", byte, n % 100);
    sprintf(small, "%d", n); /* warning: may write up to 12 bytes */
    return snprintf(small, sizeof small, "%s", person.town); /* warning: takes up to 12 bytes */
}

int others(struct person *who, int *p, int n) {
    strcpy(person.name, "Margaret");
    who->marks[2] = 0; /* warning: index 2 is outside */
    float *real = (float *)&n; /* warning: aliasing rules */
    if (*real > 0)
        free(p);
    return *p;
}

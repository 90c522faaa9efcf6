/* options: -Wall */
#include <limits.h>
#include <stdio.h>

int past_the_limit(char letter) {
    printf("%s", letter);              /* warning: expects 'char *' */ /* note: write '%c' */
    return INT_MAX + 1;                /* warning: integer overflow */
}

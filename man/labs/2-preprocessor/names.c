#include <stdio.h>

#ifndef LIMIT
#define LIMIT 10
#endif

#define QUOTE(x) #x
#define QUOTE_VALUE(x) QUOTE(x)

int main(void) {
    puts(QUOTE(LIMIT));
    puts(QUOTE_VALUE(LIMIT));
#if LIMIT > 100
    puts("that is a lot");
#endif
    return 0;
}

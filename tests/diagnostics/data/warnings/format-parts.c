/* options: -Wall -Wformat-signedness */
#include <monetary.h>
#include <stdio.h>
#include <time.h>

static const char greeting[] = "%s";

void f(int i, unsigned char byte, char *s, const int *fixed, struct tm *t) {
    printf("%-+8.3d %#x %05u %%", i, byte, byte);
    printf(i ? "%d" : "none", i);
    printf("%#d", i);           /* warning: has the flag '#' */
    printf("%--d", i);          /* warning: repeats the flag '-' */
    printf("%-05d", i);         /* warning: '-' overrules */
    printf("%.2c", i);          /* warning: has a precision */
    printf("%hs", s);           /* warning: has the length 'h' */
    printf("%u", i);            /* warning: expects 'unsigned int' */
    printf("%2$d", i, i);       /* warning: must also use '1$' */
    printf("%1$d %d", i, i);    /* warning: mixes two styles */
    printf("%3$d", i);          /* warning: the number of no argument */
    printf("");                 /* warning: the format is empty */
    printf("a\0b");             /* warning: and ends there */
    printf(i ? "%d" : "%s", i); /* warning: expects 'char *' */
    printf(greeting, i);        /* warning: expects 'char *' */
    printf("%d", &i);           /* warning: has type 'int *' */ /* note: remove the '&' */
    scanf("%d", fixed);         /* warning: something constant */
    scanf("%0s", s);            /* warning: a width of zero */
    scanf("%[abc", s);          /* warning: lacks its closing ']' */
    scanf("%.2d", &i);          /* warning: has a precision */
    strftime(s, 9, "%Y-%m-%d %-H %Ey %%", t);
    strftime(s, 9, "%q", t);    /* warning: is not a conversion */
    strftime(s, 9, "%Ea", t);   /* warning: has the flag 'E' */
    strfmon(s, 9, "%=*#5n", 1.0);
    strfmon(s, 9, "%n", i);     /* warning: expects 'double' */
}

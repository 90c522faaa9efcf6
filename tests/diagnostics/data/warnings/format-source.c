/* options: -Wall -Wformat=2 -std=gnu2x */
#include <libintl.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

static const char fixed[] = "fixed\n";
static const char *const pointed = "pointed\n";

void formats(char *text, int count, va_list list) {
    char changing[] = "changing";
    printf(text);        /* warning: has no arguments */
    printf(changing);    /* warning: has no arguments */
    printf(text, count); /* warning: cannot be checked */
    printf(count ? text : "none"); /* warning: has no arguments */
    printf(gettext(text));         /* warning: has no arguments */
    printf(count ? "some" : "none");
    printf(gettext("hello"));
    printf(ngettext("%d file", "%d files", count), count);
    printf(fixed);
    printf(pointed);
    printf(&"  indented"[count]);
    vprintf(text, list);
}

void widths(int8_t tiny, uint64_t wide, int_fast32_t fast) {
    printf("%w8d %w64x %wf32i", tiny, wide, fast);
    printf("%w32u", wide); /* warning: expects 'unsigned int' */
    sscanf("1", "%w8d", &tiny);
}

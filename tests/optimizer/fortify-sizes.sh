# _FORTIFY_SOURCE lets a write fill each kind of object, and stops one that is a byte longer.
cat >main.c <<'END'
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#define OPAQUE __attribute__((noipa))
struct record { char name[8], note[32]; int end; };
struct pair { long a, b; };
extern char elsewhere[8];
OPAQUE __attribute__((alloc_size(2, 3))) void *take(struct pair p, int count, short size);
void *take(struct pair p, int count, short size) { return malloc(99); }
OPAQUE void *plain(size_t size) { return malloc(99); }
struct { void *(*get)(size_t) __attribute__((alloc_size(1))); } hooks = {plain};
typedef void *Getter(size_t) __attribute__((alloc_size(1)));
OPAQUE __attribute__((access(write_only, 1, 2))) void fill(short *to, int count, const char *text) {
    strcpy((char *)to, text);
}
OPAQUE void use(void *p) {}
#define CASE(n, room) case n: { void *to = room; strcpy(to, text); use(to); break; }
int main(int count, char **words) {
    const char *text = words[2];
    int one = count - 2, eight = count + 5;
    char buffer[12], vla[eight], *at, *start;
    struct record *record = plain(0);
    Getter *volatile getter = plain;
    switch (atoi(words[1])) {
    CASE(1, realloc(plain(0), 8))
    CASE(2, take((struct pair){0}, 2, 4))
    CASE(3, hooks.get(8))
    CASE(4, getter(8))
    CASE(5, reallocarray(NULL, 4, 2))
    CASE(6, strdup("1234567"))
    CASE(7, elsewhere)
    CASE(8, one ? aligned_alloc(8, 8) : alloca(4))
    case 9: { char *name = one ? record->name : record->note + 30; strcpy(name, text); break; }
    // The rest need level 3.
    CASE(10, malloc(eight))
    CASE(11, calloc(one + 1, 4))
    CASE(12, alloca(eight))
    CASE(13, vla)
    CASE(14, buffer + one + 3)
    CASE(15, one ? (char *)malloc(eight + 2) + 2 : buffer)
    CASE(16, strndup(words[0], eight - 1))
    CASE(17, take((struct pair){0}, one, eight))
    case 18: fill(plain(0), 4, text); break;
    case 19:
        for (at = malloc(eight + 3); count--; at++)
            use(at);
        strcpy(at, text);
        use(at);
        break;
    case 20:
        at = calloc(1, eight);
        return !getcwd(one ? NULL : at, 4096) || read(0, at, strlen(text) + 1) < 0;
    case 21: strcpy(&record->note[eight * 3], text); break;
    // These never overflow.
    case 22: strcpy(record->note + (one - 9), "x"), memcpy(record->name + one, text, strlen(text)); break;
    case 23:
        at = record->name;
        while (one--)
            at = record->note;
        strcpy(at, text);
        break;
    case 24:
        start = malloc(4), at = start + one, use(at);
        at += (char *)realloc(start, 1 << 20) - start;
        strcpy(at, text);
        use(at);
        break;
    case 25: at = record->name; __asm__("" : "=r"(at) : "0"(record)); strcpy(at, text); break;
    }
    return 0;
}
END
echo 'char elsewhere[8];' >other.c
for level in -O1 -O2; do
    for fortify in 2 3; do
        mini-cc "$level" -D_FORTIFY_SOURCE=$fortify main.c other.c
        for case in $(seq 25); do
            ./a.out "$case" 1234567 <main.c || fail "case $case is stopped though it fits"
            if ((case > 21)); then
                ./a.out "$case" much-too-long || fail "case $case is stopped"
            elif ((case < 10 || fortify == 3)); then
                exits 134 ./a.out "$case" 12345678 <main.c 2>stderr
                has stderr "buffer overflow detected"
            fi
        done
    done
done

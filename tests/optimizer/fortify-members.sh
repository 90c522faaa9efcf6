# _FORTIFY_SOURCE=2 stops an overflow from one member into the next, and raises no false alarm.
cat >main.c <<'END'
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define INLINE static inline __attribute__((always_inline))
struct record {
    char name[8], note[32];
    union { char few[4], many[32]; };
    char tail[1];
};
#define RECORD_OF(pointer, member) ((struct record *)((pointer) - offsetof(struct record, member)))
INLINE void put(int skipped, char *to, const char *text) { strcpy(to + skipped, text); }
INLINE void put_second(char *to, const char *text) { strcpy(to + 1, text); }
INLINE void put_note(char *name, const char *text) { strcpy(RECORD_OF(name, name)->note, text); }
INLINE void put_tail(char *note, const char *text) { strcpy(RECORD_OF(note, note)->tail, text); }
struct record *volatile somewhere;
int main(int count, char **words) {
    struct record local, *p = (somewhere = calloc(2, sizeof *p), somewhere);
    const char *text = words[2];
    switch (atoi(words[1])) {
    case 1: strcpy(local.name, text); return strcmp(local.name, text);
    case 2: strcpy(p->name, text); break;
    case 3: sprintf(&p[count - 2].name[2], "%s", text); break;
    case 4: put_second(p->name, text); break;
    case 5: strncpy(p->name, text, strlen(text)); break;
    case 6: memcpy(p->name, text, strlen(text)); break;
    case 7: strcpy(p->tail, text); break;
    case 8: strcpy(p->few, text); break;
    case 9: put_note(p->name, text); break;
    case 10: put_tail(p->note, text); break;
    case 11: strcpy((char *)p, text); break;
    case 12: strcpy(p->name + offsetof(struct record, note), text); break;
    case 13: put(8, p->name, text); break;
    }
    return __builtin_object_size(p->name + 3, 1) != 5 || __builtin_object_size(p->note, 3) != 32 ||
           __builtin_object_size(p->name, 0) != -1ul || __builtin_object_size(p->tail, 3) != 0;
}
END
for level in -Og -O2; do
    mini-cc "$level" -D_FORTIFY_SOURCE=2 main.c
    for overflow in 1 2 3 4 5; do
        ./a.out "$overflow" fits
        exits 134 ./a.out "$overflow" much-too-long 2>stderr
        has stderr "buffer overflow detected"
    done
    for allowed in 6 7 8 9 10 11 12 13; do
        ./a.out "$allowed" much-too-long
    done
done
mini-cc -O2 -D_FORTIFY_SOURCE=1 main.c
./a.out 2 much-too-long

/* Attributes that gcc ignores where they stand, and layouts that follow from that. */
struct a { char c; __attribute__((packed)) struct { char d; int i; }; }; /* warning: is ignored */
struct b { char c; int *__attribute__((packed)) p; };                    /* warning: is ignored */
struct c { char c; double v __attribute__((vector_size(32))); };
_Static_assert(sizeof(struct a) == 12 && sizeof(struct b) == 16 && sizeof(struct c) == 64, "");

int x __attribute__((section("one")));
extern int x __attribute__((section("two")));                            /* warning: already has one */

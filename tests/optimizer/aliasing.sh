# Which stores make the compiler load again. Each case stores 77, stores elsewhere, and reads back.
cat >types.h <<'END'
#include <math.h>
#include <stdlib.h>
typedef float __attribute__((may_alias)) AnyFloat;
typedef float Four __attribute__((vector_size(16)));
struct Point { int x, y; float weight; };
struct Prefix { int x, y; };
struct Bits { int low : 9, high : 9; int whole; };
struct Flags { char first, second; };
struct Packet { char bytes[16]; int size; };
struct Cell { int tag; union { int number; float real; } as; };
struct __attribute__((packed)) Loose { char first; float real; };
union Both { struct Point point; float reals[3]; };
END

# folds PARAMETERS PLACE STATEMENT [OPTION]: whether the value is still known after the statement.
folds() {
    echo "void lost(void); void f($1) { $2 = 77; $3; if ($2 != 77) lost(); }" |
        mini-cc -w -O2 ${4:+"$4"} -include types.h -S -x c - -o out.s || fail "cannot compile $3"
    ! grep -q lost out.s
}
apart() { folds "$@" || fail "$3 is taken to change $2"; }
together() { ! folds "$@" || fail "$3 is taken not to change $2"; }

apart 'int *p, float *q' '*p' '*q = 1'
apart 'long *p, void **q' '*p' '*q = 0'
apart 'struct Point *p, struct Point *q' 'p->x' 'q->y = 1'
apart 'struct Point *p, struct Point *q, int i' 'p->x' 'q[i].weight = 1'
apart 'struct Bits *p, struct Bits *q' 'p->whole' 'q->high = 1'
apart 'struct Packet *p, int i' 'p->size' 'p->bytes[i] = 1'
apart 'int *p, struct Flags *q' '*p' 'q->second = 1'
apart 'struct Cell *p, struct Cell *q' 'p->tag' 'q->as.real = 1'
apart 'int *restrict p, int *q' '*p' '*q = 1'
apart 'int *p, char *restrict q, int n' '*p' 'while (n--) *q++ = n' -fno-strict-aliasing
apart 'struct Point **p, struct Cell **q' '*p' '*q = 0'
apart 'int *p, int n' '*p' 'int *q = malloc(400); void keep(int *); keep(q); *p = 77; while (n--) *q++ = n'
apart 'int *p, int n, int i' 'p[i]' 'int own[9]; void keep(int *); keep(own); p[i] = 77; own[n] = 1'
apart 'int **p, int i' '**p' 'int *q = malloc(40); **p = 77; if (q) q[i] = 1'
apart 'long *p, double *q' '*p' '*q = sin(*q)'

together 'int *p, float *q' '*p' '*q = 1' -fno-strict-aliasing
together 'int *p, float *q' '*p' '*q = 1' -O1
together 'int *p, unsigned *q' '*p' '*q = 1'
together 'long *p, long long *q' '*p' '*q = 1'
together 'int *p, char *q' '*p' '*q = 1'
together 'int *p, char (*q)[4]' '*p' '(*q)[1] = 1'
together 'struct Flags *p, char *q' 'p->second' '*q = 1'
together 'int *p, AnyFloat *q' '*p' '*q = 1'
together 'int *p, Four *q' '*p' '*q = (Four){1}'
together 'int *p, Four *q, int i' '*p' '(*q)[i] = 1'
together 'int *p, float *q, float x' '*p' '__builtin_memcpy(q, &x, 4)'
together 'int *p, struct Loose *q' '*p' 'q->real = 1'
together 'int *p, struct Point *q' '*p' 'q->y = 1'
together 'struct Point *p, struct Prefix *q' 'p->y' 'q->y = 1'
together 'struct Point *p, struct Point *q, struct Point *r' 'p->y' '*q = *r'
together 'struct Point *p, struct Packet *q, int i' 'p->y' 'q->bytes[i] = 1'
together 'struct Cell *p, struct Cell *q' 'p->as.number' 'q->as.real = 1'
together 'union Both *p, union Both *q' 'p->point.y' 'q->reals[1] = 1'
together 'int *p, long *q' '*p' '*(float *)q = 1'
together 'int *p, int i' '*p' 'float *q = (float *)p; q[i] = 1'
together 'int *p, int n' '*p' 'for (float *q = (float *)p; n--; q += 3) *q = 1'
together 'int *p, int n, long m' '*p' 'for (float *q = (float *)p; n--; q += m) *q = 1'
together 'int *restrict p, int *q, int n' '*p' '*(n ? p : q) = 1'
together 'int *restrict p, int **q, int **r' '*p' '*q = p; **r = 1'
together 'struct Point **p, void **q' '*p' '*q = 0'
together 'int *p, double *q' '*p' '*q = sin(*q)'
together 'int **p, int **r' '**p' 'int *q = malloc(40); *r = q; **p = 77; *q = 1'
together 'int *p, int *old' 'p[0]' 'int own[9]; void keep(int *); keep(own); p += own - old; p[0] = 77; own[1] = 1'

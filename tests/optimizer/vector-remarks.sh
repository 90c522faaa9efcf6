# -fopt-info-vec tells, at the loop's own line, what was vectorised and what stood in the way.
cat >t.c <<'END'
#define EACH for (int i = 0; i < n; i++)
void g(void);
void apart(int *restrict a, int *b, int n) { EACH a[i] = b[i] + 1; }
void unknown(int *a, int *b, int n) { EACH a[i] = b[i] + 1; }
void calling(int *a, int n) { EACH { a[i] = 1; g(); } }
void chained(int *a, int n) { EACH a[i + 2] = a[i] * a[i + 1]; }
void sometimes(int *a, int n) { EACH if (a[i] < 0) a[i] = n; }
void gathering(int *a, int *b, int n) { EACH a[i] = b[a[i]]; }
void dividing(int *a, int n) { EACH a[i] /= n; }
int searching(int *a, int n) { EACH if (a[i] == n) return i; return -1; }
float product(float *a, int n) { float p = 1; EACH p *= a[i]; return p; }
void row(int *restrict a, int *b) { a[0] = ~b[0]; a[1] = ~b[1]; a[2] = ~b[2]; a[3] = ~b[3]; }
END
mini-cc -O2 -S -fopt-info-vec-all t.c 2>all
has all "^t.c:3:.* optimized: the loop is vectorised, to do [0-9]* turns at a time$"
has all "^t.c:4:.* optimized: .* turns at a time if its arrays turn out not to overlap$"
has all "^t.c:5:.* missed: the loop is not vectorised: it calls a function$"
has all "^t.c:6:.* missed: .*: each turn needs "
has all "^t.c:7:.* missed: .*: it stores only on some turns$"
has all "^t.c:8:.* missed: .*: an address does not move on by the same constant on each turn$"
has all "^t.c:9:.* missed: .*: vectors of integers cannot be divided by a variable$"
has all "^t.c:10:.* missed: .*: it may stop in the middle of a turn$"
has all "^t.c:11:.* missed: .*; -ffast-math allows that$"
has all "^t.c:12:.* optimized: 4 stores, and what they store, are done as one vector$"

# The advice is good, and the short form tells only of successes.
mini-cc -O2 -S -ffast-math -fopt-info-vec t.c 2>told
has told "^t.c:11:.* optimized: the loop is vectorised"
lacks told missed

# A -W option is refused just where gcc 12 refuses it, and one that does nothing here is no secret.
echo 'int x;' >a.c
cp a.c b.c
for option in -Wmade-up -Wshorten-64-to-32 -Werror=made-up -Wno-error=made-up -Werror= -Wall=1 \
    -Wformat=3 -Wno-format=2 -Wformat= -Wshadow=some -Wframe-larger-than -Wstack-usage=1x -Wreorder; do
    exits 1 mini-cc -Werror "$option" -c a.c 2>stderr
    has stderr "error: .*'$option'"
done
exits 1 mini-cc1 -Wmade-up a.c -o a.s 2>stderr
exits 1 mini-cc -Werror=shadw -c a.c 2>stderr
has stderr "did you mean '-Werror=shadow'"
mini-cc -Werror -Wno-made-up -Wlogical-op -Wcast-align=strict -Wstack-usage=4KiB -Wlarger-than-100 \
    -Wno-error=stringop-overflow= -Wno-frame-larger-than -Werror=all -Werror=unused \
    -Werror-implicit-function-declaration -Wmacro-side-effects -c a.c 2>stderr
equal "$(cat stderr)" ""
mini-cc -Wreorder -Werror -Wno-error -c a.c b.c 2>stderr
equal "$(grep -c 'but not for C' stderr)" 1
mini-cc -Werror -Wno-reorder -c a.c 2>stderr

mini-cc -Werror -Werror=odr -Werror=inline -Werror=packed -Wno-error=packed -c a.c b.c 2>stderr
equal "$(cat stderr)" \
    "mini-cc: note: not enforced, since mini makes no such check: -Werror=odr, -Werror=inline"
mini-cc -Werror=odr -shared a.o -o a.so 2>stderr
equal "$(cat stderr)" ""
printf '#pragma GCC diagnostic %s\n' 'error "-Wodr"' 'error "-Wodr"' 'ignored "-Winline"' >pragma.c
mini-cc -Werror -c pragma.c 2>stderr
equal "$(cat stderr)" "pragma.c:1: note: not enforced, since mini makes no such check: -Wodr"
echo '#pragma GCC diagnostic ignored "-Wmade-up"' >pragma.c
exits 1 mini-cc -Werror -c pragma.c 2>stderr
has stderr "Werror=pragmas"

# A part of -Wshadow does not turn on the whole, and a later level of -Wformat holds.
echo 'int x, printf(const char *, ...); int f(char *x) { return printf(x); }' >level.c
mini-cc -Werror -Wshadow=local -Wformat=2 -Wformat -c level.c
exits 1 mini-cc -Werror=format=2 -c level.c 2>stderr

cat >frame.c <<'END'
void use(char *);
void small(void) { char room[100]; use(room); }
void large(void) { char room[3000]; use(room); }
void growing(int count) { char room[count]; use(room); }
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wframe-larger-than="
void excused(void) { char room[3000]; use(room); }
#pragma GCC diagnostic pop
END
for level in -O0 -O2; do
    exits 1 mini-cc "$level" -Werror=frame-larger-than=1kB -c frame.c 2>stderr
    has stderr "frame.c:3:.* 'large' takes 30.. bytes, which is more than 1000"
    equal "$(grep -c error: stderr)" 1
    mini-cc "$level" -Wstack-usage=2048 -c frame.c 2>stderr
    equal "$(grep -c warning: stderr)" 3
    mini-cc "$level" -Werror -Wframe-larger-than=0 -Wno-frame-larger-than -c frame.c
done

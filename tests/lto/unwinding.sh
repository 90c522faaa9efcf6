# Cleanups run, and longjmp returns, through code from other files.
cat >leave.c <<'EOF2'
#include <pthread.h>
#include <setjmp.h>
void leave_thread(void) { pthread_exit(0); }
void leave_by(jmp_buf place, int value) { longjmp(place, value); }
EOF2
cat >guarded.c <<'EOF2'
#include <stdio.h>
void leave_thread(void);
static void say(const char **name) { puts(*name); }
void NAME(void (*next)(void)) {
    __attribute__((cleanup(say))) const char *name = __func__;
    if (next)
        next();
    leave_thread();
}
EOF2
cat >main.c <<'EOF2'
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
void outer(void (*)(void)), inner(void (*)(void)), leave_by(jmp_buf, int);
static void middle(void) { inner(0); }
static void *run(void *nothing) { outer(middle); return nothing; }
int main(void) {
    jmp_buf place;
    pthread_t thread;
    if (!setjmp(place))
        leave_by(place, 2);
    pthread_create(&thread, 0, run, 0);
    pthread_join(thread, 0);
    puts("done");
}
EOF2
for name in outer inner; do
    mini-cc -O2 -flto -fexceptions -DNAME=$name -c guarded.c -o $name.o
done
for options in "" -fexceptions "-fexceptions -static-pie"; do
    # shellcheck disable=SC2086
    mini-cc -O2 -flto $options -pthread main.c outer.o inner.o leave.c -o program
    equal "$(./program | paste -sd ' ')" "inner outer done"
done

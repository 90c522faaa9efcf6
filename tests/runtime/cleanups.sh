# Under -fexceptions, cleanups run when a thread exits or is cancelled, or a C++ exception passes.
cat >thread.c <<'END'
#include <pthread.h>
#include <unistd.h>
static int cancels;
void leave(void) {
    if (!cancels)
        pthread_exit(0);
    pthread_cancel(pthread_self());
    pause();
}
static void *start(void *test) { ((void (*)(void))test)(); return 0; }
void run_and_unwind(void (*test)(void)) {
    pthread_t thread;
    pthread_create(&thread, 0, start, test);
    pthread_join(thread, 0);
}
int count_failures(void);
int main(void) { return count_failures() || (cancels = 1, count_failures()); }
END
cat >throw.cc <<'END'
extern "C" {
void leave() { throw 1; }
void run_and_unwind(void (*test)()) { try { test(); } catch (int) {} }
int count_failures();
}
int main() { return count_failures(); }
END
mini-cc -c thread.c
g++ -c throw.cc
for flags in -O0 '-Og -g' '-O1 -fcf-protection -masm=intel' '-Os -ffunction-sections' \
    '-O2 -fnon-call-exceptions' '-O2 -fno-asynchronous-unwind-tables'; do
    # shellcheck disable=SC2086
    mini-cc $flags -fexceptions -fPIC -c "$HERE/data/cleanups.c"
    for kind in -pie -static; do
        mini-cc "$kind" thread.o cleanups.o -lm -Wl,--gc-sections
        ./a.out
    done
    mini-cc throw.o cleanups.o -lm -l:libstdc++.so.6
    ./a.out
done

mini-cc -shared cleanups.o -lm -o libcleanups.so
mini-cc thread.o ./libcleanups.so
./a.out
mini-cc thread.o cleanups.o -lm -latomic
./a.out
mini-cc -O2 -fexceptions -S "$HERE/data/cleanups.c"
g++ -static throw.o cleanups.s
./a.out

# Only a program that unwinds needs libgcc_s, and only a function with cleanups has a table.
echo 'int puts(const char *); int main(void) { return puts("") < 0; }' >plain.c
mini-cc -fexceptions -S plain.c -o with.s
mini-cc -S plain.c -o without.s
cmp with.s without.s
mini-cc with.s
mini-readelf -d a.out >dynamic
lacks dynamic libgcc_s

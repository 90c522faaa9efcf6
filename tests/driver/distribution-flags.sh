# The flags with which distributions build their packages are taken, and do what they say.
cat >main.c <<'END'
#include <stdio.h>
_Thread_local int calls;
int main(int argc, char **argv) {
    char line[10000];
    sprintf(line, "%d %d", argc, ++calls);
    return puts(line) < 0 || !argv;
}
END
common="-g -O2 -Wformat -Werror=format-security -fstack-clash-protection -fcf-protection -Wl,-z,relro"
debian="-Werror=implicit-function-declaration -ffile-prefix-map=$PWD=. -fstack-protector-strong
        -Wdate-time -D_FORTIFY_SOURCE=2"
ubuntu="-fno-omit-frame-pointer -mno-omit-leaf-frame-pointer -flto=auto -ffat-lto-objects
        -D_FORTIFY_SOURCE=3 -Wl,-Bsymbolic-functions"
fedora="-fexceptions -grecord-gcc-switches -pipe -Wall -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3
        -Wp,-D_GLIBCXX_ASSERTIONS -m64 -march=x86-64 -mtune=generic -fasynchronous-unwind-tables
        -mtls-dialect=gnu2 -Wl,--as-needed -Wl,-z,pack-relative-relocs -Wl,-z,now -Wl,--build-id=sha1"
arch="-fno-plt -fexceptions -Wl,-O1 -Wl,--sort-common"
for flags in "$debian" "$ubuntu" "$fedora" "$arch"; do
    # shellcheck disable=SC2086
    mini-cc $common $flags main.c 2>messages
    equal "$(./a.out)$(cat messages)" "1 1"
done

# A stack with one guard page, and other memory below that. Each function steps over the guard
# unless it probes.
cat >clash.c <<'END'
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>
enum { PAGE = 4096, SIZE = 64 * PAGE };
static volatile int size = SIZE / 2 + 8 * PAGE;
static __attribute__((noinline)) void use(volatile char *memory) { *memory = 1; }
static void fixed(void) { char array[SIZE / 2 + 8 * PAGE]; use(array); exit(0); }
static void varying(void) { char array[size]; use(array); exit(0); }
static void aligned(void) { _Alignas(64) char array[SIZE / 2 + 8 * PAGE]; use(array); exit(0); }
int main(int argc, char **argv) {
    char *memory = mmap(0, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (argc == 2)
        mprotect(memory + SIZE / 2, PAGE, PROT_NONE);
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = memory, .ss_size = SIZE};
    makecontext(&context, (void (*[])(void)){fixed, varying, aligned}[atoi(argv[1])], 0);
    return setcontext(&context);
}
END
mini-cc clash.c -o careless
for flags in -O0 -O2 -masm=intel; do
    mini-cc "$flags" -fstack-clash-protection clash.c -o careful
    for function in 0 1 2; do
        ./careless $function
        ./careful $function unguarded
        exits 139 ./careful $function 2>/dev/null
    done
done

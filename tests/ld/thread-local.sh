# Every model of thread-local storage, in every kind of output.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

cat >library.c <<'END'
_Thread_local int exported = 5;
static _Thread_local int first = 1, second;
int step(void) { return exported++ + first++ + (second += 10); }
END
cat >main.c <<'END'
extern _Thread_local int exported;
_Thread_local long own = 100;
int step(void);
int main(void) { int a = step(), b = step(); return !(a == 16 && b == 28 && exported + own == 107); }
END
for model in -ftls-model={global,local}-dynamic -ftls-model=initial-exec -mtls-dialect=gnu2 -fno-plt \
    -mcmodel=large; do
    gcc -c -O2 -fPIC "$model" library.c main.c
    link_c main.o library.o -o together
    ./together
    [[ $model == *local* ]] && continue # which promises that the variable is in the same module
    link_c -shared library.o -o libstep.so
    link_c main.o ./libstep.so -o apart
    ./apart
    [[ $model == *large ]] && continue # whose calls cannot be rewritten
    link_c -static main.o library.o -o static
    ./static
    nm -D apart together >imports
    lacks imports __tls_get_addr
done

gcc -c -O2 -fno-pic library.c
refuses 'TPOFF32.*-fPIC' link_c -shared library.o
compile plain 'extern int errno; int main(void) { return errno; }'
refuses "'errno' is an ordinary symbol here.*libc.so.6 is thread-local" link_c plain.o

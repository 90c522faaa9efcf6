# Blocks that nothing points to are reported at exit, where they were made.
cp "$HERE/data/address/leaks.c" .
default_checks
grep -n '; // ' leaks.c | sed -E 's|:.* // | |' | sort >expected

for options in '-fsanitize=address -O0' '-fsanitize=address -O2' '-fsanitize=leak -O0'; do
    # shellcheck disable=SC2086
    mini-cc -w $options leaks.c
    exits "$([[ $options == *leak* ]] && echo 23 || echo 1)" ./a.out >output 2>report
    has output 'output is not lost'
    sed -nE 's/^leaks.c:([0-9]+):[0-9]+: runtime error: /\1 /p' report | sort | diff expected -
    equal "$(grep -c 'runtime error' report)" 3
done
ASAN_OPTIONS=detect_leaks=0 ./a.out >output
LSAN_OPTIONS=exitcode=7 exits 7 ./a.out >output 2>report

# A variable of a function that has not returned still holds its block.
cat >exit.c <<'END'
#include <sanitizer/lsan_interface.h>
#include <stdlib.h>
int main(void) {
    void *plain = malloc(1), *guarded[] = {malloc(2)};
    exit(__lsan_do_recoverable_leak_check() + !plain + !guarded);
}
END
mini-cc -w -fsanitize=address exit.c
./a.out

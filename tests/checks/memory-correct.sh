# -fsanitize=memory is silent on correct programs, whoever wrote their memory, and obeys its options.
for options in '-O0 -fsanitize=memory' '-O2 -fsanitize=address,undefined,memory'; do
    # shellcheck disable=SC2086
    mini-cc -w $options "$HERE/data/memory/correct.c"
    for part in {0..9}; do
        ./a.out "$part" >output 2>report || fail "part $part with $options: $(cat report)"
        equal "$(cat report)" ''
    done
done

# Another file writes every value to one byte. Only if it is checked can single bytes be judged.
echo 'void put(char *to, int byte) { *to = byte; } int test(int *p) { return *p ? 3 : 4; }' >other.c
cat >main.c <<'END'
#include <stdlib.h>
void put(char *to, int byte);
int test(int *p);
int main(int argc, char **argv) {
    char fresh[8];
    if (argc == 2)
        return fresh[argc] ? 5 : 6;
    if (argc == 3)
        return test(malloc(4));
    for (int i = 0; i < 256; i++) {
        char bytes[8];
        put(bytes, i);
        if (bytes[0] != (char)i)
            return 2;
    }
}
END
mini-cc -c other.c
mini-cc -w -fsanitize=memory main.c other.o
./a.out
exits 3 ./a.out in other
mini-cc -fsanitize=memory -fPIC -shared other.c -o libother.so
mini-cc -w -fsanitize=memory main.c ./libother.so
./a.out
refuses "^main.c:7:16: .* element 2 of 'fresh' was never set" ./a.out here
refuses "^other.c:1:.*'\*p' is used, but the block from malloc was never set" ./a.out in other
has stderr '^main.c:9:21: note: it was allocated here'

cat >list.c <<'END'
#include <stdarg.h>
#include <stdio.h>
void say(const char *format, ...) { va_list list; va_start(list, format); vprintf(format, list); }
int main(int argc, char **argv) { int n; if (argc > 1) n = 1; say("%s %f %d", "a", 1.0, n); }
END
mini-cc -w -fsanitize=memory list.c
equal "$(./a.out set)" 'a 1.000000 1'
refuses "vprintf is given a value in 'list' that was never set" ./a.out

# Recovery reports each place once. Leaks are not looked for unless that was asked.
cat >twice.c <<'END'
#include <stdlib.h>
int main(void) {
    int *p = malloc(8), count = 0;
    for (int i = 0; i < 2; i++)
        count += (p[i] > 0) + (p[i] > 1);
    return 7;
}
END
mini-cc -fsanitize=memory -fsanitize-recover=memory twice.c
ASAN_OPTIONS='' exits 7 ./a.out 2>report
equal "$(grep -c 'runtime error' report)" 2
MSAN_OPTIONS=halt_on_error=1:exitcode=9 exits 9 ./a.out 2>report
refuses "'-fsanitize=memory' cannot be used with '-static'" mini-cc -fsanitize=memory -static twice.c

# A check reads no further than the function would, where a string ends with the last page.
cat >edge.c <<'END'
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
int main(int argc, char **argv) {
    char *end = (char *)mmap(0, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + 4096;
    munmap(end, 4096);
    for (char *text = end - 1; text > end - 20; *--text = '1')
        if (!strncmp(text, "_GLOBAL_", 8) || !strcmp(text, "other") || strchr(text, 'x') || atof(text) < 0)
            return 2;
    return argc > 1 ? *end : 0;
}
END
mini-cc -fsanitize=memory edge.c
./a.out
ASAN_OPTIONS='' exits 1 ./a.out crash 2>report
has report '^SUMMARY: MemorySanitizer: SEGV'

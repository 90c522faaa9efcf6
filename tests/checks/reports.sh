# What every check's report has: values, calls, crashes, and the settings that change it.
cp "$HERE/data/reports.c" .
default_checks
ulimit -s 8192 -c 0
run() { exits "$1" ./a.out "$2" 2>report; }
count() { equal "$(sed -n '/runtime error/p' report | wc -l)" "$1"; }

for flags in -O2 '-O2 -static' '-gdwarf-4 -no-pie' -O0; do
    # shellcheck disable=SC2086
    mini-cc -w -fsanitize=undefined $flags reports.c
    run 0 a
    has report '^    in add at reports.c:18$' '^    called from main at reports.c:70$'
    lacks report __mini 'C library'
    run 0 s
    has report 'called from handle at reports.c:41' 'called from main'
    run 0 m
    count 1
    run 0 f
    count 2
    run 139 c
    has report '^reports.c:71:.*through a NULL pointer'
    for kind in o t; do
        run 139 $kind
        has report "^reports.c:23:.*stack overflow.*'deeper'" 'more times' 'overflow at reports.c:27'
    done
    [[ $flags == -O2* ]] && continue
    run 0 v
    has report ' colour = GREEN$' ' s.bits = -2$' " letter = 'x'$" ' text = "hello"$' ' flag = true$' \
        ' s = \{.side = 0.1, .name = "a\\n", .bits = -2, .next = NULL\}$' ' row = \{4, -5\}$' \
        ' cut = "no" with no' ' many = \{0(, 0)+, \.\.\.\}$' ' row\[1\] = -5$' ' colours = -'
    lacks report ' (n|fresh|sink) = [-0-9]'
done

run 139 r
has report '^reports.c:63:.*address 8'
run 139 k
count 0

# Settings.
UBSAN_OPTIONS=halt_on_error=1 run 1 a
UBSAN_OPTIONS='unknown=3,halt_on_error=true exitcode=7' run 7 a
UBSAN_OPTIONS=halt_on_error=1:abort_on_error=1 run 134 a
count 1
UBSAN_OPTIONS=print_stacktrace=0:print_summary=0:color=always run 0 a
lacks report 'called from' SUMMARY
has report $'\e''\[1;31mruntime error'
UBSAN_OPTIONS="log_path='the log'" run 0 a
count 0
has the\ log.[0-9]* 'runtime error'
UBSAN_OPTIONS=handle_segv=0 run 139 c
count 0

# A source that has changed is not quoted, and the first line needs no debug information.
sed -i 1d reports.c
run 0 a
has report '^   18 \| most \+ n$'
mini-strip a.out
run 0 a
has report '^reports.c:18:12: runtime error: signed integer overflow: 2147483647 \+ 2 '

echo 'const char *__asan_default_options(void) { return "exitcode=9"; }' >defaults.c
mini-cc -w -fsanitize=address,undefined reports.c defaults.c
run 9 o
has report '^SUMMARY: AddressSanitizer: stack-overflow reports.c:22:'
ASAN_OPTIONS=exitcode=5 run 5 c

# A checked library in a program that is not.
echo 'int twice(int n) { return 2 * n; }' >library.c
echo 'int twice(int); int main(void) { return twice(2000000000) == 0; }' >user.c
mini-cc -fsanitize=undefined -shared -fPIC library.c -o library.so
mini-cc user.c ./library.so
run 0 ''
has report '2 \* 2000000000 is more' 'where n = 2000000000' 'in twice at library.c:1' 'called from main$'

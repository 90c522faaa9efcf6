# The address space, from a file and from a live process.
# shellcheck source=tests/explain/data/common.sh
source "$HERE/data/common.sh"

cat >waits.c <<'EOF'
#include <stdio.h>
#include <stdlib.h>
int counter = 1;
char zeroed[100000];
int main(void) {
    int local;
    printf("%p %p %p %p %p %p %p\n", (void *)main, (void *)"text", (void *)&counter,
           (void *)&zeroed[99999], malloc(1), (void *)&local, (void *)stdout);
    fflush(stdout);
    return getchar() != EOF;
}
EOF

for options in -O0 '-O2 -no-pie'; do
    # shellcheck disable=SC2086
    mini-cc -g $options waits.c -o waits
    mini-explain waits >out
    check_text chart out waits
    has out '\| code +\| r-x .* \.text' '\| data +\| rw- '
    address=$(nm waits | sed -n 's/ T main$//p')
    mini-explain waits --address "$address" --address 7fffffff >out
    has out ' is in code \(r-x\)$' 'symbol +main\+0x0 in waits$' 'source +waits\.c:[57]$' \
        '^0x7fffffff is in none of'

    coproc WAITS { exec ./waits; }
    process=$WAITS_PID input=${WAITS[1]}
    read -r code text data zeroed heap stack library <&"${WAITS[0]}"
    mini-explain --pid "$process" >out
    cp "/proc/$process/maps" maps
    check_text chart out maps
    has out '^The address space of process [0-9]+ \(waits\)$' 'libc\.so\.6: code' '\| heap ' '\| stack '

    lies() {
        mini-explain --pid "$process" --address "$1" >out
        has out "${@:2}"
    }
    lies "$code" "^$code is in code" 'symbol +main\+0x0 in waits' 'source +waits\.c'
    lies "$text" 'is in constants \(r--\)' 'section +\.rodata\+'
    lies "$data" 'is in data \(rw-\)' 'symbol +counter\+0x0 '
    lies "$zeroed" 'is in data' 'zeroed data' 'section +\.bss' 'symbol +zeroed\+0x1869f '
    lies "$heap" 'is in heap'
    lies "$stack" 'is in stack'
    lies "$library" 'is in library' 'symbol +_IO_2_1_stdout_\+0x0 in libc\.so\.6'
    lies 0 '^0x0 is not mapped'
    lies ffffffff81000000 "is the kernel's"
    mini-explain --pid "$process" -o page.html
    has page.html '"isLive":true' "\"start\":\"$code\",\"end\":\"0x[0-9a-f]+\",\"name\":\"main\""
    exec {input}>&-
    wait "$process"
done

mini-explain "${SHAPES[@]}" --chart --keep kept >out
check_text chart out kept/a.out

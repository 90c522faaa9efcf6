# The views agree with the file that was written.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

gcc -c -O2 -fPIC "$HERE/data/everything.c"
for kind in -pie -static; do
    link_c $kind everything.o -Wl,--print-relocations=sums,-Map=map,--cref,--why-extract=why -o program
    "$HERE/data/check-relocations.py" program sums
    has map "^ +0x0*$(address program main | cut -c3-) +main$" '^ \.text\.startup' '^main +everything.o$'
done
has sums 'rewritten as local-exec' 'rewritten to need no GOT'
has why '^/.*libc.a\(ioputs.o\) +everything.o \(puts\)$'

assemble user '.globl _start' '_start: call used'
assemble used '.globl used' 'used: ret'
ar rcs libused.a used.o
equal "$(mini-ld -t user.o libused.a | xargs)" 'user.o libused.a libused.a(used.o)'
equal "$(mini-ld -y used --shown-as=user.c user.o libused.a 2>&1)" \
    $'user.c: reference to used\nlibused.a(used.o): definition of used'
mini-ld -M user.o libused.a >map
has map '^\.text +0x0000000000401000 +0x6$' '^ \.text +0x0000000000401005 +0x1 libused.a\(used.o\)$' \
    '^r-x +0x0000000000401000 +0x6 \.text$'

# An escape sequence in a name does not reach a terminal.
assemble escape $'.globl "a\033[31mb"' $'"a\033[31mb": ret'
python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' mini-ld -shared -M --cref escape.o \
    >screen </dev/null
has screen 'a\^\[\[31mb'
lacks screen $'\033'

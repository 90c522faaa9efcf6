# The calling convention: each side of data/calls.c works with the other side as gcc builds it.
gcc -w -Wno-psabi -O1 -c -DCALLER "$HERE/data/calls.c" -o gcc-caller.o
gcc -w -Wno-psabi -O1 -c "$HERE/data/calls.c" -o gcc-callee.o
for level in -O0 -O2; do
    mini-cc -w $level -c -DCALLER "$HERE/data/calls.c" -o caller.o
    mini-cc -w $level -c "$HERE/data/calls.c" -o callee.o
    for objects in "caller.o gcc-callee.o" "gcc-caller.o callee.o"; do
        # shellcheck disable=SC2086
        mini-cc $objects -o program
        ./program || fail "$objects at $level"
    done
done

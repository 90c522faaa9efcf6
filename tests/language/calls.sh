# The calling convention: each side of a program works with the other side as gcc builds it.
agrees() {
    local source=$HERE/data/$1.c level objects
    gcc -w -Wno-psabi "$2" -c -DCALLER "$source" -o gcc-caller.o
    gcc -w -Wno-psabi "$2" -c "$source" -o gcc-callee.o
    for level in -O0 -O2; do
        mini-cc -w $level -c -DCALLER "$source" -o caller.o
        mini-cc -w $level -c "$source" -o callee.o
        for objects in "caller.o gcc-callee.o" "gcc-caller.o callee.o"; do
            # shellcheck disable=SC2086
            mini-cc $objects -o program
            ./program || fail "$1: $objects at $level"
        done
    done
}
agrees calls -O1
agrees odd_aggregates -O0
agrees microsoft -O1

# There are 2^60 paths to the float in this union, and each is not walked.
{
    echo 'typedef float U0;'
    for i in {1..60}; do echo "typedef union { U$((i - 1)) a, b; } U$i;"; done
    echo 'U60 same(U60 u) { U60 copy = u; return copy; }'
} >deep.c
mini-cc -S -fstack-protector deep.c
has deep.s xmm0

python3 - >deeper.i <<'END'
n = 100002
print("struct s0 { float a; };" + "".join(f"struct s{i + 1} {{ struct s{i} a; }};\n" for i in range(n)))
print(f"void take(struct s{n} s) {{}}")
END
refuses 'deeper.i:[0-9]+:.*more than 100000 levels deep' mini-cc -S -fstack-protector deeper.i

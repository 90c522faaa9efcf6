# A complex __int128 is passed and returned as gcc does it, on every target that has the type.
# shellcheck source=tests/cross/data/targets.sh
source "$HERE/data/targets.sh"

# halves_agree OURS THEIRS RUNNER
halves_agree() {
    local source=$HERE/../language/data/wide_complex.c
    "$2" -w -c -DCALLER "$source" -o caller.o
    "$2" -w -c -DCALLEE "$source" -o callee.o
    "$1" -O0 -DCALLER "$source" callee.o -o program
    "$3" ./program
    "$1" -O2 -DCALLEE "$source" caller.o -o program
    "$3" ./program
}

check_target() {
    [[ $triple == i686-* ]] || halves_agree ours "$triple-gcc" emulate
}

halves_agree mini-cc gcc env
for_each_target check_target

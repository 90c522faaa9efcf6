# Vectors are passed as gcc passes them, with and without registers that are wide enough.
# shellcheck source=tests/vectors/processors.bash
source "$HERE/processors.bash"

python3 "$HERE/data/random_calls.py" "${SEED:-1}" 40 >calls.c
for processor in -msse2 -mavx -mavx512f; do
    can_run "$processor" || continue
    gcc -w -Wno-psabi "$processor" -c calls.c -o their-callee.o
    gcc -w -Wno-psabi "$processor" -c calls.c -o their-caller.o -DCALLER
    gcc their-caller.o their-callee.o -o theirs
    for level in -O0 -O2; do
        mini-cc "$level" "$processor" calls.c their-callee.o -o calling -DCALLER
        same_output ./calling --versus ./theirs
        mini-cc "$level" "$processor" calls.c their-caller.o -o called
        same_output ./called --versus ./theirs
    done
done

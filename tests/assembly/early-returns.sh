# The prologue comes after the tests, and the loops, that lead to a return which needs no frame.
mini-cc -O2 -S "$HERE/data/early-returns.c" -o early.s
for function in plain several narrow tail searched rarely; do
    sed -En "/^$function:/,/push|%rsp/p" early.s >first-path
    has first-path '^\s(test|cmp)'
done
mini-cc -O2 -fno-shrink-wrap -S "$HERE/data/early-returns.c" -o plain.s
sed -En "/^searched:/,/push|%rsp/p" plain.s >first-path
lacks first-path '^\s(test|cmp)'

# The answers are right, and the stack can be unwound from every instruction.
gcc -O1 -mno-red-zone -c "$HERE/data/single-step.c"
for options in -O0 -O2 "-O2 -fPIC -fcf-protection" "-O2 -fstack-clash-protection" \
    "-O2 -fstack-protector-all"; do
    # shellcheck disable=SC2086
    mini-cc $options -c "$HERE/data/early-returns.c"
    gcc -Wl,-z,now early-returns.o single-step.o -o stepped
    ./stepped || fail "with $options"
done

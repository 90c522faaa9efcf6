# A return at the start of a function comes before the prologue, where that is safe.
mini-cc -O2 -S "$HERE/data/early-returns.c" -o early.s
for function in plain several narrow tail; do
    sed -En "/^$function:/,/^\s(ret|jmp\s+[a-z])/p" early.s >first-path
    has first-path '^\s(test|cmp)'
    lacks first-path '%rsp' push
done

# The answers are right, and the stack can be unwound from every instruction.
gcc -O1 -mno-red-zone -c "$HERE/data/single-step.c"
for options in -O0 -O2 "-O2 -fPIC -fcf-protection" "-O2 -fstack-clash-protection" \
    "-O2 -fstack-protector-all"; do
    # shellcheck disable=SC2086
    mini-cc $options -c "$HERE/data/early-returns.c"
    gcc -Wl,-z,now early-returns.o single-step.o -o stepped
    ./stepped || fail "with $options"
done

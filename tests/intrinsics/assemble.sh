# Every intrinsic, AVX-512's too, becomes instructions that GNU as takes. Both syntaxes mean the same.
mini-cc1 -fdump-intrinsics - </dev/null >list
(($(wc -l <list) > 5000)) || fail "too few intrinsics"
mapfile -t options < <(grep -oE -- '-m\S+' list | sort -u)
"$HERE/callers.py" "${options[@]}" <list | grep -v '^void call\w*_1(' | sed '/^const Caller/,$d' >callers.c
for syntax in att intel; do
    mini-cc -O1 -masm=$syntax -I"$HERE/data" "${options[@]}" -S callers.c -o $syntax.s
    as --fatal-warnings $syntax.s -o $syntax.o
    objcopy -O binary -j .text $syntax.o $syntax.bin
done
cmp att.bin intel.bin
has att.s 'vaddps\s+\{r.-sae\}, %zmm., %zmm., %zmm.\{%k.\}\{z\}' 'vpaddsb\s+[0-9]*\(%rdi\), %ymm., %ymm.$' \
    'vpgatherdd\s+\(%r\w+,%zmm.,8\), %zmm.\{%k.\}' 'vpcmpuq\s+.6, .*, %k.\{%k.\}'

# Names on the command line, and among other text, come out as from GNU's c++filt.
names=(_Z3addii _ZNSs4sizeEv __ZN1n1A1vEv ._Z1fv _Z1fv.cold main i '' _ZN3std2io5stdin17h0123456789abcdefE)
printf '%s\n' "${names[@]}" 'call _Z3addii@PLT # <_Z1fv+0x4>,_Z1gPKc' >text
printf '\xff_Z1fv\r\n_Z3addii' >>text
filtered() { "$@" <text; }
for option in -n -_ -p -i -t --format=gnu-v3 -r; do
    same_output mini-c++filt "$option" "${names[@]}" --versus c++filt "$option" "${names[@]}"
    same_output filtered mini-c++filt "$option" --versus filtered c++filt "$option"
done
equal "$("$PLAIN/c++filt" _Z3addii)" 'add(int, int)'
refuses "unknown demangling style 'pascal'" mini-c++filt -s pascal main

# Each line is answered before the next is sent.
coproc mini-c++filt
echo _Z1fv >&"${COPROC[1]}"
read -r -t 20 answer <&"${COPROC[0]}"
equal "$answer" 'f()'

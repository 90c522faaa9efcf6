# Every byte of a merged section is found again, wherever its string or its constant ends.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

# pieces NAME FLAGS UNIT LENGTH...: NAME.o has pieces of those lengths twice over, a plain copy of
# them, and the address of each byte of the merged ones.
pieces() {
    local name=$1 flags=$2 unit=$3 length contents=() size=0
    for length in "${@:4}" "${@:4}"; do
        if [[ $flags == aM ]]; then
            contents+=(".fill $unit, 1, $length") && ((size += unit))
        else
            contents+=(".fill $length, $unit, $length" ".zero $unit")
            ((size += (length + 1) * unit))
        fi
    done
    assemble "$name" ".section .rodata.$flags$unit, \"$flags\", @progbits, $unit" .Lstart: \
        "${contents[@]}" '.section copies, "a"' "${contents[@]}" \
        '.section addresses, "aw"' 'n = 0' ".rept $size" \
        ".reloc ., R_X86_64_64, .rodata.$flags$unit + n" '.quad 0' 'n = n + 1' .endr
}
pieces bytes aMS 1 0 30 31 32 0 0 33 1 64 5
pieces more_bytes aMS 1 7 33 0 100 31
pieces short aMS 1 3
pieces wide aMS 4 0 7 8 1 20
pieces eights aM 8 1 2 3 4 5
pieces odd aM 12 1 2 3 2
compile main '
extern char __start_copies[], __stop_copies[], *__start_addresses[];
int main(void) {
    for (int i = 0; i < __stop_copies - __start_copies; i++)
        if (*__start_addresses[i] != __start_copies[i])
            return 1;
    return __start_addresses[0] != __start_addresses[206]; // the same string, the second time
}'
link_c main.o bytes.o more_bytes.o short.o wide.o eights.o odd.o -z noexecstack -o merged
./merged

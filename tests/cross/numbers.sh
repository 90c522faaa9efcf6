# _BitInt and big-endian structs, on each target. Set SEED and COUNT for other cases.
# shellcheck source=tests/cross/data/targets.sh
source "$HERE/data/targets.sh"
data=$HERE/../language/data
python3 "$data/bit_int_cases.py" "${SEED:-2}" "${COUNT:-100}" >cases.c

pass_their_checks() {
    local source level
    for source in ../cases.c "$data"/{multiword,byte_order}.c "$HERE/../runtime/data/bit-int-libgcc.c"; do
        for level in -O0 -O2; do
            ours -w -std=gnu23 "$level" -I"$data" "$source" -o program
            emulate ./program || fail "$(basename "$source") at $level for $triple"
        done
    done
}

for_each_target pass_their_checks

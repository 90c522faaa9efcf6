# A write that fails is reported, whether to a file or to standard output, and nothing is lost.
# shellcheck source=tests/faults/data/writers.sh
source "$HERE/data/writers.sh"

passes_the_size_limit() {
    cp "$1" out/file
    (ulimit -f 4 && refuses 'cannot write out/file: File too large' "${@:2}")
    untouched "$1"
}
for_each_writer passes_the_size_limit

# Root obeys permissions only when it has given up the power to override them.
humbly=()
((EUID != 0)) || humbly=(setpriv --inh-caps=-all --bounding-set=-dac_override)
meets_a_read_only_folder() {
    cp "$1" out/file
    chmod a-w out
    refuses 'cannot write out/file: Permission denied' "${humbly[@]}" "${@:2}"
    chmod u+w out
    untouched "$1"
}
for_each_writer meets_a_read_only_folder

prints_to_a_full_device() {
    refuses 'cannot write standard output: No space left' "$@" >/dev/full
}
for_each prints_to_a_full_device "mini-cpp big.c" "mini-cc1 big.i" "mini-cc -E big.c" \
    "mini-as -al big.s" "mini-ld -M -e main big.o" "mini-nm big.o" "mini-size big.o" \
    "mini-strings big.o" "mini-objdump -d big.o" "mini-readelf -h big.o" "mini-ar t unindexed.a" \
    "mini-ar p unindexed.a" "mini-addr2line -e program 0" "mini-cc --version"

# What only a large link does changes no byte and no message: writing through the file's own pages or
# past the image, and reading files and members before their turn.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

# A pipe is never mapped, and a regular file is where the file system has huge pages.
large() {
    assemble large '.globl _start' '_start: mov last(%rip), %edi' "mov \$60, %eax" syscall \
        .data '.fill 5000000, 1, 1' 'last: .long 7' \
        '.section .debug_info' '.fill 2000000, 1, 2' ".quad last, $1" '.fill 100000, 1, 3'
}
large 1
mini-ld --build-id large.o -o mapped
mini-ld --build-id --no-threads large.o -o /dev/stdout | cmp - mapped
exits 7 ./mapped
build_id() { readelf -n "$1" | grep -oP 'Build ID: \K.*'; }
large 2
mini-ld --build-id large.o -o changed
[[ $(build_id mapped) != "$(build_id changed)" ]] || fail 'the ID ignores debug information'

# Debug sections share buffers that are used again, which must leave nothing in the gaps.
pieces=()
for size in 1 300000 7 70001 0 1500000 33; do
    assemble "d$size" '.section .debug_info' '.balign 64' ".fill $size, 1, 255" '.long 1f' \
        '.section .debug_str, "MS", @progbits, 1' '.balign 8' '.string "same"' \
        "1: .fill $size, 1, 65" '.byte 0' '.section .debug_odd, "", @nobits' ".zero $size"
    pieces+=("d$size.o" "d$size.o")
done
assemble odd '.section .debug_odd, "", @progbits' '.fill 400000, 1, 9'
for option in --build-id -r --emit-relocs; do
    mini-ld "$option" --threads=3 large.o odd.o "${pieces[@]}" -o streamed
    mini-ld "$option" --no-threads large.o odd.o "${pieces[@]}" -o /dev/stdout | cmp - streamed
done

# A failure, before the file is filled or while it is, leaves the old one.
cp mapped before
(
    ulimit -f 3000
    exits 1 mini-ld large.o -o mapped 2>errors
)
has errors 'cannot write mapped: File too large'
assemble far .data '.byte _start'
exits 1 mini-ld large.o far.o -o mapped 2>errors
has errors overflows
cmp before mapped
[[ -z $(find . -name '.mini-*') ]] || fail 'a temporary file is left'

# Each part needs the one twenty further on, so twenty are wanted at a time.
parts=()
assemble part '.globl own' 'own: .quad next'
for n in $(seq 120); do
    objcopy --redefine-sym "own=part$n" --redefine-sym "next=part$((n > 100 ? n - 100 : n + 20))" \
        part.o "p$n.o"
    parts+=("p$n.o")
done
assemble main '.globl _start' "_start: .quad $(seq -s, -f 'part%g' 20), shared"
ar rcs parts.a "${parts[@]}"
ar rcsT thin.a "${parts[@]}"

# Both members offer `shared`. The second is wanted, but never taken, so its damage does not matter.
assemble first '.globl shared' shared: ret
assemble second '.globl shared, other' shared: other: '.section .zdebug_info' '.byte 0'
ar rcs all.a "${parts[@]}" first.o second.o
for threads in 1 4; do
    link=(mini-ld "--threads=$threads" main.o)
    "${link[@]}" all.a -o "searched.$threads"
    "${link[@]}" first.o "${parts[@]}" -o "named.$threads" --dependency-file named.d
    equal "$(grep -o '\<p[0-9]*\.o\>' named.d | head -120 | xargs)" "${parts[*]}"
    "${link[@]}" first.o --whole-archive thin.a -o "thin.$threads"
    cmp "named.$threads" "thin.$threads"
    exits 1 "${link[@]}" -u other all.a 2>"damaged.$threads"
    exits 1 "${link[@]}" first.o "${parts[@]}" absent.o 2>"absent.$threads"
done
for result in searched named damaged absent; do cmp "$result.1" "$result.4"; done
has damaged.4 'all.a\(second.o\) has .zdebug_info'
has absent.4 absent.o

# A file is read early only if it can be read again.
mini-ld --threads=4 main.o <(cat first.o) "${parts[@]}" -o piped
cmp piped named.4
rm p60.o p110.o
exits 1 mini-ld --threads=4 main.o first.o --whole-archive thin.a 2>errors
has errors 'cannot read its member p60.o'

# The script that --verbose prints is true: -T with it gives the same layout as no script does.
gcc -c -O1 -fPIC -fcommon -ffunction-sections -fdata-sections "$HERE/data/everything.c"
as -o odd.o <<'END'
    .section my_code, "axR"; ret
    .section my_constants, "aR"; .byte 1
    .section my_data, "awR"; .byte 2
    .section my_zeros, "awR", @nobits; .zero 3
    .section .note.mine, "a", @note; .long 0, 0, 1
    .section .lrodata, "alR"; .byte 4
    .section .ldata, "awlR"; .byte 5
    .section .note.GNU-stack
END
# Only the usual layout names _DYNAMIC when nothing uses it, which changes the tables' sizes.
# An empty list's two ends may be anywhere, as long as they are equal.
layout() { { readelf -lSW "$1" && nm -n "$1"; } | grep -v 'TAB  \|_DYNAMIC\|preinit_array_\|starting at'; }

# same_layout 'OPTIONS FOR LD' COMMAND...
same_layout() {
    local options
    read -ra options <<<"$1"
    mini-ld "${options[@]}" --verbose | sed -n '/^====/,/^====/{//!p}' >usual.ld
    "${@:2}" -o plain
    "${@:2}" -T usual.ld -o scripted
    same_output layout scripted --versus layout plain
}

same_layout -pie mini-cc -pie everything.o
equal "$(./scripted)" ok
same_layout -static mini-cc -static everything.o odd.o
equal "$(./scripted)" ok
same_layout '-z now' mini-cc -no-pie -Wl,-z,now,--gc-sections everything.o odd.o
equal "$(./scripted)" ok
same_layout '-pie -z noseparate-code -z norelro' \
    mini-cc -pie -Wl,-z,noseparate-code,-z,norelro everything.o
same_layout -shared mini-cc -shared everything.o odd.o
same_layout -r mini-ld -r everything.o odd.o
for rest in '' '.data; .byte 1' '.section .rodata; .byte 1; .bss; .zero 4'; do
    echo ".globl _start; _start: ret; $rest" | as -o bare.o
    same_layout '' mini-ld bare.o
done
mini-ld --verbose -T usual.ld bare.o >log
lacks log SECTIONS

# -d gives common symbols their space even under -r.
echo '.comm slot, 24, 16; .bss; .zero 1; .data; .quad slot' | as -o common.o
for option in -r '-r -d' '-r -dp'; do
    read -ra words <<<"$option"
    mini-ld "${words[@]}" common.o -o ours.o
    ld "${words[@]}" common.o -o theirs.o
    same_output nm -S ours.o --versus nm -S theirs.o
done
objdump -r ours.o >relocations
has relocations 'R_X86_64_64 +slot'

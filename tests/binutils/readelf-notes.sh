# Notes that only some systems write.
# shellcheck source=tests/binutils/data/like-gnu.sh
source "$HERE/data/like-gnu.sh"
cat >notes.s <<'END'
        .macro note type, owner, description:vararg
        .long 2f - 1f, 4f - 3f, \type
1:      .string "\owner"
2:      .balign 4
3:      \description
4:      .balign 4
        .endm
        .type f, @function
f:      ret
        .section .note.assorted, "", @note
        note 0x100, "GA$\0013p1", .quad f, f + 1
        note 0x100, "GA*\002\003"
        note 0x101, "GA+stack_clash", .quad f, f + 1
        note 0x101, "GA*GOW\000\052\005"
        note 3, stapsdt, .ascii "\1\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0app\0start\0-4@%eax\0"
        note 4, GNU, .string "gold 1.16"
        note 4, Go, .ascii "abcd"
        note 0xcafe1a7e, FDO, .string "{}"
        note 99, Stranger, .byte 1, 2, 3
END
as -mx86-used-note=yes notes.s -o notes.o
ld -e 0 -z ibt -z shstk -z x86-64-v2 --build-id notes.o -o notes
like_gnu readelf -n notes
like_gnu readelf -nW notes
has ours.out 'IBT, SHSTK' '<stack prot>strong' 'Provider: app'

# size gives GNU's bytes for objects, programs, archives and core files.
# shellcheck source=tests/binutils/data/like-gnu.sh
source "$HERE/data/like-gnu.sh"
gcc -fcommon -c "$HERE/data/kinds.c"
gcc kinds.o -o program
ar rc library.a kinds.o
for flags in -B -A -G -ot -Ax -Gt --common "--format=SysV --common" --radix=16; do
    read -ra words <<<"$flags"
    like_gnu size "${words[@]}" kinds.o program library.a
done

python3 - <<'END'
import struct
def note(kind, body):
    return struct.pack("<III8s", 5, len(body), kind, b"CORE") + body
notes = (note(1, bytes(32) + struct.pack("<I", 77) + bytes(300)) + note(2, bytes(512)) +
         note(3, bytes(56) + b"./crash now ".ljust(80, b"\0")))
header = struct.pack("<16sHHIQQQIHHHHHH", b"\x7fELF\2\1\1", 4, 62, 1, 0, 64, 0, 0, 64, 56, 2, 0, 0, 0)
segments = (struct.pack("<IIQQQQQQ", 4, 0, 176, 0, 0, len(notes), 0, 4) +
            struct.pack("<IIQQQQQQ", 1, 6, 4096, 0x400000, 0, 4096, 8192, 4096))
open("core", "wb").write((header + segments + notes).ljust(8192, b"\0"))
END
like_gnu size core
like_gnu size -A core
has ours.out '^\.reg/77 ' '^load1b ' 'invoked as ./crash now\)'
refuses 'is a core file' mini-nm core

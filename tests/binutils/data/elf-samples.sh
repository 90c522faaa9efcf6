# Makes ELF files of many kinds, and lists them in `samples`.
gcc -g -gz -O2 -fcommon -c "$HERE/data/kinds.c"
gcc -m32 -c "$HERE/data/kinds.c" -o i386.o
g++ -c "$HERE/data/templates.cc"
clang --target=powerpc64-linux-gnu -c "$HERE/data/kinds.c" -o big-endian.o
gcc kinds.o -o program
echo 'OLD { global: main; }; NEW { global: *; } OLD;' >versions
gcc -shared -fPIC "$HERE/data/kinds.c" -o library.so \
    -Wl,--version-script=versions,--hash-style=both,-z,now,-z,pack-relative-relocs,-rpath,/opt,-soname,libk.so
ar rc library.a kinds.o templates.o
ar rcT thin.a kinds.o templates.o

# A core file with one thread and one page, written out by hand so that no process need crash.
python3 - >core <<'END'
import struct, sys
def note(kind, body):
    return struct.pack("<III8s", 5, len(body), kind, b"CORE") + body
notes = note(1, bytes(32) + struct.pack("<I", 42) + bytes(300)) + note(2, bytes(512)) + note(6, bytes(16))
header = b"\x7fELF\2\1\1" + bytes(9) + struct.pack("<HHIQQQIHHHHHH", 4, 62, 1, 0, 64, 0, 0, 64, 56, 2, 0, 0, 0)
segments = struct.pack("<IIQQQQQQ", 4, 0, 176, 0, 0, len(notes), 0, 4)
segments += struct.pack("<IIQQQQQQ", 1, 5, 176 + len(notes), 0x1000, 0, 16, 4096, 1)
sys.stdout.buffer.write(header + segments + notes + b"\x90" * 16)
END
export samples=(kinds.o i386.o big-endian.o program library.so library.a thin.a core)

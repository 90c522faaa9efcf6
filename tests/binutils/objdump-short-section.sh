# A compression header that names no method must not make objdump believe the size in it.
printf '.section .debug_info\n.long 0, 0\n.quad 1000000, 1\n.skip 976, 0x90\n' | mini-as -o damaged.o
python3 - <<'END'
import struct
COMPRESSED = 0x800
image = bytearray(open("damaged.o", "rb").read())
table, = struct.unpack_from("<Q", image, 0x28)
for header in range(table, len(image), 64):
    if struct.unpack_from("<Q", image, header + 32) == (1000,):
        struct.pack_into("<Q", image, header + 8, COMPRESSED)
open("damaged.o", "wb").write(image)
END
refuses '\.debug_info is shorter than its header says' mini-objdump -D damaged.o >listing

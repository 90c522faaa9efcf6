# Intel hex, S-records and Verilog are written as GNU's objcopy writes them, and two are read back.
as -o rom.o <<'END'
    .globl _start
_start:
    .ascii "0123456789abcdefghijklmnopqrstuvw"
    .data
    .long 1, 2
    .byte 3
    .bss
    .zero 8
END
written() { "$@" out && cat out; }

# Each side of 64 KiB, of 1 MiB and of 16 MiB, and the top of a 64-bit machine.
for base in 0 0xfff0 0xffff0 0xfffff0 0x8000000 0xffffffff80000000; do
    ld -N -Ttext="$base" -Tdata="$(printf %#x $((base + 0x80)))" rom.o -o rom 2>warnings
    for options in ihex srec 'srec --srec-len=5 --srec-forceS3' 'ihex --gap-fill=0xff' \
        "srec --pad-to=$(printf %#x $((base + 0xa3)))" 'ihex -j .data --set-start=0x12345' \
        verilog 'verilog --verilog-data-width='{2,4,16}; do
        read -ra words <<<"$options"
        same_output written mini-objcopy -O "${words[@]}" rom \
            --versus written objcopy -O "${words[@]}" rom
    done
    for format in ihex srec; do
        objcopy -O $format rom text
        for output in binary ihex srec; do
            same_output written mini-objcopy -I $format -O $output text \
                --versus written objcopy -I $format -O $output text
        done
    done
done

ld -N -Ttext=0x1000 -Tdata=0x2002 rom.o -o rom 2>warnings
mini-objcopy -O ihex rom rom.hex
[[ ! -x rom.hex ]] || fail "rom.hex is executable"
mini-objcopy -O elf32-i386 rom.hex back.o
readelf -hSW back.o >headers
has headers 'Entry point address: +0x1000' '\.sec1 +PROGBITS +00001000 [0-9a-f]+ 000021' \
    '\.sec2 +PROGBITS +00002002'
printf '\xef\xbb\xbf:020000000a0bE9\n\n:00000001ff' >typed.hex
mini-objcopy -O binary typed.hex typed.bin
equal "$(od -An -tx1 typed.bin)" ' 0a 0b'

printf ':020000000A0BE9\n:020002000A0B00\n' >bad.hex
refuses 'bad.hex: line 2 has the wrong checksum' mini-objcopy -O binary bad.hex bad.bin
printf 'S1FF00000102\n' >bad.srec
refuses 'line 1 has the wrong length' mini-objcopy -O binary bad.srec bad.bin
refuses 'line 1 is not a record of Intel hex' mini-objcopy -I ihex -O binary rom bad.bin
refuses 'no room for the address 0x1000' mini-objcopy -O srec --change-addresses 0x100000000 rom bad.bin
refuses 'not that of a 4-byte word' mini-objcopy -O verilog --verilog-data-width=4 rom bad.bin
refuses "'verilog' can be written, but not read" mini-objcopy -I verilog rom bad.bin
absent bad.bin

# Raw input has no byte order, so Verilog's words have its bytes as they come.
printf abcdefgh >words.binary
objcopy -I binary -O ihex words.binary words.ihex
for format in binary ihex; do
    mini-objcopy -I $format -O verilog --verilog-data-width=4 words.$format words.v
    has words.v '^61626364 65666768'
done

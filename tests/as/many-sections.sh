# More sections than the 16-bit fields of ELF can count.
awk 'BEGIN { for (i = 0; i < 66000; i++) printf ".section .text.f%d,\"ax\"\nf%d: ret\n", i, i }' >many.s
mini-as many.s -o many.o
readelf -hsW many.o >listing
has listing 'Number of section headers: +0 \(66008\)' 'string table index: +65535 \(66007\)' \
    ' 65279 f65275$' ' 65280 f65276$' ' 65521 f65517$' ' 66003 f65999$'

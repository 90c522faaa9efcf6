# Past 65,279 sections, the counts and the symbols' section numbers are kept elsewhere.
seq 33000 | sed 's/.*/.section .text.f&,"ax"; .globl f&; f&: call far/' | as -o many.o
mini-readelf -hsrW many.o >listing
has listing 'Number of section headers: +0 \(66008\)' 'GLOBAL DEFAULT 66002 f33000$'
equal "$(grep -c 'R_X86_64_PLT32.* far - 4$' listing)" 33000
mini-objdump -tdr many.o >listing
has listing ' g +\.text\.f33000\s+0+ f33000$' 'call +5 <f33000\+0x5>'

# Generators of assembly ask the compiler which GNU as it runs, and write AVX-512 from 2.25 on.
echo nop | mini-cc -Wa,-v -c -o probe.o -x assembler - 2>answer
has answer '^mini-as \(mini\) [0-9.]+ .*GNU assembler version 2\.40\)$'
mini-objdump -d probe.o >listing
has listing nop

# Linux and glibc read the first two words of --version, and its last.
mini-as --version >version
has version '^GNU assembler .*mini-as \(mini\) .* 2\.40$'

# A source can ask too, and the name stays out of the object.
printf '.if .gasversion. >= 22500\nnew: .long .gasversion.\n.endif\n' | mini-as -o asked.o
equal "$(mini-nm -a asked.o | grep -v ' [.][a-z]*$')" '0000000000000000 t new'

# Debugging information moves to a file of its own, where gdb and addr2line find it again.
gcc -g "$HERE/data/kinds.c" -o program
address=$(nm program | sed -n 's/ t helper//p')
mini-objcopy --only-keep-debug program program.debug
mini-objcopy --strip-all --add-gnu-debuglink=program.debug program
equal "$(./program)" "sum 12"
lacks program.debug 'sum %d'
readelf -lS program.debug >listing 2>stderr
has listing NOBITS debug_info
gdb -batch -ex 'info line helper' program >listing
has listing 'Line 16 of'
equal "$(mini-addr2line -fps -e program "$address")" "helper at kinds.c:16"

# A file from another build is not believed.
echo >>program.debug
equal "$(mini-addr2line -e program "$address")" "??:0"

# --emit-relocs keeps relocations that agree with the output, and changes nothing that is loaded.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

gcc -c -g -O2 -fPIC -ffunction-sections "$HERE/data/everything.c"
compile shared '_Thread_local int slot; int get(void) { return slot; }' -fPIC
for options in -pie '-no-pie -Wl,--gc-sections,-x' -static; do
    read -ra words <<<"$options -Wl,--build-id=none"
    link_c everything.o shared.o "${words[@]}" -o plain
    link_c everything.o shared.o "${words[@]}" -Wl,--emit-relocs -o kept
    equal "$(./kept)" ok
    "$HERE/data/check-emitted.py" kept
    for file in plain kept; do objcopy -O binary -R .dynsym $file $file.bin; done
    cmp plain.bin kept.bin
    main=$(address plain main)
    same_output addr2line -fe kept "$main" --versus addr2line -fe plain "$main"
done

compile library 'int puts(const char *); int greet(void) { return puts("hello"); }' -fPIC
mini-ld -shared -q library.o
sound a.out
has readelf.txt "'.rela.text'" "'.rela.eh_frame'" 'R_X86_64_PLT32 .* puts - 4' 'JUMP_SLOT .* puts'
refuses 'needs the symbol table' mini-ld -shared -q -s library.o

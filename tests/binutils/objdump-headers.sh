# Headers, symbols, relocations and contents are listed as GNU's objdump lists them.
# shellcheck source=tests/binutils/data/like-gnu.sh
source "$HERE/data/like-gnu.sh"
# shellcheck source=tests/binutils/data/elf-samples.sh
source "$HERE/data/elf-samples.sh"
for file in "${samples[@]}"; do
    for option in -x -hw -tC -sF; do
        like_gnu objdump "$option" "$file"
    done
    if [[ $file == program || $file == library.so ]]; then
        like_gnu objdump -T "$file"
        like_gnu objdump -R "$file"
    else
        like_gnu --status 1 objdump -T "$file"
        refuses 'is not linked dynamically' mini-objdump -R "$file" >listing
        has listing 'file format elf'
        lacks listing RELOCATION
    fi
done
like_gnu objdump -ts -j .data -j .rodata program
like_gnu objdump -s --start-address=0x1003 --stop-address=0x1016 program
like_gnu objdump --dwarf=decodedline,frames program
like_gnu objdump -d core
exits 2 mini-objdump program 2>stderr
has stderr 'say what to show'

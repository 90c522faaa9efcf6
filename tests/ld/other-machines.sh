# The search for a library passes over those that are for another processor.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

mkdir narrow script wide
compile narrow 'int answer(void) { return 32; }' -m32 -fno-pic
compile wide 'int answer(void) { return 64; }'
compile main 'int answer(void); int main(void) { return answer(); }'
ld -m elf_i386 -shared narrow.o -o narrow/libanswer.so
ar rcs narrow/libanswer.a narrow.o
echo 'OUTPUT_FORMAT(elf32-i386) GROUP(narrow/libanswer.a)' >script/libanswer.so
ar rcs wide/libanswer.a wide.o

link_c main.o -Lnarrow -Lscript -Lwide -lanswer 2>stderr
has stderr 'skipping narrow/libanswer.so' 'skipping narrow/libanswer.a' 'skipping script/'
exits 64 ./a.out
refuses 'cannot find -lanswer for x86-64' link_c main.o -Lnarrow -lanswer
refuses 'is a 32-bit file for i386' link_c main.o narrow/libanswer.so

# The target comes from -m, or else the first file, or else the linker's own name.
ln -s "$(command -v mini-ld)" x86_64-linux-gnu-ld
./x86_64-linux-gnu-ld -r -Lwide --whole-archive -lanswer -o by-name.o
mini-ld -r wide.o -o by-input.o
mini-ld -r -m elf_x86_64 wide.o -o by-option.o
for object in by-name.o by-input.o by-option.o; do
    has <(readelf -h "$object") 'Machine: .*X86-64'
done
refuses "does not support 'elf_vax'; it takes .*elf_x86_64" mini-ld -m elf_vax wide.o

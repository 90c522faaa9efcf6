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
refuses 'is a 32-bit file' link_c main.o narrow/libanswer.so

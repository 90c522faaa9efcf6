# The command line is read as GNU ld reads it, and the manual lists what --help does.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

exiting start "\$0"
mini-ld start.o -o one -e _start -L . --hash-style gnu -O1 -melf_x86_64
mini-ld start.o -otwo --entry=_start -L. -hash-style=gnu -plugin none.so -plugin-opt=-x
echo "start.o --output 'th ree'" >arguments
mini-ld @arguments
cmp one two
cmp one 'th ree'

refuses 'no input files' mini-ld
refuses "unknown option '--no-such'" mini-ld start.o --no-such
refuses '-o needs a value' mini-ld start.o -o
refuses "does not support 'elf32_x86_64'" mini-ld -m elf32_x86_64 start.o
refuses 'hexadecimal' mini-ld -Ttext=here start.o
refuses 'no --start-group' mini-ld start.o --end-group
refuses 'no --push-state' mini-ld start.o --pop-state
mini-ld start.o -z fancy 2>stderr
has stderr 'warning: -z fancy'

mini-ld -v >version
has <(head -n 1 version) '^GNU ld \([^)]*compatible[^)]*mini-ld\) 2\.[0-9]+$' # as Linux and glibc read it
lacks version ' [01]\.' # which libtool takes for a linker without version scripts
equal "$(mini-ld -V | grep elf_i386 | xargs)" elf_i386
mini-ld --help >help
has help ': supported targets:.* elf'

grep -oP '^  -.*?(?=  | ignored$| [a-z]+ )' help | grep -v -- '^  -z [a-z]' |
    grep -oP '(?<= )--?\K[^ ,=\[]+' | sort -u >taken
grep -P '^\.It Fl (?!z Cm)' "$ROOT/man/mini-ld.1" | grep -oP 'Fl (-|\\&)?\K\S+' | sort -u >listed
diff taken listed
grep -oP -- '(^  |, )-z \K[a-z0-9-]+' help | sort >taken
grep -oP 'Fl z Cm \K\S+' "$ROOT/man/mini-ld.1" | sort -u >listed
diff taken listed

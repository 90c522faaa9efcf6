# addr2line names the line and the inlined calls of every instruction, as GNU's does.
# shellcheck source=tests/binutils/data/like-gnu.sh
source "$HERE/data/like-gnu.sh"
addresses() {
    objdump -d "$1" | sed -n 's/^ *\([0-9a-f]*\):\t.*/\1/p'
}
cp "$HERE/data/kinds.c" .
gcc -g -O2 kinds.c -o by-gcc
clang -g -O2 kinds.c -o by-clang
gcc -g -gz -c kinds.c -o packed.o
gcc -g -m32 -c kinds.c -o narrow.o
g++ -g "$HERE/data/templates.cc" -o mangled
for file in by-gcc by-clang packed.o narrow.o mangled; do
    mapfile -t list < <(addresses $file)
    like_gnu addr2line -e $file -afipC "${list[@]}" ffffff
done
like_gnu addr2line -e by-gcc -fs main helper+4 "$(nm by-gcc | sed -n 's/ D set_data//p')"
addresses by-gcc | mini-addr2line -fips -e by-gcc >listing
has listing '^doubled at kinds.c:13$' '^ \(inlined by\) helper at kinds.c:17$'
refuses 'no section named .none' mini-addr2line -e by-gcc -j .none 0

# Each answer arrives before the next question.
coproc server { mini-addr2line -s -e by-gcc; }
echo main >&"${server[1]}"
read -r -t 60 answer <&"${server[0]}"
equal "$answer" kinds.c:24

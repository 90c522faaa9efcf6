# Past 65,279 sections, counts and indexes move to side tables.
# shellcheck source=tests/binutils/data/like-gnu.sh
source "$HERE/data/like-gnu.sh"
seq 65300 | sed 's/.*/.section .t&,"ax"; f&: ret/' >many.s
echo '.globl last; last: call f65299; .section .note.GNU-stack,""' >>many.s
as many.s -o many.o
mini-strip -N f7 many.o -o edited.o
mini-nm -f sysv edited.o >listing
has listing '^last .*\|\.t65300$' '^f65299 .*\|\.t65299$'
lacks listing '^f7 '
readelf -hrW edited.o >listing
has listing 'Number of section headers: +0 \(653' 'R_X86_64_(PC|PLT)32 .* \.t65299 '
like_gnu size edited.o

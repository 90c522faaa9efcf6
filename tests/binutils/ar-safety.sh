# A failure leaves the archive whole, and nothing is extracted outside the folder.
gcc -c "$HERE/data/kinds.c"
mini-ar rc x.a kinds.o
cp x.a saved.a
cp kinds.o saved.o
head -c 200 kinds.o >cut.o
refuses 'cannot read none.o' mini-ar r x.a saved.o none.o
refuses 'x.a\(cut.o\): the file is truncated' mini-ar r x.a cut.o
refuses 'no member named none.o' mini-ar m x.a none.o
refuses "<stdin>:2: error: the command 'mangle'" mini-ar -M <<<$'open x.a\r\nmangle\r\nsave'
refuses 'both operations' mini-ar rx x.a
refuses 'cannot be made so' mini-ar rT x.a saved.o
(ulimit -f 1 && refuses 'cannot write x.a' mini-ar r x.a saved.o)
cmp x.a saved.a
refuses 'the archive is named before its members' mini-ar rc kinds.o saved.o
cmp kinds.o saved.o

member() {
    printf '%-16s%-12s%-6s%-6s%-8s%-10s`\nevil' "$1" 0 0 0 4755 4
}
{
    echo '!<arch>'
    member ../outside/
    member ../
    member link/
    member -/
} >hostile.a
mkdir inner
echo precious >outside
ln -s ../outside inner/link
(cd inner && refuses 'link exists and is not a regular file' mini-ar x ../hostile.a)
has inner/stderr "cannot extract a member named '\.\.'" 'is extracted as outside'
equal "$(cat outside inner/outside inner/-)" $'precious\nevilevil'
equal "$(stat -c %a inner/outside)" 755

# A thin archive can lose a member whose file is gone.
mini-ar rcT thin.a kinds.o saved.o
rm saved.o
refuses 'cannot read saved.o' mini-ranlib thin.a
mini-ar d thin.a saved.o
equal "$(mini-ar t thin.a)" kinds.o

# ranlib repairs a damaged index.
printf '\377' | dd of=x.a bs=1 seek=68 conv=notrunc status=none
refuses 'index of symbols is damaged' mini-nm -s x.a
mini-ranlib x.a
cmp x.a saved.a

# A header has ten digits for a member's size. The file is sparse, and is never read.
truncate -s 10000000000 huge
refuses 'huge is too large for an archive' mini-ar r x.a huge
cmp x.a saved.a

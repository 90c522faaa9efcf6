# Each operation leaves the archive that GNU's ar does, to the byte, and prints the same.
mkdir -p inputs/sub
gcc -c "$HERE/data/kinds.c" -o inputs/a.o
gcc -flto -c "$HERE/data/kinds.c" -o inputs/lto.o
for name in b c d sub/a fifteen-chars sixteen--chars; do
    echo ".globl \"$name\"; \"$name\": ret" | as -o inputs/$name.o
done
printf odd >inputs/text

while read -r line; do
    for tool in ar mini-ar; do
        cp -a inputs $tool
        (cd $tool && eval "${line//ar /$tool }" >output)
    done
    diff -r ar mini-ar || fail "$line"
    rm -r ar mini-ar
done <<'END'
ar rcs x.a a.o text lto.o fifteen-chars.o sixteen--chars.o; ar tvO x.a; ar pv x.a text
ar -r -c -v x.a a.o sub/a.o; ar qv x.a b.o b.o; ar dN 2 x.a a.o
ar rc x.a a.o b.o; ar rv x.a sub/a.o c.o; ar dv x.a b.o none.o
ar rc x.a a.o b.o; ar ra a.o x.a c.o d.o; ar mvb a.o x.a b.o c.o; ar m x.a a.o
ar rc x.a b.o text; rm b.o text; ar xv x.a; ar x --output=sub x.a text
ar rcS x.a a.o; cp x.a y.a; ar s y.a
ar rc x.a text; ar rc empty.a
ar rc x.a a.o b.o; ar rcT thin.a x.a c.o; ar rcT sub/thin.a d.o sub/a.o; ar t sub/thin.a
ar rcU x.a text; ar tv x.a; ar ruvU x.a text
ar rc x.a b.o c.o; printf 'create y.a\naddlib x.a\naddmod a.o\ndelete c.o\nsave\nend\n' | ar -M; ar t y.a | sort; rm y.a
END

ar rcS ours.a inputs/a.o
mini-ranlib ours.a
ar rcs theirs.a inputs/a.o
cmp ours.a theirs.a
gcc ours.a -o program
equal "$(./program)" "sum 12"

# ranlib leaves a right index where it is, but make must see a new date. A wrong one is replaced.
echo '.globl right; right:' | as -o indexed.o
mini-ar rcs indexed.a indexed.o
cp indexed.a wanted.a
ln indexed.a link.a
touch -d 2001-01-01 indexed.a
mini-ranlib indexed.a
[[ indexed.a -ef link.a && ! indexed.a -ot wanted.a ]]
sed '0,/right/s//wrong/' wanted.a >indexed.a
mini-ranlib indexed.a
cmp indexed.a wanted.a

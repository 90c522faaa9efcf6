# Saved files get the names that users expect, and shown commands can be pasted into a shell.
"$HERE/data/stand-ins" tools
mkdir out other
echo text | tee a.c other/a.c "it's a \$file.c" >b.S
mini-cc -B tools -save-temps a.c other/a.c b.S -o out/program
equal "$(cd out && echo *)" 'a-2.i a-2.o a-2.s a.i a.o a.s b.o b.s program'
mini-cc -B tools -save-temps=cwd -c a.c -o out/named.o
cmp named.i named.s

mini-cc -B tools -v "it's a \$file.c" 2>commands
equal "$(wc -l <commands)$(ls "$TMPDIR")" 4
rm a.out
sh -e commands
equal "$(cat "$TMPDIR"/*.o)" text
test -f a.out

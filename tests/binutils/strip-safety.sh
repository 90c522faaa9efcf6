# Stripping in place keeps the file's mode, links and dates as asked, and a failure changes nothing.
gcc -g -c "$HERE/data/kinds.c"
mkdir bin
gcc kinds.o -o bin/program
chmod 710 bin/program
touch -d 2001-02-03 bin/program
cp bin/program saved
ln -s bin/program link

(ulimit -f 4 && refuses 'cannot write link' mini-strip link)
cmp bin/program saved
equal "$(ls -A bin)" program

head -c 3000 saved >short
refuses 'short: the file is truncated' mini-strip -p short link
cmp short <(head -c 3000 saved)
equal "$(readlink link)" bin/program
equal "$(stat -c %a bin/program) $(date -r bin/program +%F)" "710 2001-02-03"
readelf -S link >listing
lacks listing symtab debug_info
equal "$(./link)" "sum 12"

cp kinds.o saved.o
refuses "cannot strip 'printf', since a relocation uses it" mini-strip -N printf kinds.o
refuses 'cannot remove .data' mini-strip -g -R .data kinds.o
cmp kinds.o saved.o

# -S and -l put the source among the instructions.
# shellcheck source=tests/binutils/data/like-gnu.sh
source "$HERE/data/like-gnu.sh"
mkdir 'my source'
cp "$HERE/data/kinds.c" 'my source'
gcc -g -O2 -c 'my source/kinds.c'
clang -g -O1 -c 'my source/kinds.c' -o clang.o
g++ -g -O2 -c "$HERE/data/templates.cc"
gcc kinds.o -o program
objcopy --only-keep-debug program program.debug
objcopy -S --add-gnu-debuglink=program.debug program stripped

for file in kinds.o clang.o templates.o program stripped; do
    like_gnu objdump -S "$file"
    like_gnu objdump -dlC --inlines "$file"
done
mini-objdump -rl -j .text kinds.o >listing
has listing '^helper\(\):$' '/kinds\.c:17( \(discriminator [0-9]+\))?$' \
    '/kinds\.c:22( \(discriminator [0-9]+\))?$'
like_gnu objdump --source-comment='// ' --file-start-context kinds.o
has ours.out '^// /\* One symbol'

# The source is found where it has gone, and however its lines end.
mini-objdump -S kinds.o >expected
mkdir -p moved/root
mv 'my source' moved/root
sed -i 's/$/\r/' moved/root/*/kinds.c
truncate -s -2 moved/root/*/kinds.c
touch -r kinds.o moved/root/*/kinds.c
mini-objdump -S kinds.o >listing
lacks listing 'int main'
mini-objdump -S -I 'moved/root/my source' kinds.o | diff expected -
mini-objdump -S --prefix=moved/root --prefix-strip="$(pwd -P | tr -cd / | wc -c)" kinds.o | diff expected -
touch -d tomorrow moved/root/*/kinds.c
mini-objdump -S -I 'moved/root/my source' kinds.o >listing 2>stderr
has stderr 'kinds.c has changed since kinds.o was made'

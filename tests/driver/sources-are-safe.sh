# No command line makes the driver overwrite a source file.
echo 'int main(void) {}' | tee main.c util.c util.s >saved
ln -s main.c link
ln main.c twin
refuses 'overwrite that source file' mini-cc -o main.c util.c
refuses 'overwrite that source file' mini-cc -c util.c -o main.c
refuses 'overwrite that source file' mini-cc -S util.c -o main.c
for output in ./main.c link twin; do
    refuses 'is also an input' mini-cc -E main.c -o "$output"
done
refuses 'link is also an input' mini-cc main.c -o link
refuses 'util\.s is also an input' mini-cc -save-temps util.c util.s
cat main.c util.c util.s | uniq | cmp - saved

# A failed link names its cause, and the fix that it suggests works.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

compile app $'int area(int);\nint main(void) {\n    return area(0);\n}' -g
refuses "^app.c:3: error: undefined reference to 'area' in function 'main' of app.o" link_c app.o
refuses "^app.c:3: error: undefined reference to 'area' in function 'main'$" link_c -gdwarf-4 app.c
refuses "^app.c: error: undefined reference to 'area' in function 'main'$" link_c app.c
lacks stderr /cc

mkdir kinds
(cd kinds && compile private 'static int area(int n) { return n; }' && compile typo 'int aera(int n) { return n; }')
refuses "private.o: note: 'area' is defined here, in private.c, but it is 'static'" link_c app.o "$PWD/kinds/private.o"
refuses "did you mean 'aera'" link_c app.o kinds/typo.o
(cd kinds && assemble label 'area: ret')
refuses "add '.globl area'" link_c app.o kinds/label.o
echo 'int area(int n) { return n; }' | g++ -xc++ -c - -o kinds/cxx.o
refuses "'area\(int\)' is defined here.*extern \"C\"" link_c app.o kinds/cxx.o

compile shapes 'int area(int n) { return n; }'
refuses "'area' is defined in shapes.o; add shapes.o" link_c app.o
link_c app.o shapes.o
g++ -xc++ -c app.c -o kinds/app.o
refuses "'area' is defined here, as C; declare it extern \"C\"" link_c kinds/app.o shapes.o
refuses "a program starts at 'main'" link_c shapes.o

ar rcs libshapes.a shapes.o
rm shapes.o
refuses 'libshapes.a\(shapes.o\) defines .*put libshapes.a after app.o' link_c libshapes.a app.o
link_c app.o libshapes.a
refuses 'write -L\. -lshapes' link_c app.o -lshapes
refuses 'write -lshapes' link_c app.o -L. -llibshapes
link_c app.o -L. -lshapes
mkdir far
mv libshapes.a shapes.c far
refuses 'far/libshapes.a\(shapes.o\); add -lshapes' mini-ld -e main -nostdlib app.o -Lfar

compile root 'double sqrt(double); int main(int n) { return sqrt(n) != 1; }'
refuses "'sqrt' is defined in .*libm.so.6; add -lm" link_c root.o
refuses "'sqrt' is defined in .*libm.*\.a\(.*; add -lm" link_c -static root.o
link_c root.o -lm
compile slips 'extern int count; int main(void) { return prinft("") + count; }' -w -std=gnu89
refuses "did you mean 'printf'" link_c slips.o
lacks stderr mount
compile check 'int main(void) { assert(1); }' -w -std=gnu89
refuses "'assert' is a macro.*<assert.h>" link_c check.o

compile first 'int total = 1; int main(void) { return 0; }'
compile second 'int total = 2;'
refuses "^second.o: error: multiple definition of 'total', in second.c" link_c first.o second.o
has stderr '^first.o: note: first defined here' "'extern'"
refuses 'named twice' link_c first.o first.o
exiting start "\$0"
refuses -nostartfiles link_c start.o first.o
link_c -nostartfiles start.o first.o
mini-ld first.o 2>stderr
has stderr "warning: cannot find the entry symbol '_start'"
read -r before after < <(sed -n 's/.* put \(.*\) \(.*\) before your objects and -lc \(.*\) after.*/\1,\2 \3/p' stderr)
mini-ld "${before%,*}" "${before#*,}" first.o -lc "$after"
./a.out
refuses 'on this system, crt1.o is /' mini-ld /no/such/folder/crt1.o first.o

assemble absolute '.globl main' "main: mov \$main, %eax" 'xor %eax, %eax' ret
refuses "in 'main'.*R_X86_64_32.*-no-pie.*%rip" link_c absolute.o
link_c -no-pie absolute.o
assemble many '.rept 25' "mov \$main, %eax" .endr
refuses '6 more messages' link_c many.o absolute.o
equal "$(grep -c "absolute address of 'main'" stderr)" 20

compile risky 'char *gets(char *); int main(void) { char line[9]; gets(line); }' -w
for kind in -pie -static; do
    link_c $kind risky.o 2>stderr
    has stderr "risky.o: warning: in function 'main'.*gets.*dangerous"
done

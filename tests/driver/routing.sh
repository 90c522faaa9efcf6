# Each option reaches the stages that care about it, and no other.
plan() {
    mini-cc -### "$@" 2>all
    for stage in cpp cc1 as ld; do grep -- "/mini-$stage " all >"$stage" || true; done
}
touch a.c b.s c.S d.i e.o

plan -O2 -g -DX=1 -I inc -Wall -fwrapv -funroll-loops -Wa,--one,--two -Wp,-DY -Xlinker --three a.c
equal "$(wc -l <all)" 4
has cpp ' -fmacro-notes ' ' -O2 -DX=1 -I inc -Wall -DY a.c -o .*\.i$'
has cc1 ' -O2 -g -Wall -fwrapv /.*\.i -o .*\.s$'
has as 'mini-as -I inc --one --two /.*\.s -o .*\.o$'
has ld ' --three --shown-as=a.c /.*\.o '
lacks all unroll

plan -c -g -ffile-prefix-map=old=new b.s c.S d.i
has cpp '-x assembler-with-cpp .*c\.S'
has cc1 ' d\.i '
has as ' -g --debug-prefix-map=old=new b\.s -o b\.o$' ' -o c\.o$' 'mini-as /.* -o d\.o$'
equal "$(wc -l <all)" 5

plan -x assembler a.c -x none e.o -x c -
has as ' a\.c '
has cpp ' - -o '
has ld '\.o e\.o --shown-as=- '

plan -c a.c -P -dM -fstack-protector-strong -fno-stack-protector -fno-builtin -fno-builtin-puts -fbuiltin
lacks all ' -P ' -dM protector '-fno-builtin '
has cc1 -fno-builtin-puts
plan -E -P -c a.c
equal "$(cut -d' ' -f3- all)" '-P a.c -o -'

echo "-DFROM_FILE 'a.c' -S" >arguments
plan @arguments --std=c99 -ggdb
has cc1 ' -std=c99 -g .* -o a\.s$'
has cpp -DFROM_FILE
equal "$(ls "$TMPDIR")" ''

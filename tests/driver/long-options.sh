# gcc's names with two dashes give the same commands as the usual ones.
echo 'int main(void) { return 0; }' >t.c
same_plan() {
    local long usual
    read -ra long <<<"$1"
    read -ra usual <<<"$2"
    mini-cc -### -save-temps t.c "${long[@]}" 2>long
    mini-cc -### -save-temps t.c "${usual[@]}" 2>usual
    diff long usual
}
same_plan '--output a --define-macro=A=1 --include-directory .' '-o a -DA=1 -I.'
same_plan '--compile --optimize=2 --debug --std c99 --pedantic' '-c -O2 -g -std=c99 -pedantic'
same_plan '--debug-prefix-map=/a=. --no-common --PIC --shared' '-fdebug-prefix-map=/a=. -fno-common -fPIC -shared'
same_plan '--warn-shadow --static --for-linker -s' '-Wshadow -static -Wl,-s'
same_plan '-Xlinker --entry=main' '-Wl,--entry=main'
equal "$(mini-cc --print-file-name=libc.a)" "$(mini-cc -print-file-name=libc.a)"
refuses "'--nonsense'" mini-cc --nonsense t.c
refuses "'--compile=x'" mini-cc --compile=x t.c
refuses "'--output'" mini-cc t.c --output

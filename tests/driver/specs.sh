# Spec files change the commands, as those of distributions and of other C libraries do.
echo 'int main(void) { return 0; }' >t.c

# plan TEXT OPTION...: leaves in `plan` the commands that a file with that text gives.
plan() {
    printf '%b' "$1" >'a file.specs'
    mini-cc -### t.c -specs 'a file.specs' "${@:2}" 2>plan
}

printf '*self_spec:\r\n+ %%{!shared:%%{!pie:-fno-PIE -no-pie}}' >fixed.specs
mini-cc -specs=fixed.specs t.c -o fixed
./fixed
mini-readelf -h fixed >header
has header 'Type: +EXEC'
mini-cc --specs=fixed.specs -pie t.c -o movable
mini-readelf -h movable >header
has header 'Type: +DYN'

# The compiler's options stand before the user's, unless they are added to cc1_options.
plan '*cc1:\n-O1\n\n*cc1_options:\n+ %{!fpic:%{!fno-pic:-fPIE}}\n\n*asm:\n--noexecstack' -O2
has plan 'mini-cc1 .*-O1 -O2 -fPIE' 'mini-as .*--noexecstack'
plan '*cc1_options:\n+ %{fpic:-DPIC; O2|O3:-DFAST; :-DSLOW}' -fpic -fno-pic -O2 -O0
has plan -DSLOW
plan '*cpp:\n%{Wl,*:-DSAW_%*} %<g' -Wl,a -Wl,b -g
has plan '-DSAW_a -DSAW_b'
lacks plan ' -g '
NAME=a plan '*link:\n+ %{static:-x} --defsym=%:getenv(NAME =1) \\\n -z\\ z'
has plan "mini-ld .*--build-id .*--defsym=a=1 '-z z'"
lacks plan ' -x '

# An option is known in any spelling, and the last of several rivals holds.
plan '*cpp:\n%{fpic|fpie|m32|pie:-DLOST} %{DA:-DSAW_A} %{DB*:-DSAW_B%*} %{std=c99:-DSAW_99}' \
    -fpic -fpie -fno-PIE -m32 -m64 -pie -no-pie -D A -D B=1 --std=c99
has plan '-DSAW_A -DSAW_B=1 -DSAW_99'
lacks plan LOST
plan '*cpp:\n%<std=c99\t-DJOI\\\nNED # a comment' --std=c99
has plan -DJOINED
lacks plan c99 comment
mkdir folder
printf '%%include <inner.specs>\n' >folder/outer.specs
printf '*cpp:\n-DFOUND\n' >folder/inner.specs
mini-cc -### t.c -specs=outer.specs -B folder 2>plan
has plan -DFOUND

# Another C library.
plan '%rename cpp_options old\n\n*cpp_options:\n-nostdinc -isystem include%s %(old)\n
*startfile:\n%{!shared:/other/Scrt1.o} crtbeginS.o%s\n\n*endfile:\n/other/crtn.o\n
*link_libgcc:\n-L/other\n\n*libgcc:\nlibgcc.a%s %:if-exists(/other/none)\n\n*lib:\n-lother\n
*link:\n-dynamic-linker /other/ld.so\n'
has plan 'mini-cpp .*-nostdinc -isystem [^ ]*/lib/mini/include' \
    'mini-ld -pie -dynamic-linker /other/ld.so .*-L/other /other/Scrt1.o .*libmini.a -lother --end-group /other/crtn.o$'
lacks plan crtbegin unwinder.so ' -lc' /other/none ld-linux

refused() {
    printf '%b' "$2" >bad.specs
    refuses "bad.specs.*$1" mini-cc -specs=bad.specs t.c
}
refused "changing the spec 'link_command'" '*link_command:\nld'
refused "replacing the spec 'cc1_options'" '*cc1_options:\n-O2'
refused "rules for suffixes" '.z:\nz-compile'
refused "never closed" '*cpp:\n%{O2:-DX'
refused "a circle of names" '*a:\n%(a)\n\n*cpp:\n%(a)'
refused "a code that is not supported: '%X'" '*link:\n%X'
refused "a call that is not supported: 'find-plugindir'" '*cpp:\n-I%:find-plugindir()'
refused "more than 16 deep" '%include <bad.specs>'
refuses "missing.specs" mini-cc -specs=missing.specs t.c

# A long option counts as its usual spelling.
plan '*cpp:\n%{static:-DSTATIC} %{std=c99:-DOLD} %{O2:-DFAST}' --static --std c99 --optimize=2
has plan '-DSTATIC -DOLD -DFAST'

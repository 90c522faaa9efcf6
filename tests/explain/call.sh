# --call follows a name through the stub, the word and the relocation to its library.
cp "$HERE"/data/{frames.c,library.[ch],namesake.c} .

# field LINE-REGEX: the first address on that line of `out`, without its 0x.
field() { grep -E "$1" out | grep -oE '0x[0-9a-f]+' | head -n 1 | cut -c 3-; }

for compiler in mini-cc gcc 'gcc -fcf-protection -Wl,-z,ibtplt'; do
    $compiler frames.c -o program
    mini-explain program --call fprintf >out
    objdump -d program >code
    readelf -rW program >relocations
    has code "^ +$(field '^ +code'):.*call +$(field '^ +stub') <fprintf@plt>"
    has relocations "^0*$(field '^ +word') .* R_X86_64_JUMP_SLOT .* fprintf@GLIBC"
    nm -D "$(gcc -print-file-name=libc.so.6)" >exports
    has exports "^0*$(field '^ +library') T fprintf@@"
    has out 'At the first call'
done

call() { mini-explain "${@:2}" --call "$1" >out; }
call fprintf -Wl,-z,now frames.c
has out 'At start-up'
call fprintf -fno-plt frames.c
has out 'R_X86_64_GLOB_DAT fprintf'
lacks out '^ +stub'
call stderr frames.c
has out '^ +copy +0x[0-9a-f]+ in \.bss' 'R_X86_64_COPY stderr' 'stderr at .* in libc\.so\.6'
call fprintf -static frames.c
has out '^fprintf is in a\.out itself'
echo 'int puts(const char *); int main(void) { return puts("x"); }' >puts.c
refuses 'may turn printf into puts' call printf puts.c

# Of two versions of a name, the one that the program asks for is found.
echo 'void *memcpy(void *, const void *, unsigned long); int main(int n, char **v) { memcpy(v, v + 1, n); }' >copy.c
call memcpy copy.c
has exports "^0*$(field '^ +library') i memcpy@@"

# A ready-made program's own library is found by its run path, and a lost one is said to be.
mkdir lib
mini-cc -shared -fPIC namesake.c -o lib/libbump.so
echo 'int bump(void); int main(void) { return bump(); }' >user.c
# shellcheck disable=SC2016
mini-cc user.c -Llib -lbump -Wl,-rpath,'$ORIGIN/lib' -o user
call bump user
has out 'bump at 0x[0-9a-f]+ in libbump\.so'
rm -r lib
call bump user
has out 'none was found'

# --line goes on to the library too, and knows the lines that have no bytes of their own.
mini-explain -fcommon frames.c --line frames.c:21 --line frames.c:5 --line frames.c:6 >out
has out 'and when it runs' 'fprintf at .* in libc\.so\.6' 'a common variable' 'per_thread:'
lacks out 'no code or data'
mini-explain -O2 -isystem . library.c --line library.h:6 --line library.c:9 >out
has out '^Source: .*library\.h' 'imul'
lacks out 'no code or data'

mini-explain -isystem . library.c namesake.c --address tally --address _end >out
has out '^tally, from library\.c$' '^tally, from namesake\.c$' 'just past the end of \.bss'

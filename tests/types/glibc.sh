# Declarations written by hand are compared with the real prototypes.
# shellcheck source=tests/types/data/helpers.sh
source "$HERE/data/helpers.sh"

# declares DECLARATION NAME [OPTION...]
declares() {
    printf '%s\nvoid *volatile p;\nint main(void) { p = &%s; }\n' "$1" "$2" >main.c
    mini-cc -w main.c -lm "${@:3}" 2>stderr
}

for kind in -pie -static; do
    declares 'int strlen(const char *);' strlen "$kind"
    has stderr "the result is 'int' in main.c, but 'unsigned long' in the C library" '<string.h>'
    declares 'float cbrt(float);' cbrt "$kind"
    has stderr 'add #include <math.h>'
done
declares 'extern char optarg[];' optarg
has stderr 'an array is not a pointer'
declares 'int scanf(char);' scanf # its header gives it another name for the linker
has stderr 'mismatched'

while read -r name declaration; do
    declares "$declaration" "$name"
    lacks stderr .
done <<'END'
environ extern char **environ;
getenv char *getenv();
fclose struct _IO_FILE; int fclose(struct _IO_FILE *);
bind struct sockaddr; int bind(int, const struct sockaddr *, unsigned);
getrlimit struct rlimit; int getrlimit(int, struct rlimit *);
strchrnul char *strchrnul(const char *, int);
END

# The user's own function may take a library's name, until a module expects the library's.
mine='int getline(char *line, int limit) { return 0; }'
agree 'int getline(char *, int); void *use = getline;' "$mine"
differ 'rename it' '#include <stdio.h>\nvoid *use = getline;' "$mine"

# An archive of the user's may be called libm.a.
echo 'int cbrt(int x) { return x; }' | gcc -w -c -x c - -o own.o
mini-ar rcs libm.a own.o
declares 'int cbrt(int);' cbrt -L.
lacks stderr .

# An ordinary program does not pay for the table.
printf '#include <stdio.h>\nint main(void) { puts("hello"); }\n' >hello.c
strace -f -e trace=openat -o opened mini-cc hello.c
has opened 'libc\.so'
lacks opened glibc-types

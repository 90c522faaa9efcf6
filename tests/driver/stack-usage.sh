# -fstack-usage lists each function's frame in a file that is named after the object.
cat >frames.c <<'END'
void use(char *);
void fixed(void) { char buffer[1000]; use(buffer); }
void growing(int n) { char buffer[n]; use(buffer); }
END
mkdir out
mini-cc -O2 -fstack-usage -c frames.c -o out/other.o
has out/other.su $'^frames.c:2:6:fixed\t10[0-9][0-9]\tstatic$'
has out/other.su $'^frames.c:3:6:growing\t[0-9]+\tdynamic$'

mini-cc -fstack-usage -fno-stack-usage -c frames.c
test ! -e frames.su
mini-cc -fstack-usage -c frames.c
has frames.su 'fixed'

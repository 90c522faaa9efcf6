# A variable that every file declares, and none defines.
echo 'extern int visitors;' >shared.h
printf '#include "shared.h"\nint main(void) { return visitors; }\n' >main.c
refuses "^shared.h:1: note: 'visitors' is declared here, but 'extern' makes no storage" mini-cc main.c
echo 'int visitors;' >>main.c
mini-cc main.c
./a.out

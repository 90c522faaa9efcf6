# A variable that every file declares, and none defines.
echo 'extern int visitors;' >shared.h
printf '#include "shared.h"\nint main(void) { return visitors; }\n' >main.c
refuses "^shared.h:1: note: 'visitors' is declared here, but 'extern' makes no storage" mini-cc main.c
echo 'int visitors;' >>main.c
mini-cc main.c
./a.out

# The same of a function, whether or not it is declared.
printf 'extern int (*hook)(void);\nint area(int);\nint main(void) { return area(2) + volume(3) + hook(); }\n' >calls.c
refuses "^calls.c:2: note: 'area' is declared here, but no file gives it a body; write one" mini-cc calls.c
has stderr "^calls.c:3: note: 'volume' is not declared here, and no file gives it a body"
has stderr "^calls.c:1: note: 'hook' is declared here, but 'extern' makes no storage"

# Assembly declares nothing.
printf '.globl main\nmain: jmp elsewhere\n' >jumps.s
refuses "note: no file defines 'elsewhere'; define it, or add" mini-cc jumps.s

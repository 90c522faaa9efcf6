#include <stdio.h>

int lives = 3;

int has_key(int room) {
    return room == 99;
}

int main(void) {
    printf("You have %d lives.\n", lives);
    puts(has_key(1) ? "The door opens." : "The door is locked.");
    return 0;
}

#include <stdio.h>

int main(void) {
    char word[8];
    word[0] = 'h';
    word[1] = 'i';
    puts(word);
}

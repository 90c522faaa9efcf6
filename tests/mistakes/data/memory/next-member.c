#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct user { char name[8]; long balance; };

int main(void) {
    struct user user = {"", 100};
    strcpy(user.name, "Alexandra");
    return user.balance != 100;
}

#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

int main(void) {
    struct node *list = malloc(sizeof *list);
    list->value = 3;
    int is_last = !list->next;
    free(list);
    return !is_last;
}

#include <stdio.h>
#include <stdlib.h>

struct node {
    long key, value;
    struct node *next;
};

static struct node *push(struct node *list, long key) {
    struct node *node = malloc(sizeof *node);
    *node = (struct node){key, key * key, list};
    return node;
}

int main(void) {
    struct node *list = push(push(NULL, 1), 2);
    for (struct node *node = list; node; node = node->next)
        free(node);
    puts("all freed");
}

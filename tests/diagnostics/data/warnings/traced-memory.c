/* options: -Wall -Wextra -Walloc-zero */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node { int value; struct node *next; char *name; };
int next(void);
void use(int);
void keep(void *);

int one_branch(int mark) {
    int points;
    if (mark > 50)
        points = next();
    return points;                     /* warning: 'points' may be used uninitialized */
}

int chain(int mark) {
    int grade;
    if (mark >= 90)
        grade = 'A';
    else if (mark >= 80)
        grade = 'B';
    return grade;                      /* warning: [-Wmaybe-uninitialized] */
}

int calculator(int sign, int a) {
    int result;
    switch (sign) {
    case '+': result = a; break;
    case '-': result = -a; break;
    default: puts("what?");
    }
    return result;                     /* warning: 'result' may be used */
}

int first_round(const int *a, int n) {
    int most, counts[10];
    for (int i = 0; i < n; i++) {
        if (a[i] > most)               /* warning: 'most' is used uninitialized */
            most = a[i];
        counts[a[i]]++;                /* warning: 'counts[a[i]]' is used uninitialized */
    }
    return most + counts[0];
}

int members(void) {
    struct node node;
    node.value = 1;
    return node.value + !node.next;    /* warning: 'node.next' is used uninitialized */
}

static struct node *make(int value) {
    struct node *node = malloc(sizeof *node);
    if (!node)
        return NULL;
    node->value = value;
    return node;
}

static void destroy(struct node *node) {
    if (node)
        free(node);
}

void through_helpers(void) {
    struct node *list = make(3);
    use(list->value);
    if (list->next)                    /* warning: 'list->next' is used uninitialized */
        use(0);
    list = make(4);
    destroy(list);
    use(list->value);                  /* warning: 'list' is used after it was freed */
}

void free_list(struct node *list) {
    for (struct node *at = list; at; at = at->next) /* warning: 'at' is used after it was freed */
        free(at);
}

void free_twice(struct node *node, char *text, int failed) {
    free(node->name);
    free(node->name);                  /* warning: 'node->name' is freed twice */
    if (failed)
        free(text);
    puts(text);                        /* warning: 'text' may be used after it was freed */
}

void grow(int *old) {
    int *new = realloc(old, 80);
    if (!new) {
        free(old);
        return;
    }
    old[1] = 2;                        /* warning: after 'realloc' has moved its block */
    keep(new);
}

void not_from_heap(const char *name) {
    int array[4];
    free(array);                       /* warning: 'array', which did not come from 'malloc' */
    char *copy = strdup(name);
    copy++;
    free(copy);                        /* warning: no longer points to the start */
    FILE *file = fopen(name, "r");
    free(file);                        /* warning: must be given to 'fclose', not to 'free' */
    file = fopen(name, "r");
    fclose(file);
    fclose(file);                      /* warning: 'file' is closed twice */
}

void sizes(const char *name, const char *other) {
    struct node *node = malloc(sizeof node); /* warning: but 'struct node' takes 24 */
    char *copy = malloc(strlen(name)); /* warning: no room for the '\0' */
    strcpy(copy, name);
    char *both = malloc(strlen(name) + strlen(other)); /* warning: no room for the '\0' */
    strcpy(both, name);
    strcat(both, other);
    keep(node), keep(copy), keep(both);
    int count = -1;
    keep(malloc(count));               /* warning: [-Walloc-size-larger-than=] */
    keep(malloc(0));                   /* warning: [-Walloc-zero] */
}

void leaks(void) {
    char *text = strdup("hello");      /* warning: never freed */
    puts(text);
}

int dangles(int wanted, int **out) {
    int *saved = NULL, local = 1;
    if (wanted) {
        int inner = 4;
        saved = &inner;
    }
    use(*saved);                       /* warning: may point to 'inner', which no longer exists */
    *out = &local;                     /* warning: '*out' is left pointing to 'local' */
    return 0;
}

char *returns_local(void) {
    char text[8] = "temp", *start = text;
    return start;                      /* warning: [-Wreturn-local-addr] */
}

int null_pointers(struct node *list) {
    struct node last = {1, NULL, NULL};
    use(last.next->value);             /* warning: 'last.next' is a null pointer */
    while (list != NULL)
        list = list->next;
    return list->value;                /* warning: 'list' is a null pointer */
}

int wrong_operator(struct node *list) {
    return list != NULL || list->value; /* warning: [-Wnull-dereference] */
}

int factorial(int n) {
    return n * factorial(n - 1);       /* warning: calls itself on every path */
}

int clobbered(jmp_buf back) {
    int step = 0;
    if (setjmp(back))
        return step;                   /* warning: 'step' may have lost its latest value */
    step = 1;
    return next();
}

static void clear(struct node *node) {
    node->value = 0;
}

int more_null_pointers(struct node *list) {
    clear(NULL);                       /* warning: passes a null pointer to 'clear' */
    if (list->next == NULL)
        return list->next->value;      /* warning: 'list->next' is a null pointer */
    FILE *file = fopen("data", "r");
    if (!file)
        puts("cannot open it");
    return fgetc(file);                /* warning: 'file' may be a null pointer */
}

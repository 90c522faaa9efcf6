struct node { int value; struct node *next; };
typedef int length;
int counter, compute(int);

int spelling(struct node *list) {
    lenght a = 1;                      /* error: unknown type name 'lenght'; did you mean 'length'? */
    lenght b = a;
    node *p = list;                    /* error: write 'struct node' */
    unsinged c;                        /* error: did you mean 'unsigned'? */
    countr = p->value + b + c;         /* error: 'countr' is not declared; did you mean 'counter'? */
    countr++;
    list->nxet = 0;                    /* error: no member named 'nxet'; did you mean 'next'? */
    comptue(1);                        /* warning: did you mean 'compute'? */
    return *(mystery *)list;           /* error: unknown type name 'mystery' */
}

unknown function(other x, int y) {     /* error: unknown type name 'unknown' */ /* error: 'other' */
    return x.member[y] + function(x, 1);
}

void pasted(void) {
    char *s = “hello”;                 /* error: left curly double quote */
    counter = 3 – 1;                   /* error: write - in its place */
    counter = @;                       /* error: stray '@' */
    s = undeclared;                    /* error: 'undeclared' is not declared */
}

int another_function(void) {
    undeclared = NULL;                 /* error: 'undeclared' is not declared */ /* error: 'NULL' */
    retrun 0;                          /* error: did you mean 'return'? */
}

void *one_missing_header(void) {
    return NULL;
}

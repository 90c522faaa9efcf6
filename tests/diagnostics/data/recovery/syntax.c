int g(int, int);
struct pair { int first, second; }     /* error: expected ';' after the definition */
int after_struct;

struct broken {
    int a                              /* error: expected ';' before 'int' */
    int b = 1;                         /* error: a member cannot have an initializer */
    int c;
} broken;

int semicolons(void) {
    int a = 1                          /* error: expected ';' before 'int' */
    int b = broken.c;
    a = b b;                           /* error: expected ';' before 'b' */
    return a                           /* error: expected ';' before '}' */
}

int brackets(int a) {
    if (a > 1 {                        /* error: expected ')' before '{' */ /* note: to match this '(' */
        a = g(1, 2;                    /* error: expected ')' before ';' */
    } else {
        a = g(1 2);                    /* error: expected ')' before '2' */
    }
    while (a < ) {                     /* error: expected an expression before ')' */
        a = (a + 1));                  /* error: expected ';' before ')' */
    }
    if a > 1 {                         /* error: expected '(' before 'a' */
        a = 0;
    } else {
        a = 1;
    }
    for (a = 0, a < 3, a++) {          /* error: expected ';' before ')' */
        continue;
    }
    int list[] = {1, 2 3, {4}};        /* error: expected '}' before '3' */
    if (a);
        a = list[0];
    else                               /* error: follows no 'if' */
        a = 2;
    return "unclosed;                  /* error: missing terminating */
}

int parameters(int a, int b c) {       /* error: expected ')' before 'c' */
    return a + b + c;
}

int stray(void);
{                                      /* error: is there a ';' after the function's parameters? */
    return 1;
}

int open(void) {
    if (1) {
        return 1;
}

int last(void) {                       /* error: is a '}' missing before 'last'? */
    return 2;
}

/* options: -Wall -Wextra */
#define SWAP(a, b) t = a; a = b; b = t
#define TWICE(x) do { g(x); g(x); } while (0)
void g(int);

void f(int x, int y, int t) {
    if (x) /* warning: governs only one statement */
        g(1);
        g(2); /* note: put braces around both */
    for (; x < y; x++); /* warning: this ';' is the whole body of the 'for' */
        g(3);
    while (x--); /* warning: whole body of the 'while' */
    {
        g(4);
    }
    if (x) g(5); g(6); /* warning: governs only one */
    if (x)
        g(7);
    else /* warning: this 'else' governs only one */
	g(8);
        g(9);
    if (x > y)
        SWAP(x, y); /* warning: makes several statements */
    if (x) /* warning: belongs to the inner 'if' */
        for (; y; y--)
            if (t)
                g(1);
            else
                g(2);
    if (x)
        g(1);
    else; /* warning: whole body of the 'else' */

    if (x)
        TWICE(1);
    g(2);
    while (x--)
        ;
    g(3);
    if (x)
    g(4);
    g(5);
    if (x)
        g(6);
#if 0
    else
#endif
        g(7);
}

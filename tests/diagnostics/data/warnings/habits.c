/* options: -Wall -Wextra -Werror */
#include <assert.h>
#include <stdio.h>

double f(FILE *file, int sum, int count, char c) {
    if (c == 'y' || 'Y')       /* warning: is a constant, which is always true */
        sum = 2 ^ 8;           /* warning: not a power: this gives 10 */
    if (c != 'y' || c != 'n')  /* warning: one of these two tests is always true */
        sum = 2.5;             /* warning: so this becomes 2 */
    scanf("%d\n", &sum);       /* warning: wait for more input */
    fflush(stdin);             /* warning: does not throw away */
    puts("total: " + sum);     /* warning: does not append */
    while ((c = getchar()) != EOF) /* warning: cannot hold every character and EOF */
        sum++;
    while (!feof(file)) { /* warning: runs once too often */
        fscanf(file, "%d", &sum);
        count++;
    }
    for (int i = 0, j = 0; j < 9; i++) /* warning: nothing in this loop changes */
        sum += i;
    double half = 1 / 2 * 9.8; /* warning: the fraction is lost */
    double mean = sum / count; /* warning: the fraction is lost */

    assert(sum == 1 && "why");
    for (int i = 0, j = 0; j < 9; i++)
        j += i;
    if (c < 'a' || c > 'z')
        mean = (sum / count);
    return half + mean + (double)sum / count + (0x2 ^ 8) + *("abc" + 1);
}

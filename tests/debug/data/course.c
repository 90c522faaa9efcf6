// Exercises of a first course, which between them give work to most of the optimiser's passes.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Node {
    int key;
    struct Node *left, *right;
} Node;

typedef struct Point {
    int x, y;
} Point;

static int numbers[12] = {31, -4, 15, 92, 6, -53, 5, 89, 7, 93, -2, 38};
int doubled[12];

static int square(int side) {
    int area = side * side;
    return area;
}

static Point moved(Point from, int step) {
    Point to = from;
    to.x += step;
    to.y -= 2 * step;
    return to;
}

static void swap(int *first, int *second) {
    int kept = *first;
    *first = *second;
    *second = kept;
}

int gcd(int a, int b) {
    if (b == 0)
        return a;
    return gcd(b, a % b);
}

long factorial(int n) {
    long product = 1;
    for (int i = 2; i <= n; i++)
        product *= i;
    return product;
}

int sign_of(int value) {
    int sign = 0;
    if (value < 0)
        sign = -1;
    else if (value > 0)
        sign = 1;
    int unused = sign * 7 + value;
    putchar('=' + sign);
    return sign;
}

int days_in(int month) {
    int days, is_odd = 0;
    switch (month) {
    case 2: days = 28, is_odd = 1; break;
    case 4:
    case 6: days = 30; break;
    case 7: days = 33; break;
    case 9: days = 32; break;
    default: days = 31;
    }
    printf("%d\n", days);
    return days;
}

int search(const int *sorted, int count, int wanted) {
    int low = 0, high = count - 1;
    while (low <= high) {
        int middle = low + (high - low) / 2;
        int found = sorted[middle];
        if (found == wanted)
            return middle;
        if (found < wanted)
            low = middle + 1;
        else
            high = middle - 1;
    }
    return -1;
}

void sort(int *items, int count) {
    for (int done = 1; done < count; done++) {
        int place = done;
        while (place > 0 && items[place - 1] > items[place]) {
            swap(&items[place - 1], &items[place]);
            place--;
        }
    }
}

Node *insert(Node *root, int key) {
    if (!root) {
        Node *leaf = calloc(1, sizeof *leaf);
        leaf->key = key;
        return leaf;
    }
    if (key < root->key)
        root->left = insert(root->left, key);
    else
        root->right = insert(root->right, key);
    return root;
}

int count_words(const char *text) {
    int words = 0;
    char previous = ' ';
    for (size_t i = 0; text[i]; i++) {
        char letter = text[i];
        if (previous == ' ' && letter != ' ')
            words++;
        previous = letter;
    }
    return words;
}

double mean(const int *items, int count) {
    double total = 0;
    int i;
    for (i = 0; i < count; i++)
        total += items[i];
    double result = total / count;
    printf("%f\n", result);
    return result;
}

int waste_time(int turns) {
    int i, last = -1;
    for (i = 0; i < turns; i++)
        last = i;
    puts("done");
    for (i = 0; i < 12; i++)
        doubled[i] = 2 * numbers[i];
    puts("doubled");
    return turns;
}

unsigned mix(unsigned seed, int rounds) {
    unsigned a = seed, b = 1, older = 0;
    for (int round = 0; round < 3; round++) {
        unsigned turned = a << 5 | a >> 27;
        unsigned char low = a;
        older = a;
        a = b;
        b = older + b * 3;
        printf("%u\n", b);
    }
    while (rounds--)
        a ^= b >> rounds;
    return a;
}

int main(int argc, char **argv) {
    int total = 0;
    Point walker = {argc, 10};
    Node *tree = NULL;
    for (int i = 0; i < 4; i++) {
        total += square(numbers[i]) + sign_of(numbers[i]);
        walker = moved(walker, i);
        tree = insert(tree, numbers[i]);
        total += days_in(i + argc);
    }
    sort(numbers, 6 + argc);
    int where = search(numbers, 7, 31);
    int divisor = gcd(84 * argc, 30);
    long large = factorial(4 + argc);
    int words = count_words(argc > 1 ? argv[1] : " a bc  d");
    double average = mean(numbers, 3 + argc);
    total += waste_time(argc + 2);
    unsigned mixed = mix(0x89abcdef * argc, 2);
    printf("%d %d %d %ld %d %u\n", total, where, divisor, large, words, mixed);
    printf("%d %d %d %f\n", walker.x, walker.y, tree->key, average);
    return 0;
}

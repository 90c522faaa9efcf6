struct pair {
    long first, second, third;
};

static int total(int count, struct pair pair) {
    static int calls = 40;
    int squares[count];
    int sum = 0;
    for (int i = 0; i < count; i++) { // LOOP
        int sum = i * i;
        squares[i] = sum; // INNER
    }
    calls++;
    sum = squares[count - 1] + pair.third; // OUTER
    return sum;
} // END

static int one_line(int value) { return value + 1; }

int main(void) {
    struct pair pair = {1, 2, 3};
    int result = total(3, pair); // CALL
    result = one_line(result);
    return result - 8;
}

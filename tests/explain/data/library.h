// A library that is all in its header, which is included as the system's.

int library_sum(const int *numbers, int count) {
    int sum = 0;
    while (count--)
        sum += *numbers++;
    return sum;
}

int classify(int degrees) {
    int limit = 1023;
    if (degrees > 125 && degrees != limit)
        return 1;
    return 0;
}

long sum(const long *values, int count) {
    long total = 0;
    for (int i = 0; i < count; i++)
        total += values[i];
    return total;
}

int days(int month) {
    switch (month) {
    case 2: return 28;
    case 4:
    case 6:
    case 9:
    case 11: return 30;
    default: return 31;
    }
}

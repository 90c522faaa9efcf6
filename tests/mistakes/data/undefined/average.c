static int average(int total, int count) {
    return total / count;
}

int main(void) {
    return average(75, 0);
}

int main(void) {
    double part = 3, whole = 0;
    int percent = 100 * part / whole;
    return percent == 1;
}

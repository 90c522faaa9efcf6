int main(void) {
    int place = 40;
    long mask = 1 << place;
    return mask == 1;
}

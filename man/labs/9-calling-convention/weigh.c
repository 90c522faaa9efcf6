int weigh(int grams) {
    return grams * 2;
}

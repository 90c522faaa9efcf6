static int grade(int mark) {
    int points;
    if (mark > 50)
        points = 1;
    return points;
}

int main(void) {
    int result = grade(40);
    return result > 0;
}

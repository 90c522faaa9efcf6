struct Reading {
    char unit;
    double value;
};

int weigh(int grams);

int record(int count) {
    struct Reading reading = {'g', 2.5};
    char grade = 'A';
    int total = 0;
    for (int i = 0; i < count; i++)
        total += weigh(i);
    return total + grade + reading.unit;
}

int main(void) {
    return record(3) == 0;
}

struct node {
    int value;
    struct node *next;
};

int main(void) {
    struct node last = {7, 0};
    return last.next->value;
}

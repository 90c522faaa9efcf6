int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};

int main(void) {
    int row = 0, column = 3;
    return grid[row][column] > 9;
}

// Loops as a course on performance writes them. Each takes about the same share of the time.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define KERNEL __attribute__((noinline))
enum { N = 256 };

KERNEL void multiply(int n, double *c, const double *a, const double *b) {
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            for (int j = 0; j < n; j++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}

KERNEL void relax(int n, float to[n][n], float from[n][n]) {
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            to[i][j] = 0.25f * (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]);
}

KERNEL long correlate(int n, const short *a, const short *b) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

KERNEL void blend(int n, unsigned char *to, const unsigned char *from, int weight) {
    for (int i = 0; i < n; i++) {
        int value = (to[i] * (256 - weight) + from[i] * weight) / 200;
        to[i] = value > 255 ? 255 : value;
    }
}

KERNEL int count_above(int n, const int *values, int limit) {
    int count = 0;
    for (int i = 0; i < n; i++)
        if (values[i] > limit)
            count++;
    return count;
}

typedef struct {
    double x, y, z, vx, vy, vz, mass;
} Body;

KERNEL void attract(int n, Body *bodies) {
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++) {
            Body *a = &bodies[i], *b = &bodies[j];
            double x = a->x - b->x, y = a->y - b->y, z = a->z - b->z;
            double square = x * x + y * y + z * z, pull = 0.01 / (square * sqrt(square));
            a->vx -= x * b->mass * pull, a->vy -= y * b->mass * pull, a->vz -= z * b->mass * pull;
            b->vx += x * a->mass * pull, b->vy += y * a->mass * pull, b->vz += z * a->mass * pull;
        }
}

int main(void) {
    static double a[N * N], b[N * N], c[N * N];
    static float even[N][N], odd[N][N];
    static short left[N * N], right[N * N];
    static unsigned char canvas[N * N], brush[N * N];
    static int values[N * N];
    static Body bodies[N];
    for (int i = 0; i < N * N; i++) {
        a[i] = i % 7, b[i] = i % 11, even[i / N][i % N] = odd[i / N][i % N] = 1 + i % 13;
        left[i] = i % 19, right[i] = i % 23, brush[i] = i * 7, values[i] = rand() % 1000;
        bodies[i % N] = (Body){i % N, i % 9, i % 5, 0, 0, 0, 1 + i % 3};
    }
    long total = 0;
    for (int round = 0; round < 20; round++)
        multiply(N, c, a, b);
    for (int round = 0; round < 2000; round++) {
        relax(N, odd, even), relax(N, even, odd);
        left[round] = round % 5;
        total += correlate(N * N, left, right) + correlate(N * N, left, left);
        blend(N * N, canvas, brush, round % 200);
        total += count_above(N * N, values, round % 999) + count_above(N * N, values, round % 77);
        if (round % 3 == 0)
            attract(N, bodies);
    }
    printf("%a %a %ld %d %a\n", c[777], even[9][9], total, canvas[4321], bodies[7].vx);
}

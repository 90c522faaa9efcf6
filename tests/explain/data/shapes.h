#pragma once

extern int calls;

int scale(int value, int factor);
double diagonal(double width, double height);

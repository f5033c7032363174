/* The function to write, and the headers that an online judge includes for you. */
#ifndef SOLUTION_H
#define SOLUTION_H

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

double knightProbability(int n, int k, int row, int column);

#endif

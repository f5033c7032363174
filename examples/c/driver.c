/* Runs the function in solution.c on "n k row col" from standard input.
 *
 *     cc -O2 driver.c solution.c -o solution -lm
 *     knightwalk check -- ./solution
 */
#include <stdio.h>
#include <stdlib.h>

#include "solution.h"

int main(void) {
    char line[128];
    char *next = fgets(line, sizeof line, stdin);
    int numbers[4];
    for (int i = 0; i < 4; i++) {
        char *start = next;
        numbers[i] = start ? (int)strtol(start, &next, 10) : 0;
        if (next == start) {
            (void)fputs("expected four whole numbers: n k row col\n", stderr);
            return 2;
        }
    }
    printf("%.17g\n", knightProbability(numbers[0], numbers[1], numbers[2], numbers[3]));
    return 0;
}

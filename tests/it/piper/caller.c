/* Valid as C and as C++. Prints the cell of each byte of its argument, one per line. */

#include "piper.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    const GridPoint unwritten = {-999, -999};
    size_t length, i;
    GridPoint *points;
    int overrun;

    if (argc != 2) return 2;
    length = strlen(argv[1]);
    points = (GridPoint *)malloc((length + 1) * sizeof *points);
    if (!points) return 2;
    for (i = 0; i <= length; i++) points[i] = unwritten;

    Piper(NULL, points);
    Piper(argv[1], NULL);
    Piper(argv[1], points);

    for (i = 0; i < length; i++) printf("%ld %ld\n", points[i].x, points[i].y);
    overrun = points[length].x != unwritten.x || points[length].y != unwritten.y;
    free(points);
    return overrun;
}

// Compresses the page on standard input. With no argument it writes the result; with one, it prints
// the least nanoseconds that expanding the page took in so many tries.
#include "library.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROOM = 4 << 20 };

static uint8_t page[ROOM / 2], packed[ROOM], expanded[ROOM];

static long long now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

int main(int count, char **arguments) {
  size_t size = fread(page, 1, sizeof page, stdin);
  size_t length = shrink(page, size, packed, sizeof packed);
  if (count == 1) {
    return fwrite(packed, 1, length, stdout) != length;
  }
  long long least = INT64_MAX;
  for (int left = atoi(arguments[1]); left > 0; left--) {
    long long start = now();
    int whole = expand(packed, length, expanded, size);
    long long took = now() - start;
    if (!whole || memcmp(page, expanded, size) != 0) {
      return 1;
    }
    least = took < least ? took : least;
  }
  printf("%lld", least);
}

/* Runs a fuzz target on the files that are named, for builds without libFuzzer. */
#include "fuzz.h"

enum { MOST_SAMPLE_BYTES = 1 << 16 };

int main(int argc, char **argv) {
    static uint8_t sample[MOST_SAMPLE_BYTES];
    REQUIRE(argc > 1);
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        REQUIRE(file);
        size_t size = fread(sample, 1, sizeof sample, file);
        REQUIRE(feof(file));
        (void)fclose(file);
        /* At the buffer's end, a read past the sample is one that a sanitizer sees. */
        LLVMFuzzerTestOneInput(memmove(sample + sizeof sample - size, sample, size), size);
    }
    return 0;
}

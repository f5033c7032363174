/* The plain question in one call. Build: cc stay.c -lknightwalk */
#include <knightwalk.h>
#include <stdio.h>

int main(void) {
    kw_number chance;
    kw_status status = kw_stay(3, 2, 0, 0, &chance); /* 3 x 3, 2 moves, from row 0, column 0 */
    if (status != KW_OK) {
        (void)fprintf(stderr, "%s\n", kw_status_text(status));
        return 1;
    }
    char text[KW_NUMBER_TEXT_SIZE];
    puts(kw_number_text(chance, text));
    return 0;
}

/* Chooses where a batch's queries come from: standard input, a file, or the argument itself. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "batch.h"
#include "pasted.h"
#include "tools.h"

static bool open_input(const options *line, source *in, int *file, failure *why) {
    if (line->word_count > 1) {
        return REFUSE(why, "extra argument '%.60s': batch takes one file, or queries in quotes",
                      line->words[1]);
    }
    const char *word = line->word_count > 0 ? line->words[0] : "-";
    if (strcmp(word, "-") == 0) {
        *in = source_of_descriptor(STDIN_FILENO);
        return true;
    }
    *file = open(word, O_RDONLY);
    int error = errno;
    if (*file >= 0) {
        *in = source_of_descriptor(*file);
        return true;
    }
    /* "week 2.csv" is a file that is not there. */
    const char *dot = strrchr(word, '.');
    bool has_extension = dot && dot[1] && strspn(dot + 1, "cjlnostvxCJLNOSTVX") == strlen(dot + 1);
    if ((error == ENOENT || error == ENAMETOOLONG) && looks_pasted(word) && !has_extension) {
        *in = source_of_text(span_of(word));
        return true;
    }
    return REFUSE(why, "cannot open '%.200s': %s", word, strerror(error));
}

exit_code run_batch(const options *line) {
    static char output[1 << 16];
    source in;
    int file = -1;
    failure why;
    if (!open_input(line, &in, &file, &why)) {
        return failure_report(&why);
    }
    (void)setvbuf(stdout, output, isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF, sizeof output);
    exit_code code = answer_queries(line, &in);
    source_clear(&in);
    if (file >= 0) {
        close(file);
    }
    return code;
}

#include "words.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

bool is_one_of(char letter, const char *letters) {
    while (*letters && *letters != letter) {
        letters++;
    }
    return *letters != '\0';
}

bool holds_any(span text, const char *letters) {
    while (*letters && !memchr(text.text, *letters, text.length)) {
        letters++;
    }
    return *letters != '\0';
}

span after(span text, size_t count) {
    return (span){text.text + count, text.length - count};
}

span stripped(span text, const char *letters) {
    while (text.length > 0 && is_one_of(text.text[0], letters)) {
        text = after(text, 1);
    }
    while (text.length > 0 && is_one_of(text.text[text.length - 1], letters)) {
        text.length--;
    }
    return text;
}

/* Letter case, blanks and punctuation do not count: "Start row" is "start_row". */
static meaning look_up(span name) {
    static const struct {
        const char *name;
        meaning means;
    } NAMES[] = {
        {"n", {SLOT_BOARD, false}},      {"k", {SLOT_STEPS, false}},
        {"row", {SLOT_ROW, false}},      {"column", {SLOT_COLUMN, false}},
        {"r", {SLOT_ROW, false}},        {"c", {SLOT_COLUMN, false}},
        {"x", {SLOT_ROW, false}},        {"y", {SLOT_COLUMN, false}},
        {"col", {SLOT_COLUMN, false}},   {"board", {SLOT_BOARD, true}},
        {"size", {SLOT_BOARD, true}},    {"boardsize", {SLOT_BOARD, true}},
        {"steps", {SLOT_STEPS, true}},   {"moves", {SLOT_STEPS, true}},
        {"startrow", {SLOT_ROW, true}},  {"startcolumn", {SLOT_COLUMN, true}},
        {"startx", {SLOT_ROW, true}},    {"starty", {SLOT_COLUMN, true}},
        {"行", {SLOT_ROW, true}},        {"列", {SLOT_COLUMN, true}},
        {"步数", {SLOT_STEPS, true}},    {"startcol", {SLOT_COLUMN, true}},
        {"from", {SLOT_SQUARE, true}},   {"start", {SLOT_SQUARE, true}},
        {"square", {SLOT_SQUARE, true}}, {"piece", {SLOT_OPTION, true}},
        {"edge", {SLOT_OPTION, true}},   {"goal", {SLOT_OPTION, true}},
        {"hole", {SLOT_OPTION, true}},   {"map", {SLOT_OPTION, true}},
        {"mod", {SLOT_OPTION, true}},    {"to", {SLOT_OPTION, true}},
    };
    char key[16];
    size_t length = 0;
    for (size_t i = 0; i < name.length && length + 1 < sizeof key; i++) {
        unsigned char letter = (unsigned char)name.text[i];
        if (isalnum(letter) || letter >= 0x80) {
            key[length++] = (char)tolower(letter);
        }
    }
    key[length] = '\0';
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        if (key[0] == NAMES[i].name[0] && strcmp(key, NAMES[i].name) == 0) {
            return NAMES[i].means;
        }
    }
    return (meaning){SLOT_NONE, true};
}

meaning meaning_of(span name) {
    char copy[64];
    if (name.length > sizeof copy) {
        return (meaning){SLOT_NONE, true};
    }
    name = stripped(folded(name, copy), " ");
    const char *remark = memchr(name.text, '(', name.length);
    if (!remark || name.text[name.length - 1] != ')') {
        return look_up(name);
    }
    /* "k (moves)", or "Number of moves (k)" */
    size_t before = (size_t)(remark - name.text);
    meaning outside = look_up((span){name.text, before});
    meaning found = outside.fills != SLOT_NONE ? outside : look_up(after(name, before));
    return (meaning){found.fills, true};
}

static bool starts_with(span text, const char *word) {
    return text.length >= strlen(word) && strncasecmp(text.text, word, strlen(word)) == 0;
}

bool is_word(span text, const char *word) {
    return text.length == strlen(word) && starts_with(text, word);
}

bool starts_comment(span text) {
    if (text.length == 0 || text.text[0] != '#') {
        return text.length > 1 && text.text[0] == '/' && text.text[1] == '/';
    }
    size_t end = 1;
    while (end < text.length &&
           (isupper((unsigned char)text.text[end]) || is_one_of(text.text[end], "/0#"))) {
        end++;
    }
    bool is_error = end > 3 && end < text.length && is_one_of(text.text[end], "!?,;\t");
    return !is_error;
}

bool looks_numeric(span text) {
    size_t sign = text.length > 1 && !is_digit(text.text[0]) && is_one_of(text.text[0], "+-.");
    return (text.length > 0 && is_digit(text.text[sign])) || is_word(text, "inf") ||
           starts_with(text, "infx") || is_word(text, "plane");
}

bool looks_like_square(span text) {
    return (text.length > 1 && isalpha((unsigned char)text.text[0]) &&
            stripped(after(text, 1), "0123456789").length == 0) ||
           is_word(text, "any") || is_word(text, "each");
}

bool could_be_extra(span number, span last) {
    span fraction = number;
    while (fraction.length > 0 && !is_one_of(fraction.text[0], ".,")) {
        fraction = after(fraction, 1);
    }
    return holds_any(after(number, 1), "-/%") || stripped(fraction, ".,0").length > 0 ||
           (fraction.length > 0 && !holds_any(last, ".,"));
}

span folded(span text, char *copy) {
    static const char *const TWINS[][2] = {
        {"\u00A0", " "}, {"\u2009", " "},  {"\u202F", " "},  {"\u3000", " "},
        {"\u200B", ""},  {"\uFEFF", ""},   {"\u2212", "-"},  {"\u2013", "-"},
        {"\u00D7", "x"}, {"\u3001", ","},  {"\u3002", "."},  {"\u2018", "'"},
        {"\u2019", "'"}, {"\u201C", "\""}, {"\u201D", "\""}, {"\u221E", "inf"}};
    enum { TWIN_COUNT = sizeof TWINS / sizeof *TWINS };
    size_t length = 0;
    while (text.length > 0) {
        const unsigned char *bytes = (const unsigned char *)text.text;
        size_t twin = bytes[0] < 0xC0 ? TWIN_COUNT : 0;
        while (twin < TWIN_COUNT && !starts_with(text, TWINS[twin][0])) {
            twin++;
        }
        /* U+FF01 to U+FF5E repeat ASCII from '!' to '~'. */
        int wide = bytes[0] == 0xEF && text.length >= 3
                       ? (bytes[1] - 0xBC) * 64 + (bytes[2] - 0x80) + ' '
                       : 0;
        if (twin < TWIN_COUNT) {
            memcpy(copy + length, TWINS[twin][1], strlen(TWINS[twin][1]));
            length += strlen(TWINS[twin][1]);
            text = after(text, strlen(TWINS[twin][0]));
        } else if (wide >= '!' && wide <= '~') {
            copy[length++] = (char)wide;
            text = after(text, 3);
        } else {
            copy[length++] = text.text[0];
            text = after(text, 1);
        }
    }
    return (span){copy, length};
}

bool tidy_number(char *number, bool comma_may_be_decimal) {
    static const char DIGITS[] = "0123456789";
    char *digits = number + (number[0] == '-');
    size_t leading = strspn(digits, DIGITS);
    char mark = digits[leading];
    size_t groups = 0;
    char *rest = digits + leading;
    if (leading >= 1 && leading <= 3 && digits[0] != '0' && is_one_of(mark, ",. '")) {
        for (; *rest == mark && strspn(rest + 1, DIGITS) == 3; rest += 4) {
            groups++;
        }
    }
    if (groups == 1 && *rest == '\0' && is_one_of(mark, ",.")) {
        if (comma_may_be_decimal) {
            return false;
        }
        groups = mark == ',';
    }
    if (groups > 0 && (*rest == '\0' || (*rest != mark && is_one_of(*rest, ",.")))) {
        for (char *group = digits + leading; groups > 0; groups--, group += 3) {
            memmove(group, group + 1, strlen(group));
        }
    }
    char *comma = strchr(number, ',');
    if (comma && !strchr(comma + 1, ',')) {
        *comma = '.';
    }
    return true;
}

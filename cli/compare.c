#include "tools.h"

exit_code run_compare(const options *line) {
    failure why;
    failure_set(&why, EXIT_BAD_INPUT, "%s is not available yet", TOOL_NAMES[line->tool]);
    return failure_report(&why);
}

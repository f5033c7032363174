#include "plan/methods.h"

#include <string.h>

#include "classic/classic.h"
#include "exact/exact.h"
#include "number/text.h"
#include "spectral/spectral.h"
#include "sweep/sweep.h"

enum { PLAIN = KW_SERVES_STEPS | KW_SERVES_FLOAT, ANY_FORM = KW_SERVES_DIGITS | KW_SERVES_EXACT };

/* The planner stops at the first entry that is as good as free, so the sweep comes first. */
const kw_method KW_METHODS[] = {
    {"sweep", PLAIN, KW_LIKELY, kw_sweep_estimate, kw_sweep_run},
    {"sweep", PLAIN, KW_REACHABLE, kw_sweep_estimate, kw_sweep_run},
    {"forward", PLAIN, KW_AS_GIVEN, kw_forward_estimate, kw_forward_run},
    {"table", PLAIN, KW_AS_GIVEN, kw_table_estimate, kw_table_run},
#if !defined(KW_FEW_METHODS) /* the page leaves these out, to stay small */
    {"brute", PLAIN | KW_BY_NAME_ONLY, KW_AS_GIVEN, kw_brute_estimate, kw_brute_run},
    {"memo", PLAIN | KW_BY_NAME_ONLY, KW_AS_GIVEN, kw_memo_estimate, kw_memo_run},
    {"spectral", PLAIN, KW_LIKELY, kw_spectral_estimate, kw_spectral_run},
    {"spectral", PLAIN, KW_REACHABLE, kw_spectral_estimate, kw_spectral_run},
    {"spectral", KW_SERVES_DECAY | KW_SERVES_FLOAT, KW_REACHABLE, kw_decay_estimate, kw_decay_run},
    {"gradients", KW_SERVES_LIMIT | KW_SERVES_FLOAT, KW_REACHABLE, kw_gradients_estimate,
     kw_gradients_run},
#endif
#if KW_EXACT_METHODS
    {"sweep", KW_SERVES_STEPS | ANY_FORM, KW_REACHABLE, kw_stepping_estimate, kw_stepping_run},
    {"sweep", KW_SERVES_STEPS | KW_SERVES_DIGITS, KW_REACHABLE, kw_whole_stepping_estimate,
     kw_whole_stepping_run},
    {"squaring", KW_SERVES_STEPS | ANY_FORM, KW_REACHABLE, kw_squaring_estimate, kw_squaring_run},
    {"recurrence", KW_SERVES_STEPS | ANY_FORM, KW_REACHABLE, kw_far_term_estimate, kw_far_term_run},
    {"recurrence", KW_SERVES_RECURRENCE | ANY_FORM, KW_REACHABLE, kw_recurrence_estimate,
     kw_recurrence_run},
    {"recurrence", KW_SERVES_DECAY | ANY_FORM, KW_REACHABLE, kw_root_estimate, kw_root_run},
    {"elimination", KW_SERVES_LIMIT | ANY_FORM, KW_REACHABLE, kw_band_estimate, kw_band_run},
    {"elimination", KW_SERVES_LIMIT | ANY_FORM, KW_REACHABLE, kw_rational_estimate,
     kw_rational_run},
    {"inspection", KW_SERVES_LIMIT | ANY_FORM | KW_LONG_SHOT, KW_REACHABLE, kw_fates_estimate,
     kw_fates_run},
#endif
    {"inspection", KW_SERVES_STEPS | KW_SERVES_LIMIT | KW_SERVES_DECAY | ANY_FORM | KW_LONG_SHOT,
     KW_REACHABLE, kw_inspection_estimate, kw_inspection_run},
};
const size_t KW_METHOD_COUNT = sizeof KW_METHODS / sizeof *KW_METHODS;
_Static_assert(sizeof KW_METHODS / sizeof *KW_METHODS <= KW_MOST_METHODS, "raise KW_MOST_METHODS");

const char *kw_method_name(size_t index) {
    for (size_t i = 0; i < KW_METHOD_COUNT; i++) {
        size_t first = 0;
        while (strcmp(KW_METHODS[first].name, KW_METHODS[i].name) != 0) {
            first++;
        }
        if (first == i && index-- == 0) {
            return KW_METHODS[i].name;
        }
    }
    return NULL;
}

static unsigned question_trait(const kw_task *task) {
    if (task->question == KW_DECAY || task->question == KW_RECURRENCE) {
        return task->question == KW_DECAY ? KW_SERVES_DECAY : KW_SERVES_RECURRENCE;
    }
    return task->has_steps && task->last_step != KW_INFINITE ? KW_SERVES_STEPS : KW_SERVES_LIMIT;
}

const char *kw_method_objection(const kw_method *method, const kw_task *task) {
    if (!(method->traits & question_trait(task))) {
        return "it does not answer this kind of question";
    }
    if (kw_task_wants_exact(task)) {
        return method->traits & KW_SERVES_EXACT
                   ? NULL
                   : "it works in floating point, and gives no fraction, count or residue";
    }
    bool long_form = kw_task_has(task, KW_COUNT) ||
                     (task->form == KW_DIGITS && task->form_size > KW_DOUBLE_DIGITS);
    return (method->traits & KW_SERVES_DIGITS) || (!long_form && (method->traits & KW_SERVES_FLOAT))
               ? NULL
               : "it gives only chances, and of 15 digits at most";
}

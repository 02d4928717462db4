/* The names of the verdicts. */
#include "model/verdict.h"

#include "base/text.h"

static const struct {
    const char *code;
    const char *title;
} names[VERDICT_COUNT] = {
    [VERDICT_NONE] = {"-", "Not judged"},
    [VERDICT_AC] = {"AC", "Accepted"},
    [VERDICT_WA] = {"WA", "Wrong answer"},
    [VERDICT_TLE] = {"TLE", "Time limit exceeded"},
    [VERDICT_MLE] = {"MLE", "Memory limit exceeded"},
    [VERDICT_OLE] = {"OLE", "Output limit exceeded"},
    [VERDICT_RTE] = {"RTE", "Run-time error"},
    [VERDICT_CE] = {"CE", "Compile error"},
    [VERDICT_JE] = {"JE", "Judge error"},
};

const char *verdict_code(enum verdict verdict)
{
    return names[verdict].code;
}

const char *verdict_title(enum verdict verdict)
{
    return names[verdict].title;
}

bool verdict_from_code(const char *code, enum verdict *verdict)
{
    for (int i = VERDICT_AC; i < VERDICT_COUNT; i++) {
        if (text_equal(names[i].code, code)) {
            *verdict = (enum verdict)i;
            return true;
        }
    }
    return false;
}

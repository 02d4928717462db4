/* What the readers of all formats share while one problem is read.
 *
 * A reader does not stop at a fault. It reports it here and goes on with what it can, which is how
 * one pass finds them all. */
#pragma once

#include "codec/yaml.h"
#include "language/language.h"
#include "package/listing.h"
#include "package/package.h"
#include "package/planned_files.h"

enum {
    LOADER_MOST_CASES = 200000,
    LOADER_MOST_NOTES = 8, /* every result repeats them */
};

enum severity {
    SEVERITY_WARNING,
    SEVERITY_FAULT, /* wrong, but submissions can still be judged rightly */
    SEVERITY_FATAL,
};

struct loader {
    struct package *package;
    struct problem *problem;
    struct materials *materials;
    enum package_purpose purpose;
    bool for_solver; /* these two are as in package_load_for_solver */
    const char *source;
    const struct node *judge_yaml; /* its root, or null */
    const char *shown;             /* what messages call the problem's folder */
    struct error error;            /* for the call whose status goes to loader_try */
    struct error fatal;            /* the first fatal fault */
    size_t kept_bytes;             /* see loader_charge */
    struct languages languages;    /* see loader_languages */
    struct planned_files planned;  /* what it is to find in place of the files that are there */
};

void loader_release(struct loader *loader);

static inline bool loader_wants_materials(const struct loader *loader)
{
    return loader->purpose != PURPOSE_JUDGING;
}

/* What only generating needs does not stand in the way of judging. */
static inline enum severity loader_generation_severity(const struct loader *loader)
{
    return loader->purpose == PURPOSE_GENERATING ? SEVERITY_FATAL : SEVERITY_FAULT;
}

/* NAME, here and below, is relative to the problem's folder, for which "" stands. */
char *loader_path(const struct loader *loader, const char *name);
bool loader_has(const struct loader *loader, const char *name);

/* A fault that was reported before is not repeated. */
void loader_report(struct loader *loader, enum severity severity, const char *name,
                   const char *format, ...) PRINTF_LIKE(4);
void loader_report_at(struct loader *loader, enum severity severity, const struct node *place,
                      const char *format, ...) PRINTF_LIKE(4);

/* Has every result say this, unless there are too many notes already. */
void loader_note(struct loader *loader, const char *format, ...) PRINTF_LIKE(2);

/* The table of languages, which is read when it is first needed. It is empty if the user's settings
 * have a fault, which judging will report. */
const struct languages *loader_languages(struct loader *loader);

/* Returns whether STATUS, of a call that was given &loader->error, is a success. If not, it reports
 * that error. */
bool loader_try(struct loader *loader, enum severity severity, int status);

/* Counts text that is kept once for each case or example, and so may come to far more than the
 * files hold. TEXT may be null. Past the cap these report a fatal fault and return false. */
bool loader_charge(struct loader *loader, const char *text);
bool loader_charge_list(struct loader *loader, const struct strlist *list);
bool loader_charge_case(struct loader *loader, const struct test_case *test);

/* Lists a folder that need not exist. */
void loader_list(struct loader *loader, enum severity severity, const char *name,
                 struct listing *listing);

/* Reads a small text file that need not exist, without the blanks at its end. Or returns null. */
char *loader_read_text(struct loader *loader, enum severity severity, const char *name);

/* Reads a YAML map that need not exist, with the problem's constants replaced. Returns its root, or
 * null. */
const struct node *loader_read_map(struct loader *loader, enum severity severity, const char *name,
                                   struct document *document);

/* Like node_check_map, but reports every unknown key. */
void loader_check_keys(struct loader *loader, enum severity severity, const struct node *map,
                       const char *const *keys);

/* Like node_check_key, but reports an unknown key, and has each result say so too. */
void loader_note_key(struct loader *loader, enum severity severity, const struct node *value,
                     const char *const *keys);

/* Adds a pass-fail group that begins with the next case, and returns its index. */
size_t loader_open_group(struct loader *loader, const char *name, size_t parent);

/* Ends a group after the last case so far. */
void loader_close_group(struct loader *loader, size_t index);

/* Adds a check of TEST's files, and returns it. The pointer lasts until the next call. */
struct data_check *loader_add_check(struct loader *loader, const struct test_case *test,
                                    enum validity input);

/* Reads DOMjudge's files. */
#include "package/domjudge.h"

#include <string.h>

#include "base/clock.h"
#include "base/text.h"

static void set_time_limit(struct loader *loader, const struct node *value)
{
    struct limits *limits = &loader->problem->limits;
    double seconds = 0;
    if (!loader_try(loader, SEVERITY_FATAL,
                    node_number(value, 0.001, LIMIT_MOST_SECONDS, &seconds, &loader->error)))
        return;
    if (limits->cpu_ns == 0)
        limits->cpu_ns = seconds_to_ns(seconds);
    else if (limits->cpu_ns != seconds_to_ns(seconds))
        loader_report_at(loader, SEVERITY_WARNING, value,
                         "the time limit is %g s here, but the %g s stated elsewhere is used",
                         seconds, ns_to_seconds(limits->cpu_ns));
}

/* A value is in quotes, or else runs to a comment. */
static char *ini_value(const char *text)
{
    text += strspn(text, TEXT_BLANKS);
    const char *close = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
    if (close)
        return xstrndup(text + 1, (size_t)(close - text - 1));
    AUTO_FREE char *bare = xstrndup(text, strcspn(text, ";"));
    return text_trimmed(bare);
}

static void read_ini_line(struct loader *loader, const char *line, const struct node *place)
{
    static const char *const keys[] = {
        "name",   "timelimit",  "special_run", "special_compare", "special_compare_args",
        "color",  "externalid", "short-name",  "allow_submit",    "allow_judge",
        "points", "probid",     NULL,
    };
    const char *equals = strchr(line, '=');
    line += strspn(line, TEXT_BLANKS);
    if (*line == '\0' || strchr(";#[", *line))
        return;
    if (!equals) {
        loader_report_at(loader, SEVERITY_FATAL, place, "expected KEY = VALUE");
        return;
    }
    AUTO_FREE char *padded = xstrndup(line, (size_t)(equals - line));
    AUTO_FREE char *key = text_trimmed(padded);
    AUTO_FREE char *text = ini_value(equals + 1);
    struct node value = {NODE_SCALAR, key, text, .file = place->file, .line = place->line};
    if (*text == '\0')
        return;
    if (text_equal(key, "timelimit"))
        set_time_limit(loader, &value);
    else if (text_equal(key, "name") && !loader->problem->title)
        loader->problem->title = xstrdup(text);
    else if (text_starts_with(key, "special_"))
        loader_report_at(loader, SEVERITY_FATAL, place,
                         "%s is not supported: it refers to a program on a DOMjudge server", key);
    else
        loader_try(loader, text_distance(key, "timelimit") <= 2 ? SEVERITY_FATAL : SEVERITY_WARNING,
                   node_check_key(&value, keys, &loader->error));
}

void domjudge_read(struct loader *loader)
{
    AUTO_FREE char *limit_path = loader_path(loader, ".timelimit");
    AUTO_FREE char *limit = loader_read_text(loader, SEVERITY_FATAL, ".timelimit");
    if (limit)
        set_time_limit(loader,
                       &(struct node){NODE_SCALAR, .text = limit + strspn(limit, TEXT_BLANKS),
                                      .file = limit_path, .line = 1});

    AUTO_FREE char *ini_path = loader_path(loader, "domjudge-problem.ini");
    AUTO_FREE char *ini = loader_read_text(loader, SEVERITY_FATAL, "domjudge-problem.ini");
    struct node place = {.file = ini_path, .line = 1};
    for (char *rest = ini; rest; place.line++)
        read_ini_line(loader, strsep(&rest, "\n"), &place);
}

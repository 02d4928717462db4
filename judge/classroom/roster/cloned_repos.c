/* A username may hold hyphens too, so the table decides where the prefix ends. */
#include "classroom/roster/cloned_repos.h"

#include <string.h>

#include "base/text.h"
#include "classroom/roster/groups.h"
#include "classroom/roster/pairing.h"

#define JOINTS "-_"

static bool is_known(const struct groups *groups, const char *name)
{
    AUTO(student) student = {.name = xstrdup(name), .id = xstrdup(name)};
    return groups_have(groups, name) || pairing_may_fit(groups->roster, &student);
}

/* What follows PREFIX in the name of one whom the table does not know as it is; or null. */
static const char *rest_of(const struct groups *groups, const struct student *student,
                           const char *prefix)
{
    size_t length = strlen(prefix);
    bool has_prefix = strncasecmp(student->name, prefix, length) == 0 && student->name[length];
    return has_prefix && !is_known(groups, student->name) ? student->name + length : NULL;
}

/* One name alone shows no prefix, unless it has a number, which "mary-ann" lacks. */
static size_t count_known(const struct groups *groups, const struct download *download,
                          const char *prefix)
{
    size_t sharing = 0;
    size_t known = 0;
    ARRAY_EACH (student, &download->students) {
        const char *rest = rest_of(groups, student, prefix);
        sharing += rest != NULL;
        known += rest && is_known(groups, rest);
    }
    bool shared = 2 * sharing > download->students.count;
    return shared && (sharing > 1 || strpbrk(prefix, TEXT_DIGITS)) ? known : 0;
}

void cloned_repos_find_logins(struct download *download, const struct roster *roster)
{
    AUTO(groups) groups;
    groups_init(&groups, roster);

    /* The students are sorted, so a prefix that most of them have is in the middle one's name. */
    const char *name = download->students.items[download->students.count / 2].name;
    AUTO_FREE char *best = NULL;
    size_t most = 0;
    for (const char *end = strpbrk(name, JOINTS); end; end = strpbrk(end + 1, JOINTS)) {
        AUTO_FREE char *prefix = xstrndup(name, (size_t)(end + 1 - name));
        size_t known = count_known(&groups, download, prefix);
        if (known > most) {
            most = known;
            replace_take(&best, TAKE(prefix));
        }
    }
    ARRAY_EACH (student, &download->students) {
        if (best && !student->login)
            student->login = xstrdup(rest_of(&groups, student, best));
    }
}

/* Asks the language table. */
#include "package/known_languages.h"

#include "language/language.h"

struct strlist known_languages(void)
{
    struct strlist names = {0};
    AUTO(languages) languages = {0};
    AUTO(error) ignored = {0};
    if (languages_init(&languages, &ignored) == 0) {
        ARRAY_EACH (language, &languages.all)
            strlist_add(&names, language->name);
    }
    return names;
}

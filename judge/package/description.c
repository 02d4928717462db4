/* Checks the name, the licence, the source and the credits. */
#include "package/description.h"

/* NODE is text, a map with KEYS, or a list of those. */
static void check_entries(struct loader *loader, const struct node *node, const char *const *keys)
{
    if (node && node->kind == NODE_MAP) {
        loader_check_keys(loader, SEVERITY_WARNING, node, keys);
    } else if (node) {
        ARRAY_EACH (item, &node->children)
            check_entries(loader, item, keys);
    }
}

void description_check_people(struct loader *loader, const struct node *people)
{
    check_entries(loader, people, (const char *const[]){"name", "email", "orcid", "kattis", NULL});
}

static void check_credits(struct loader *loader, const struct node *credits)
{
    static const char *const keys[] = {"authors",   "contributors",     "testers", "translators",
                                       "packagers", "acknowledgements", NULL};
    if (!credits || credits->kind != NODE_MAP)
        return;
    loader_check_keys(loader, SEVERITY_WARNING, credits, keys);
    ARRAY_EACH (role, &credits->children) {
        if (role != node_get(credits, "translators"))
            description_check_people(loader, role);
        else
            ARRAY_EACH (language, &role->children)
                description_check_people(loader, language);
    }
}

void description_check(struct loader *loader, const struct node *root)
{
    static const char *const required[] = {"name", "uuid"};
    static const char *const licenses[] = {"unknown",  "public domain", "cc0",        "cc by",
                                           "cc by-sa", "educational",   "permission", NULL};
    for (size_t i = 0; loader->problem->format == FORMAT_2025_09 && i < COUNT_OF(required); i++) {
        if (!node_given(node_get(root, required[i])))
            loader_report_at(loader, SEVERITY_WARNING, root, "the key \"%s\" is missing",
                             required[i]);
    }
    int license;
    loader_try(loader, SEVERITY_WARNING,
               node_choice(node_get(root, "license"), licenses, &license, &loader->error));
    check_entries(loader, node_get(root, "source"), (const char *const[]){"name", "url", NULL});
    check_credits(loader, node_get(root, "credits"));
}

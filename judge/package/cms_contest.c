/* Reads contest.yaml. Other systems have a file of that name too, so a fault in it only means that
 * the folder is no contest of CMS. */
#include "package/cms_contest.h"

#include "base/path.h"
#include "package/cms.h"

static const struct node *read_tasks(const char *folder, struct document *document)
{
    AUTO_FREE char *path = path_join(folder, "contest.yaml");
    AUTO(error) ignored = {0};
    if (!path_is_file(path) || document_read(document, path, &ignored) < 0)
        return NULL;
    const struct node *tasks = cms_get(&document->root, "tasks", "problemi");
    return tasks && tasks->kind == NODE_SEQUENCE ? tasks : NULL;
}

bool cms_contest_list(const char *folder, struct strlist *paths)
{
    AUTO(document) document = {0};
    AUTO(strlist) names = {0};
    AUTO(error) ignored = {0};
    if (node_words(read_tasks(folder, &document), &names, &ignored) < 0)
        return false;
    ARRAY_EACH (name, &names)
        strlist_add_take(paths, path_join(folder, *name));
    return names.count > 0;
}

void cms_contest_check(struct loader *loader)
{
    AUTO_FREE char *folder = path_parent(loader->problem->path);
    AUTO(document) document = {0};
    if (read_tasks(folder, &document) && node_given(node_get(&document.root, "languages")))
        loader_note(loader, "the list of languages in ../contest.yaml does not apply");
}

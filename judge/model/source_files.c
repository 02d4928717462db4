/* Frees the texts. */
#include "model/source_files.h"

void source_files_release(struct source_files *files)
{
    ARRAY_EACH (file, &files->all) {
        free(file->name);
        free(file->handed_name);
        buffer_release(&file->text);
    }
    ARRAY_RELEASE(&files->all);
}

/* The names of clutter. A file of any other name is kept, since a program may read it. */
#include "package/clutter.h"

#include <string.h>

#include "base/path.h"
#include "base/strlist.h"
#include "codec/encoding.h"

#define OF_SYSTEMS "._* .DS_Store __MACOSX Thumbs.db desktop.ini *:Zone.Identifier"
#define OF_EDITORS "*~ #*# ~$* *.sw[op] tempCodeRunnerFile.* *.xcodeproj nbproject"
#define OF_TOOLS ".git* .env .*.* node_modules venv site-packages"
#define OF_BUILDS                                                                         \
    "a.out *.o *.exe *.class *.jar *.pyc *.gch *.pch *.a *.so *.dll *.dylib *.ilk *.idb " \
    "*.dSYM __pycache__ CMakeFiles cmake-build-*"

/* These are about the program, and are often larger than all the rest. */
#define REPORTS "*.pdf *.doc *.docx *.odt *.pages *.ppt *.pptx *.heic *.mp4 *.mov"

/* The sources in such a folder would spoil a build. A file of such a name is never compiled. */
#define SET_ASIDE ".* *.bak *.orig *.tmp"

const char *const clutter_markers[] = {"CMakeCache.txt", "CACHEDIR.TAG", "pyvenv.cfg",
                                       "project.assets.json", NULL};

bool clutter_is_file(const char *name)
{
    return path_matches(name, OF_SYSTEMS " " OF_EDITORS " " OF_TOOLS " " OF_BUILDS " " REPORTS);
}

bool clutter_is_folder(const char *name)
{
    return path_matches(name, OF_SYSTEMS " " OF_EDITORS " " OF_TOOLS " " OF_BUILDS " " SET_ASIDE);
}

bool clutter_is_path(const char *path)
{
    AUTO(strlist) parts = {0};
    strlist_split(&parts, path, "/");
    for (size_t i = 0; i + 1 < parts.count; i++) {
        if (clutter_is_folder(parts.items[i]))
            return true;
    }
    return clutter_is_file(path_name(path));
}

bool clutter_is_compiled(const struct buffer *start)
{
    static const char *const magic_numbers[] = {"\177ELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"};
    for (size_t i = 0; i < COUNT_OF(magic_numbers); i++) {
        if (strncmp(buffer_text(start), magic_numbers[i], strlen(magic_numbers[i])) == 0)
            return encoding_is_binary(start);
    }
    return false;
}

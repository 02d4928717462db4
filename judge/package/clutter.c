/* The names of clutter. A file of any other name is kept, since a program may read it. */
#include "package/clutter.h"

#include <string.h>

#include "base/path.h"
#include "base/strlist.h"
#include "codec/encoding.h"

/* What a submission goes without, beyond the folders of junk and of backups. */
enum {
    SKIP_FILE = CLUTTER_REPORT << 1,
    SKIP_FOLDER = CLUTTER_REPORT << 2,
};

static const struct {
    unsigned flags;
    const char *patterns;
} names[] = {
    {CLUTTER_JUNK | SKIP_FILE, "._* .DS_Store __MACOSX Thumbs.db desktop.ini *:Zone.Identifier"},
    {CLUTTER_JUNK | SKIP_FILE, "*~ #*# ~$* *.sw[op] tempCodeRunnerFile.* *.xcodeproj nbproject"},
    {CLUTTER_JUNK | SKIP_FILE, ".git* .env node_modules venv site-packages"},
    {CLUTTER_JUNK | SKIP_FILE, "a.out a.exe *.dSYM __pycache__ CMakeFiles"},
    {CLUTTER_BUILT | SKIP_FILE | SKIP_FOLDER,
     "*.o *.exe *.class *.jar *.pyc *.gch *.pch *.a *.so *.dll *.dylib *.ilk *.idb"},

    /* These are about the program, and are often larger than all the rest. */
    {CLUTTER_REPORT | SKIP_FILE,
     "*.pdf *.doc *.docx *.odt *.pages *.ppt *.pptx *.heic *.mp4 *.mov"},

    /* A file of such a name is never compiled, and may be data, as ".words" or "cube.obj" is. */
    {CLUTTER_JUNK, ".[a-z]*"},
    {CLUTTER_BACKUP, "*.bak *.orig *.tmp"},
    {CLUTTER_BUILT, "*.obj *.pdb *.tlog *.AssemblyInfo.cs *.AssemblyAttributes.cs *.g.cs *.iml "
                    "*.sln *.vcxproj* *.cbp *.layout *.depend *.dev"},

    /* Sources in these would spoil a build, but a grader may still look there for the program. */
    {SKIP_FILE | SKIP_FOLDER, ".*.* cmake-build-*"},
    {SKIP_FOLDER, ".*"},
};

const char *const clutter_markers[] = {"CMakeCache.txt", "CACHEDIR.TAG", "pyvenv.cfg",
                                       "project.assets.json", NULL};

bool clutter_is(const char *path, unsigned kinds)
{
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if ((names[i].flags & kinds) && path_matches(path, names[i].patterns))
            return true;
    }
    return false;
}

bool clutter_is_folder(const char *name)
{
    return clutter_is(name, CLUTTER_JUNK | CLUTTER_BACKUP | SKIP_FOLDER);
}

bool clutter_is_path(const char *path)
{
    AUTO(strlist) parts = {0};
    strlist_split(&parts, path, "/");
    for (size_t i = 0; i + 1 < parts.count; i++) {
        if (clutter_is_folder(parts.items[i]))
            return true;
    }
    return clutter_is(path, SKIP_FILE);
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

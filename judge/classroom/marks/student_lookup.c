/* The ids and the titles of grades.csv come before all else that a student is known by. */
#include "classroom/marks/student_lookup.h"

#include <string.h>

#include "base/text.h"
#include "codec/escape.h"

void student_lookup_init(struct student_lookup *lookup, const struct class_marks *marks)
{
    *lookup = (struct student_lookup){.marks = marks};
    for (size_t i = 0; i < marks->sheets.count; i++) {
        const struct mark_sheet *sheet = &marks->sheets.items[i];
        name_index_add(&lookup->name_index, i, &sheet->known_ids, &sheet->known_names);
        AUTO_FREE char *title = mark_sheet_title(sheet);
        if (!map_get(&lookup->sheet_ids, title, NULL))
            map_put(&lookup->sheet_ids, title, i);
        map_put(&lookup->sheet_ids, sheet->id, i);
    }
}

void student_lookup_release(struct student_lookup *lookup)
{
    name_index_release(&lookup->name_index);
    map_release(&lookup->sheet_ids);
}

static int refuse_student(const struct class_marks *marks, const char *text, const char *caveat,
                          struct error *error)
{
    AUTO(strlist) names = {0};
    ARRAY_EACH (sheet, &marks->sheets)
        strlist_add(&names, sheet->name);
    const char *nearest = strlist_nearest(&names, text);
    if (nearest)
        return error_input(
            error, "no student is \"%s\"; did you mean %s? If they have left, delete the row%s",
            text, nearest, caveat);
    return error_input(error,
                       "no student is \"%s\"; one who handed in nothing has to be on a roster or "
                       "in the gradebook, and the row of one who has left has to be deleted%s",
                       text, caveat);
}

static int check_not_a_group(const struct mark_sheet *sheet, const char *id, struct error *error)
{
    if (!sheet->group_with_id || !text_equal(sheet->id, id))
        return 0;
    AUTO_FREE char *title = mark_sheet_title(sheet);
    return error_input(error,
                       "%s is the number of a student and of the group %s; write \"%s\" for that "
                       "student, or a row for each member of the group",
                       id, sheet->group_with_id, title);
}

/* A title was right when it was written, but a gradebook or a late hand-in may since have given the
 * student another spelling or another id. */
static size_t find_by_earlier_title(const struct student_lookup *lookup, const char *text)
{
    const char *open = strrchr(text, '(');
    if (!open || !text_ends_with(text, ")"))
        return NOBODY;
    AUTO_FREE char *name = xstrndup(text, (size_t)(open - text));
    AUTO(strlist) ids = {0};
    strlist_add_take(&ids, xstrndup(open + 1, strlen(open) - 2));
    size_t index = NOBODY;
    if (!map_get(&lookup->sheet_ids, ids.items[0], &index))
        index = name_index_by_id(&lookup->name_index, &ids);
    if (index >= SEVERAL)
        return NOBODY;
    const struct strlist *names = &lookup->marks->sheets.items[index].known_names;
    return name_index_compare_names(names, name) >= NAMES_AGREE ? index : NOBODY;
}

int student_lookup_find(const struct student_lookup *lookup, const char *text, const char *caveat,
                        size_t *index, struct error *error)
{
    AUTO_FREE char *id = unescaped(text);
    if (map_get(&lookup->sheet_ids, text, index) || map_get(&lookup->sheet_ids, id, index))
        return check_not_a_group(&lookup->marks->sheets.items[*index], id, error);
    AUTO(strlist) given = {0};
    strlist_add(&given, text);
    *index = name_index_by_id(&lookup->name_index, &given);

    /* Some ids begin so. A name would be found in spite of it. */
    if (*text == '#' && *index == NOBODY)
        return error_input(error, "no student is \"%s\"; a comment needs a space after the #",
                           text);
    *index = name_index_either(*index, name_index_by_name(&lookup->name_index, &given));
    if (*index == NOBODY)
        *index = find_by_earlier_title(lookup, id);
    if (*index == SEVERAL)
        return error_input(error, "more than one student is \"%s\"; give the id from grades.csv",
                           text);
    return *index == NOBODY ? refuse_student(lookup->marks, text, caveat, error) : 0;
}

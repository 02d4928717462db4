/* Gives each file of a class to its student and attempt, or lists it as a stray. */
#include "classroom/import/download.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/import/filename.h"
#include "classroom/import/layout.h"
#include "classroom/upload/upload_format.h"
#include "codec/charset.h"

#define MOST_INDEX_BYTES (1024 * MIB)
#define MOST_CLASS_BYTES (256 * 1024 * MIB)

enum {
    MOST_ITEMS = 2000000
};

/* An item, and where it is to go. */
struct assigned_file {
    struct inventory_item *item;
    const char *file; /* the end of the item's name */
    size_t student;
    size_t attempt;
    int64_t order;
    bool is_receipt;
    char *feedback_entry; /* what the item would give its student, or null */
};

struct file_sorter {
    struct download *download;
    struct inventory inventory;
    struct layout layout;
    struct map students; /* their indexes */
    struct map attempts;
    ARRAY(struct assigned_file) deliveries;
    struct inventory_item *index; /* the platform's own list, or null */
};

static void file_sorter_release(struct file_sorter *sorter)
{
    inventory_release(&sorter->inventory);
    layout_release(&sorter->layout);
    map_release(&sorter->students);
    map_release(&sorter->attempts);
    ARRAY_EACH (delivery, &sorter->deliveries)
        free(delivery->feedback_entry);
    ARRAY_RELEASE(&sorter->deliveries);
}

void download_release(struct download *download)
{
    ARRAY_EACH (student, &download->students)
        student_release(student);
    ARRAY_RELEASE(&download->students);
    ARRAY_EACH (stray, &download->strays) {
        free(stray->name);
        free(stray->reason);
    }
    ARRAY_RELEASE(&download->strays);
    workspace_release(&download->scratch);
}

static size_t find_student(struct file_sorter *sorter, const struct claim *claim)
{
    AUTO_FREE char *key = xasprintf("%s/%s", claim->id, claim->name);
    size_t index = sorter->download->students.count;
    if (!map_get(&sorter->students, key, &index)) {
        map_put(&sorter->students, key, index);
        ARRAY_PUSH(&sorter->download->students,
                   {.name = xstrdup(claim->name),
                    .id = xstrdup(claim->id),
                    .platform_id = claim->anonymous ? NULL : xstrdup(claim->id),
                    .other_id = xstrdup(claim->other_id)});
    }
    struct student *student = &sorter->download->students.items[index];
    student->attachment = MAX(student->attachment, claim->order);
    if (!text_equal(student->other_id, claim->other_id))
        replace_take(&student->other_id, NULL);
    return index;
}

static size_t find_attempt(struct file_sorter *sorter, size_t student_index,
                           const struct claim *claim)
{
    struct student *student = &sorter->download->students.items[student_index];
    AUTO_FREE char *key = xasprintf("%zu %" PRId64, student_index, claim->time_s);
    size_t index = student->attempts.count;
    if (!map_get(&sorter->attempts, key, &index)) {
        map_put(&sorter->attempts, key, index);
        ARRAY_PUSH(&student->attempts, {.time_s = claim->time_s});
    }
    student->attempts.items[index].late |= claim->late;
    return index;
}

/* Bak and Orig are family names too, and the file "jan.bak" must not go unmentioned. */
static bool may_be_student(const char *entry)
{
    return entry && !strchr(entry, '/') && path_matches(entry, "[!.]*.bak [!.]*.orig");
}

static void add_stray(struct file_sorter *sorter, const struct inventory_item *item)
{
    const char *entry = layout_entry(&sorter->layout, item);
    const struct platform *platform = sorter->layout.platform;
    char *reason;
    if (filename_climbs(item->name))
        reason = xstrdup("leads out of the archive");
    else if (platform->named_by_hand && may_be_student(entry))
        reason = xstrdup("is named like a backup; rename it if it is a student's");
    else if (filename_clutter_length(item->name) > 0 || (item->is_folder && !item->fault))
        return;
    else if (item->fault)
        reason = xstrdup(item->fault);
    else if (!entry)
        reason = xasprintf("lies outside %s, which holds the class", sorter->layout.root);
    else if (platform->named_by_hand)
        reason = xstrdup("is not a kind of file that students hand in");
    else
        reason = xasprintf("is not named as %s names a student's file", platform->title);
    ARRAY_PUSH(&sorter->download->strays, {charset_composed(item->name), reason});
}

static void sort_item(struct file_sorter *sorter, struct inventory_item *item)
{
    const char *entry = layout_entry(&sorter->layout, item);
    AUTO(claim) claim = {0};
    if (entry && !sorter->index && text_equal(entry, sorter->layout.platform->index_name)) {
        sorter->index = item;
    } else if (!layout_claim(&sorter->layout, item, &claim)) {
        add_stray(sorter, item);
    } else {
        const struct upload_format *upload = sorter->layout.platform->upload;
        size_t student = find_student(sorter, &claim);
        ARRAY_PUSH(&sorter->deliveries,
                   {item, claim.file, student, find_attempt(sorter, student, &claim), claim.order,
                    claim.is_receipt,
                    upload && upload->name_feedback ? upload->name_feedback(entry, &claim) : NULL});
    }
}

/* What goes past a student's quota is not unpacked, so one student cannot fail the class. */
static bool fits(const struct file_sorter *sorter)
{
    AUTO_FREE int64_t *taken = xcalloc(sorter->download->students.count, sizeof *taken);
    int64_t total = 0;
    ARRAY_EACH (delivery, &sorter->deliveries) {
        const struct inventory_item *item = delivery->item;
        int64_t bytes =
            item->quota ? MIN(item->size, item->quota->bytes - taken[delivery->student]) : 0;
        taken[delivery->student] += bytes;
        total += bytes;
    }
    return total <= MOST_CLASS_BYTES;
}

/* Each student has a quota of their own. */
static int fetch(struct file_sorter *sorter, struct error *error)
{
    size_t count = sorter->download->students.count;
    AUTO_FREE struct unpack_quota *rations = xcalloc(count, sizeof *rations);
    for (size_t i = 0; i < count; i++)
        rations[i] = unpack_quota_full();
    ARRAY_EACH (delivery, &sorter->deliveries) {
        if (delivery->is_receipt)
            delivery->item->quota = &rations[delivery->student];
        else
            inventory_item_want(delivery->item, delivery->file, &rations[delivery->student]);
    }
    if (!fits(sorter))
        return error_input(error, "unpacks to more than %lld MiB", MOST_CLASS_BYTES / MIB);
    struct unpack_quota index_unpack_quota = {.bytes = MOST_INDEX_BYTES, .files = 1};
    struct inventory_item *index = sorter->layout.platform->complete ? sorter->index : NULL;
    if (index)
        index->quota = &index_unpack_quota;

    if (inventory_fetch(&sorter->inventory, &sorter->download->scratch, error) < 0)
        return -1;
    if (index && index->fault)
        return error_input(error, "%s %s", index->name, index->fault);
    return 0;
}

static int compare_deliveries(const void *a, const void *b)
{
    const struct assigned_file *first = a;
    const struct assigned_file *second = b;
    if (first->order != second->order)
        return first->order < second->order ? -1 : 1;
    int order = text_compare_natural(first->item->name, second->item->name);
    return order ? order : (first->item > second->item) - (first->item < second->item);
}

/* Feedback goes with the latest attempt, and there with the file that is likeliest to be code. */
static void choose_feedback_entries(struct file_sorter *sorter)
{
    AUTO_FREE int64_t *merits = xcalloc(sorter->download->students.count, sizeof *merits);
    ARRAY_EACH (delivery, &sorter->deliveries) {
        struct student *student = &sorter->download->students.items[delivery->student];
        enum file_kind kind = filename_kind(delivery->file);
        int64_t merit = 3 * student->attempts.items[delivery->attempt].time_s +
                        (kind == FILE_OTHER ? 2 : kind == FILE_ARCHIVE);
        if (delivery->feedback_entry &&
            (!student->feedback_entry || merit > merits[delivery->student])) {
            replace_take(&student->feedback_entry, TAKE(delivery->feedback_entry));
            merits[delivery->student] = merit;
        }
    }
}

static void deliver(struct file_sorter *sorter)
{
    ARRAY_SORT(&sorter->deliveries, compare_deliveries);
    choose_feedback_entries(sorter);
    ARRAY_EACH (delivery, &sorter->deliveries) {
        struct student *student = &sorter->download->students.items[delivery->student];
        struct attempt *attempt = &student->attempts.items[delivery->attempt];
        if (!delivery->is_receipt)
            inventory_item_hand_over(delivery->item, delivery->file, attempt);
        else if (delivery->item->path)
            replace_take(&attempt->receipt, TAKE(delivery->item->path));
    }
}

static int compare_attempts(const void *a, const void *b)
{
    const struct attempt *first = a;
    const struct attempt *second = b;
    return (first->time_s > second->time_s) - (first->time_s < second->time_s);
}

static int compare_students(const void *a, const void *b)
{
    const struct student *first = a;
    const struct student *second = b;
    int order = text_compare_natural(first->name, second->name);
    if (order == 0)
        order = text_compare_natural(first->id, second->id);
    return order == 0 && first->email && second->email ? strcmp(first->email, second->email)
                                                       : order;
}

static void compose(char **text)
{
    if (*text)
        replace_take(text, charset_composed(*text));
}

static void tidy_student(struct student *student)
{
    if (!student->name || !*student->name)
        replace_take(&student->name, xstrdup(student->id));
    compose(&student->name);
    compose(&student->id);
    compose(&student->login);
    ARRAY_EACH (partner, &student->partners)
        compose(partner);
    ARRAY_SORT(&student->attempts, compare_attempts);
}

/* Students whose ids clash stay apart, and none is taken for the platform's user of that id. */
static void make_ids_unique(struct download *download)
{
    AUTO(map) owners = {0};
    for (size_t i = download->students.count; i-- > 0;)
        map_put(&owners, download->students.items[i].id, i);
    AUTO_FREE size_t *clashes = xcalloc(download->students.count, sizeof *clashes);
    for (size_t i = 0; i < download->students.count; i++) {
        struct student *student = &download->students.items[i];
        size_t owner = i;
        map_get(&owners, student->id, &owner);
        if (owner == i)
            continue;
        struct student *first = &download->students.items[owner];
        do
            replace_take(&student->id, xasprintf("%s (%zu)", first->id, ++clashes[owner] + 1));
        while (map_get(&owners, student->id, NULL));
        map_put(&owners, student->id, i);
        replace_take(&student->platform_id, NULL);
        replace_take(&first->platform_id, NULL);
        replace_take(&student->feedback_entry, NULL);
        replace_take(&first->feedback_entry, NULL);
    }
}

static int sort_class(struct file_sorter *sorter, struct error *error)
{
    struct download *download = sorter->download;
    const struct platform *platform = sorter->layout.platform;
    download->platform = platform;
    download->gives_times = platform->gives_times;
    download->flags_late = platform->flags_late;
    ARRAY_EACH (item, &sorter->inventory.items)
        sort_item(sorter, item);
    if (download->students.count == 0)
        return error_input(error, "holds nothing that a student handed in");
    if (fetch(sorter, error) < 0)
        return -1;
    deliver(sorter);
    if (platform->complete &&
        platform->complete(download, sorter->index ? sorter->index->path : NULL, error) < 0)
        return -1;

    ARRAY_EACH (student, &download->students)
        tidy_student(student);
    ARRAY_SORT(&download->students, compare_students);
    make_ids_unique(download);
    return 0;
}

static int file_sorter_init(struct file_sorter *sorter, struct download *download, const char *path,
                            struct error *error)
{
    *download = (struct download){0};
    *sorter = (struct file_sorter){.download = download};
    struct listing_room room = {MOST_ITEMS, MOST_CLASS_BYTES};
    if (inventory_read(&sorter->inventory, path, &room, error) < 0)
        return -1;
    return workspace_init(&download->scratch, NULL, error);
}

int download_read(struct download *download, const char *path, const struct strlist *problems,
                  struct error *error)
{
    AUTO(file_sorter) sorter;
    if (file_sorter_init(&sorter, download, path, error) < 0)
        return -1;
    if (layout_find(&sorter.layout, &sorter.inventory, problems, error) < 0 ||
        sort_class(&sorter, error) < 0)
        return error_wrap(error, "%s", path);
    return 0;
}

int download_read_one(struct download *download, const char *path, const struct platform *platform,
                      struct error *error)
{
    AUTO(file_sorter) sorter;
    if (file_sorter_init(&sorter, download, path, error) < 0)
        return -1;
    sorter.layout = (struct layout){.platform = platform, .root = xstrdup("")};
    AUTO(claim) folder = {0};
    platform->claim("", true, &folder);
    find_attempt(&sorter, find_student(&sorter, &folder), &folder);
    return sort_class(&sorter, error) < 0 ? error_wrap(error, "%s", path) : 0;
}

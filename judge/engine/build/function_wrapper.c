/* Has a recipe's sources surveyed, and puts the driver among them. */
#include "engine/build/function_wrapper.h"

#include "base/path.h"
#include "base/text.h"
#include "codec/escape.h"
#include "function/binding.h"

static void add_preface(struct recipe_file *file, const struct driver *driver)
{
    struct buffer text = {0};
    size_t offset = driver->preface_offset;
    buffer_append(&text, file->contents.data, offset);
    buffer_append(&text, driver->preface.data, driver->preface.length);
    buffer_append(&text, file->contents.data + offset, file->contents.length - offset);
    buffer_release(&file->contents);
    file->contents = text;
}

static void add_helpers(struct recipe *recipe, const struct driver *driver)
{
    ARRAY_EACH (helper, &driver->helpers) {
        if (recipe_find_file(recipe, helper->name))
            continue;
        recipe_supply(recipe, helper->name, helper->text);
        strlist_add(&recipe->sources, helper->name);
    }
}

static void add_driver(struct recipe *recipe, struct driver *driver)
{
    struct recipe_file file = {
        .name = TAKE(driver->name), .contents = driver->text, .supplied = true};
    driver->text = (struct buffer){0};
    while (recipe_find_file(recipe, file.name)) {
        const char *extension = path_extension(file.name);
        replace_take(&file.name,
                     xasprintf("%.*s_%s", (int)(extension - file.name), file.name, extension));
    }
    bool starts_in_file = recipe->toolchain->language->entry == ENTRY_FILE;
    recipe->entry = starts_in_file ? xstrdup(file.name) : TAKE(driver->main_class);

    if (driver->contains_host) {
        recipe->wrapping = WRAPPING_AROUND;
        recipe->bypasses_main = driver->bypasses_main;
        ARRAY_EACH (name, &recipe->sources) {
            if (text_equal(*name, driver->host->name))
                replace_take(name, xstrdup(file.name));
        }
    } else {
        recipe->wrapping = driver->preface.length > 0 ? WRAPPING_IMPORTS : WRAPPING_BESIDE;
        strlist_add(&recipe->sources, file.name);
    }
    ARRAY_PUSH(&recipe->files, file);
}

static void apply_driver(struct recipe *recipe, struct driver *driver)
{
    struct recipe_file *host = recipe_find_file(recipe, driver->host->name);
    if (driver->preface.length > 0)
        add_preface(host, driver);
    if (driver->name) {
        add_driver(recipe, driver);
    } else {
        buffer_append(&host->contents, driver->text.data, driver->text.length);
        recipe->wrapping = WRAPPING_AFTER;
        recipe->entry = xstrdup(host->name);
    }
    add_helpers(recipe, driver);
}

/* Returns false if there is too much code to look at, which is then taken for a program. */
static bool list_for_survey(const struct recipe *recipe, struct source *sources)
{
    size_t room = SURVEY_MOST_BYTES;
    ARRAY_EACH (file, &recipe->files) {
        bool compiled = strlist_contains(&recipe->sources, file->name);
        size_t length = file->contents.length <= room ? file->contents.length : 0;
        if (compiled && length < file->contents.length)
            return false;
        room -= length;
        *sources++ = (struct source){file->name, file->given_name ? file->given_name : file->name,
                                     buffer_text(&file->contents), length, compiled};
    }
    return true;
}

void wrapping_apply(struct recipe *recipe, const struct signature *signature)
{
    const struct language *language = recipe->toolchain->language;
    const struct binding *binding = binding_find(language->counts_as);
    AUTO_FREE struct source *sources = xcalloc(recipe->files.count, sizeof *sources);
    if (!binding || !list_for_survey(recipe, sources))
        return;

    AUTO(survey) survey;
    AUTO(driver) driver;
    survey_init(&survey, binding, signature, recipe_flags(recipe), sources, recipe->files.count);
    driver_init(&driver, &survey);
    if (driver.objection)
        recipe->objection = escaped_line(driver.objection);
    if (driver.remark && !recipe_find_file(recipe, survey.start.source->name)->supplied)
        recipe->remark = escaped_line(driver.remark);
    if (driver.host)
        apply_driver(recipe, &driver);
}

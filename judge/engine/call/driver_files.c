/* Adds drivers to a recipe, and fetches their reports. */
#include "engine/call/driver_files.h"

#include "base/embed.h"
#include "base/text.h"
#include "engine/run/named_files.h"

EMBED(python_loader, "engine/drivers/judge_load.py");

void driver_surround(struct recipe_file *file, const char *before, const char *after)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s\n#line 1\n", before);
    buffer_append(&text, file->contents.data, file->contents.length);
    buffer_printf(&text, "\n\n%s\n", after); /* its last line may end in a backslash */
    SWAP(file->contents, text);
    buffer_release(&text);
}

void driver_add_source(struct recipe *recipe, const char *name, const char *text)
{
    recipe_supply(recipe, name, text);
    strlist_add_unique(&recipe->sources, name);
}

void driver_quote_python(struct buffer *code, const char *text)
{
    buffer_append_text(code, "b'");
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool is_plain = *at >= ' ' && *at <= '~' && *at != '\'' && *at != '\\';
        buffer_printf(code, is_plain ? "%c" : "\\x%02x", *at);
    }
    buffer_append_text(code, "'.decode(errors='surrogateescape')");
}

void driver_list_python(struct buffer *code, const char *name, const struct strlist *texts)
{
    buffer_printf(code, "%s = [\n", name);
    ARRAY_EACH (text, texts) {
        driver_quote_python(code, *text);
        buffer_append_text(code, ",\n");
    }
    buffer_append_text(code, "]\n");
}

/* The entry comes first, unless it is the driver of a function. */
void driver_add_python(struct recipe *recipe, const char *text, const char *data)
{
    AUTO(strlist) sources = {0};
    if (recipe->wrapping == WRAPPING_NONE && recipe->entry)
        strlist_add(&sources, recipe->entry);
    ARRAY_EACH (file, &recipe->files) {
        if (language_owns(recipe->toolchain->language, file->name) &&
            !text_equal(file->name, recipe->entry))
            strlist_add(&sources, file->name);
    }
    AUTO(buffer) code = {0};
    driver_list_python(&code, "SOURCES", &sources);
    buffer_append_text(&code, data);
    recipe_supply(recipe, "judge_data.py", code.data);
    recipe_supply(recipe, "judge_load.py", python_loader);
    replace_take(&recipe->entry, xstrdup("judge_main.py"));
    recipe_supply(recipe, recipe->entry, text);
}

int driver_read_report(const struct case_run *case_run, struct buffer *report, struct error *error)
{
    AUTO_FREE char *absent = NULL;
    return named_files_read(sandbox_scratch(case_run->sandbox), DRIVER_REPORT_FILE,
                            case_run->submission->allowance.limits.output_bytes, capture_to_buffer,
                            report, &absent, error);
}

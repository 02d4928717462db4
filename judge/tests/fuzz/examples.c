/* Examples, a line "---", and a solution. What is read can be written and matches itself, and a
 * signature that they give gets a driver in the solution's language. */
#include "function/examples.h"

#include "compare/notation_match.h"
#include "function/arguments.h"
#include "function/binding.h"
#include "function/inference.h"
#include "function/packing.h"
#include "tests/fuzz/fuzz.h"

static void check_values(const struct notation *list, const struct buffer *any_output)
{
    const struct compare_options options = {
        .absolute_tolerance = -1, .relative_tolerance = -1, .unordered_levels = 1};
    AUTO(buffer) text = {0};
    AUTO(comparison) with_itself = {0};
    AUTO(comparison) with_other = {0};
    notation_write_list(&text, list);
    REQUIRE_OK(notation_match(&options, &text, &text, &with_itself, &error));
    REQUIRE(with_itself.accepted);
    REQUIRE_OK(notation_match(&options, &text, any_output, &with_other, &error));
    REQUIRE(with_other.accepted || is_printable(with_other.message));
}

static void check_example(const struct signature *signature, const struct printed_example *example)
{
    AUTO(error) refusal = {0};
    if (packing_check_example(signature, example, &refusal) < 0) {
        REQUIRE(blames_file(&refusal, "line "));
        return;
    }
    AUTO(buffer) text = {0};
    notation_write_list(&text, &example->input);
    REQUIRE_OK(arguments_pack(signature, text.data, text.length, NULL, &error));
}

static void check_solution(const struct binding *binding, const struct buffer *code,
                           const struct examples *examples)
{
    const struct source source = {"a", "a", buffer_text(code), code->length, true};
    AUTO(strlist) words = {0};
    AUTO(signature) signature = {0};
    AUTO(error) refusal = {0};
    AUTO(survey) listing;
    survey_init(&listing, binding, NULL, &words, &source, 1);
    if (signature_infer(&signature, &listing, examples, NULL, &words, &refusal) < 0) {
        REQUIRE(refusal.kind == ERROR_INPUT);
        return;
    }
    ARRAY_EACH (example, &examples->all)
        check_example(&signature, example);
    AUTO(survey) survey;
    AUTO(driver) driver;
    survey_init(&survey, binding, &signature, &(struct strlist){0}, &source, 1);
    driver_init(&driver, &survey);
    REQUIRE(driver.host || driver.objection);
}

static void fuzz(struct buffer *input)
{
    const char *mark = strstr(input->data, "---\n");
    AUTO(buffer) code = {0};
    if (mark) {
        buffer_append_text(&code, mark + strlen("---\n"));
        buffer_set_length(input, (size_t)(mark - input->data));
    }
    AUTO(examples) examples = {0};
    AUTO(error) refusal = {0};
    if (examples_parse(&examples, input, &refusal) < 0) {
        REQUIRE(blames_file(&refusal, "line "));
        return;
    }
    ARRAY_EACH (example, &examples.all) {
        check_values(&example->input, &code);
        check_values(&example->output, &code);
    }
    for (const struct binding *const *binding = bindings; *binding; binding++)
        check_solution(*binding, &code, &examples);
}

/* A signature in YAML, a line "---", and an input: one that fits has nothing to spare. */
#include "function/arguments.h"

#include "function/binding.h"
#include "function/call_text.h"
#include "package/function.h"
#include "tests/fuzz/fuzz.h"

static void check_signature(const struct signature *signature)
{
    REQUIRE(signature_present(signature) && signature->parameters.count > 0);
    ARRAY_EACH (index, &signature->parameters)
        REQUIRE(*index < signature->fields.count);
    for (size_t i = 0; i < signature->fields.count; i++) {
        const struct value_type *type = &signature->fields.items[i].type;
        REQUIRE(value_type_depth(type) <= VALUE_MOST_DEPTH);
        for (; type->item; type = type->item) {
            const struct extent *at = &type->extent;
            REQUIRE(at->rule != EXTENT_UNWRITTEN);
            REQUIRE(at->rule != EXTENT_FIELD ||
                    (at->number < i && signature->fields.items[at->number].type.kind == VALUE_INT));
        }
    }
    for (const struct binding *const *binding = bindings; *binding; binding++) {
        AUTO_FREE char *text = (*binding)->declare(signature, NULL, signature->names.items[0]);
        REQUIRE(is_printable(text));
        REQUIRE((*binding)->respells_names || strstr(text, signature->names.items[0]));
    }
}

static void check_input(const struct signature *signature, struct buffer *text)
{
    AUTO(error) refusal = {0};
    if (arguments_pack(signature, buffer_text(text), text->length, NULL, &refusal) < 0) {
        REQUIRE(refusal.kind == ERROR_SYSTEM && text_starts_with(refusal.message, "line "));
        return;
    }
    REQUIRE(charset_is_utf8(text->data, text->length) && strlen(buffer_text(text)) == text->length);
    buffer_append_text(text, "\n \n");
    REQUIRE_OK(arguments_pack(signature, text->data, text->length, NULL, &error));
    buffer_append_text(text, "1");
    REQUIRE(arguments_pack(signature, text->data, text->length, NULL, &refusal) < 0);
}

static void fuzz(struct buffer *input)
{
    const char *mark = strstr(input->data, "---\n");
    AUTO(document) document = {0};
    AUTO(signature) signature = {0};
    AUTO(error) refusal = {0};
    if (!mark)
        return;
    size_t length = (size_t)(mark - input->data);
    if (document_parse(&document, "file", input->data, length, &refusal) < 0 ||
        !node_given(node_get(&document.root, "function")))
        return;
    if (function_read(&signature, node_get(&document.root, "function"), &refusal) < 0) {
        REQUIRE(blames_file(&refusal, "file:"));
        return;
    }
    check_signature(&signature);
    buffer_drop_front(input, length + strlen("---\n"));
    AUTO_FREE char *call = call_text_of_input(&signature, input);
    AUTO_FREE char *result = call_text_of_result(&signature, input);
    REQUIRE((!call || is_printable(call)) && (!result || is_printable(result)));
    check_input(&signature, input);
}

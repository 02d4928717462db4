/* Reading a signature. */
#include "base/buffer.h"
#include "tests/language/signatures.h"

#define WITH(parameters) "name: f\nreturns: int\nparameters:\n" parameters

/* FIELDS has each field in the order of the input, with its lengths. */
static const struct {
    const char *yaml;
    const char *description;
    const char *fields;
} signatures[] = {
    {WITH("  a: string[]\n"), "f(a: string[]) -> int", "a[]"},
    {WITH("  a: word\n  b: bool[][]\n"), "f(a: string, b: bool[][]) -> int", "a b[][]"},
    {WITH("  a: long[r][c]\n"), "f(a: long[][]) -> int", "r c a[r][c]"},
    {WITH("  a: double[n]\n  b: int[n][2]\n"), "f(a: double[], b: int[][]) -> int",
     "n a[n] b[n][2]"},
    {WITH("  a: int[n]\n  n: int\n"), "f(a: int[], n: int) -> int", "n a[n]"},
    {WITH("  a: int[n]\n  k: int\ninput: n k a\n"), "f(a: int[], k: int) -> int", "n k a[n]"},
    {"name: [g, h]\nreturns: word[count][]\nparameters: {a: int}", "g(a: int) -> string[][]", "a"},
};

static void describe_field(struct buffer *text, const struct signature *signature,
                           const struct field *field)
{
    buffer_printf(text, "%s%s", text->length > 0 ? " " : "", field->name);
    for (const struct value_type *type = &field->type; type->item; type = type->item) {
        const struct extent *extent = &type->extent;
        if (extent->rule == EXTENT_FIXED)
            buffer_printf(text, "[%zu]", extent->number);
        else if (extent->rule == EXTENT_FIELD)
            buffer_printf(text, "[%s]", signature->fields.items[extent->number].name);
        else
            buffer_append_text(text, "[]");
    }
}

START_TEST(reads_types_and_their_order)
{
    AUTO(signature) signature = {0};
    ASSERT_OK(signature_from_yaml(&signature, signatures[_i].yaml, &error));
    AUTO_FREE char *description = signature_describe(&signature);
    AUTO(buffer) fields = {0};
    ARRAY_EACH (field, &signature.fields)
        describe_field(&fields, &signature, field);
    ck_assert_str_eq(description, signatures[_i].description);
    ck_assert_str_eq(buffer_text(&fields), signatures[_i].fields);
    ck_assert_str_eq(signature.classes.items[0], "Solution");
}

static const struct {
    const char *yaml;
    const char *message;
} faults[] = {
    {"name: f\nparameters: {a: int}\n", "judge.yaml:1: function needs \"returns\""},
    {"name: f\nreturn: int\n", "judge.yaml:2: unknown key \"return\""},
    {"name: []\nreturns: int\nparameters: {a: int}", "judge.yaml:1: name is empty"},
    {"name: main\nreturns: int\nparameters: {a: int}", ":1: \"main\" cannot be used as a name"},
    {"name: f\nreturns: int[n]\nparameters: {a: int}", ":2: a result's array is written []"},
    {WITH("  {}\n"), "from 1 to 32 parameters"},
    {WITH("  a: int\nclass: a.B\n"), ":5: \"a.B\" cannot be used as a name"},
    {WITH("  2a: int\n"), ":4: \"2a\" cannot be used as a name"},
    {WITH("  a: float\n"), ":4: \"float\" is not a type"},
    {WITH("  a: [int]\n"), ":4: a needs a type"},
    {WITH("  a: int[\n"), ":4: \"int[\" is not a type such as"},
    {WITH("  a: int[]x\n"), ":4: \"int[]x\" is not a type such as"},
    {WITH("  a: int[n-1]\n"), ":4: \"int[n-1]\" is not a type such as"},
    {WITH("  a: int[2n]\n"), ":4: a length is a name or a number"},
    {WITH("  a: int[999999999]\n"), ":4: a length is a name or a number"},
    {WITH("  a: int[][][]\n"), ":4: an array may have at most 2 levels"},
    {WITH("  a: int[a]\n"), ":4: the length \"a\" must come before \"a\""},
    {WITH("  n: long\n  a: int[n]\n"), ":5: the length \"n\" must be an int"},
    {WITH("  a: int[n]\ninput: a n\n"), ":4: the length \"n\" must come before \"a\""},
    {WITH("  a: int[n]\ninput: a\n"), ":5: input lacks \"n\""},
    {WITH("  a: int\ninput: a a\n"), ":5: input has \"a\" twice"},
    {WITH("  a: int\ninput: a b\n"), ":5: \"b\" is neither a parameter nor a length"},
};

START_TEST(names_the_line_of_a_fault)
{
    AUTO(signature) signature = {0};
    ASSERT_FAILS(signature_from_yaml(&signature, faults[_i].yaml, &error), ERROR_INPUT,
                 faults[_i].message);
}

SUITE("package/function")
{
    ADD_TABLE_TEST(reads_types_and_their_order, signatures);
    ADD_TABLE_TEST(names_the_line_of_a_fault, faults);
}

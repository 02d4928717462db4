/* Gives a view in place of a copy, and remembers the cases that need no conversion. */
#include "engine/run/large_case.h"

#include "base/file.h"
#include "engine/fingerprint.h"
#include "sandbox/input_view.h"

#define LARGE_INPUT_BYTES (4 * MIB) /* below this, a copy is about as quick */

int large_case_open(struct case_files *files, struct worker *worker, const struct test_case *test,
                    const struct digest *stamp, struct error *error)
{
    if (!test->input_path || file_size(test->input_path) < LARGE_INPUT_BYTES)
        return case_files_open(files, test, error);

    struct digest key;
    struct fingerprint print = fingerprint_begin(worker, NULL, "needs no conversion");
    fingerprint_judge(&print);
    hasher_add_text(print.hasher, stamp->hex);
    if (fingerprint_finish(&print, &key, error) < 0)
        return -1;

    struct cache *cache = worker->shared->cache;
    struct test_case known = *test;
    int64_t found;
    known.loose_text = test->loose_text && !cache_find_number(cache, &key, &found);
    int input = input_view_open(worker->shared->host, test->input_path);
    if (input < 0)
        input = case_files_copy(test->input_path, error);
    if (case_files_open_take(files, &known, input, error) < 0)
        return -1;
    if (known.loose_text && files->input_file.text < 0 && files->answer_file.text < 0)
        cache_store_number(cache, &key, 1);
    return 0;
}

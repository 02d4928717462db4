/* Writes the records of similar programs. */
#include "record/pair.h"

#include "record/record.h"

static void put_passage(struct json_writer *record, const char *key, const struct pair_side *side,
                        const struct passage *passage, enum file_reference files)
{
    json_begin_object(record, key);
    if (files == FILES_BY_INDEX)
        json_put_integer(record, "file", (int64_t)passage->file);
    else
        json_put_text(record, "file", side->files.items[passage->file].name);
    json_put_integer(record, "first_line", passage->first_line);
    json_put_integer(record, "last_line", passage->last_line);
    json_end(record);
}

void record_put_matches(struct json_writer *record, const struct pair *pair,
                        enum file_reference files)
{
    json_begin_array(record, "matches");
    ARRAY_EACH (match, &pair->matches) {
        json_begin_object(record, NULL);
        put_passage(record, "a", &pair->a, &match->a, files);
        put_passage(record, "b", &pair->b, &match->b, files);
        json_end(record);
    }
    json_end(record);
}

void record_write_pair(FILE *stream, const struct pair *pair)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, "pair");
    json_put_text(&record, "problem", pair->problem);
    json_put_text(&record, "a", pair->a.name);
    json_put_text(&record, "b", pair->b.name);
    json_put_number(&record, "score", pair->score);
    json_put_text(&record, "a_id", pair->a.id);
    json_put_text(&record, "b_id", pair->b.id);
    json_put_text(&record, "b_class", pair->b.earlier_class);
    record_put_matches(&record, pair, FILES_BY_NAME);
    record_write(&record, stream);
}

/* Writes the records of similar programs. */
#include "record/pair.h"

#include "record/record.h"

static void put_passage(struct json_writer *record, const char *key, const struct pair_side *side,
                        const struct matched_lines *passage)
{
    json_begin_object(record, key);
    json_put_text(record, "file", side->files.items[passage->file].name);
    json_put_integer(record, "first_line", passage->first_line);
    json_put_integer(record, "last_line", passage->last_line);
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
    json_begin_array(&record, "matches");
    ARRAY_EACH (match, &pair->matches) {
        json_begin_object(&record, NULL);
        put_passage(&record, "a", &pair->a, &match->a);
        put_passage(&record, "b", &pair->b, &match->b);
        json_end(&record);
    }
    json_end(&record);
    record_write(&record, stream);
}

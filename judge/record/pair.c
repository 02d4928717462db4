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

void record_put_pair_findings(struct json_writer *record, const struct pair *pair)
{
    json_put_number(record, "standout", pair->standout);
    json_put_text(record, "likeness", likeness_name(pair->likeness));
    json_begin_array(record, "evidence");
    ARRAY_EACH (trait, &pair->evidence) {
        json_begin_object(record, NULL);
        json_put_text(record, "kind", trait_kind_name(trait->kind));
        json_put_text(record, "text", trait->text);
        json_put_integer(record, "programs", (int64_t)trait->programs);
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
    json_begin_array(&record, "matches");
    ARRAY_EACH (match, &pair->matches) {
        json_begin_object(&record, NULL);
        put_passage(&record, "a", &pair->a, &match->a);
        put_passage(&record, "b", &pair->b, &match->b);
        json_end(&record);
    }
    json_end(&record);
    record_put_pair_findings(&record, pair);
    record_write(&record, stream);
}

void record_put_pair_side(struct json_writer *record, const struct pair_side *side)
{
    json_put_text(record, "name", side->name);
    json_put_text(record, "id", side->id);
    json_put_text(record, "earlier_class", side->earlier_class);
}

void record_put_similar_group(struct json_writer *record, const struct similar_group *group)
{
    json_put_text(record, "problem", group->problem);
    json_begin_array(record, "members");
    ARRAY_EACH (member, &group->members) {
        json_begin_object(record, NULL);
        record_put_pair_side(record, member);
        json_end(record);
    }
    json_end(record);
    json_put_integer(record, "identical", (int64_t)group->identical);
    json_put_bool(record, "may_be_starter_code", group->may_be_starter_code);
    json_put_bool(record, "short", group->is_short);
}

void record_write_similar_group(FILE *stream, const struct similar_group *group)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, "similar_group");
    record_put_similar_group(&record, group);
    record_write(&record, stream);
}

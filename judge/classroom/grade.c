/* The steps of grading, in their order. */
#include "classroom/grade.h"

#include "base/file.h"
#include "classroom/shard/grade_shard.h"
#include "engine/time_limit.h"

void grade_run_release(struct grade_run *run)
{
    grading_release(&run->grading);
    student_output_release(&run->files);
    output_dir_release(&run->output_dir);
    workspace_release(&run->upload_folder);
    shard_head_release(&run->head);
    class_input_release(&run->input);
}

static bool is_shard(const struct grade_run *run)
{
    return run->input.request->shard.count > 0;
}

/* An upload is graded as a class of one, into a folder that is thrown away, so that its grade and
 * its feedback cannot differ from those that a class would get. */
static int open_upload_folder(struct grade_run *run, struct error *error)
{
    if (workspace_init(&run->upload_folder, NULL, error) < 0)
        return -1;
    return output_dir_init(&run->output_dir, run->upload_folder.path, error);
}

static int open_class_folder(struct grade_run *run, struct error *error)
{
    struct class_input *input = &run->input;
    if ((is_shard(run) && grade_shard_take(input, &run->head, error) < 0) ||
        graded_class_open_folder(&input->graded_class, &run->output_dir, error) < 0 ||
        output_dir_spare(&run->output_dir, input->request->roster, error) < 0)
        return -1;
    return is_shard(run) ? grade_shard_stage_overrides(input, &run->output_dir, error) : 0;
}

int grade_run_init(struct grade_run *run, const struct grade_request *request, struct error *error)
{
    struct graded_class *graded_class = &run->input.graded_class;
    bool is_part = request->shard.count > 0;
    *run = (struct grade_run){
        .files = {.marks = &graded_class->marks,
                  .output_dir = &run->output_dir,
                  .kept = is_part ? &shard_files : &class_files,
                  .upload = is_part || request->is_upload ? NULL : &graded_class->upload}};
    if (class_input_read(&run->input, request, error) < 0 ||
        (request->is_upload ? open_upload_folder(run, error) : open_class_folder(run, error)) < 0)
        return -1;
    return student_output_open(&run->files, error);
}

static struct assessor assessor_for(const struct class_input *input, struct engine *engine)
{
    return (struct assessor){
        .engine = engine,
        .download = &input->download,
        .policy = &input->policy,
        .problems = input->problems,
        .limits = input->request->limits,
        .request = {.languages = engine_languages(engine),
                    .problems = &input->problem_names,
                    .stand_ins = input->policy.stand_ins,
                    .definitions = input->problems},
        .reuse_results = input->request->use_cache,
        .diagnose = input->request->diagnose,
        .generated = input->request->generated,
    };
}

int grade_run_judge(struct grade_run *run, struct engine *engine, struct progress *progress,
                    struct error *error)
{
    struct class_input *input = &run->input;
    const struct grade_request *request = input->request;
    if (sandbox_host_tier(engine_host(engine)) == TIER_LIMITS && !request->allow_unsafe_tier)
        return error_system(error, "students' programs could read the answers and change the "
                                   "grades here; give --sandbox limits to grade all the same");
    for (size_t i = 0; i < request->problem_count; i++) {
        if (time_limit_settle(engine, &request->packages[i], &request->limits[i], error) < 0)
            return -1;
    }
    run->grading = (struct grading){.assessor = assessor_for(input, engine),
                                    .files = &run->files,
                                    .corpus = &input->graded_class.corpus,
                                    .progress = progress};
    if ((is_shard(run) &&
         grade_shard_add_terms(input, engine_cache(engine), &run->head, error) < 0) ||
        grading_run(&run->grading, error) < 0)
        return -1;
    if (is_shard(run))
        grade_shard_add_host(input, engine, &run->grading.languages, &run->head);
    input->graded_class.summary.totals = run->grading.totals;
    return 0;
}

int grade_run_commit(struct grade_run *run, struct error *error)
{
    struct class_input *input = &run->input;
    struct output_dir *output_dir = &run->output_dir;
    bool reuse_ranking = input->request->use_cache;
    if (student_output_close(&run->files, error) < 0 ||
        (is_shard(run) ? grade_shard_stage(input, &run->head, output_dir, error)
                       : graded_class_stage(&input->graded_class, &input->request->output,
                                            output_dir, reuse_ranking, error)) < 0)
        return -1;
    return graded_class_commit(&input->graded_class, output_dir, error);
}

int grade_run_read_feedback(const struct grade_run *run, struct buffer *feedback,
                            struct error *error)
{
    const char *path = run->input.graded_class.marks.sheets.items[0].feedback_path;
    AUTO_CLOSE int file = output_dir_read_staged(&run->output_dir, path, error);
    return file < 0 || fd_read_up_to(file, SIZE_MAX, feedback, error) < 0 ? -1 : 0;
}

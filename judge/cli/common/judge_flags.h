/* What the commands that run programs share: their flags, and the engine that those ask for. */
#pragma once

#include "cli/command.h"
#include "engine/engine.h"
#include "package/package.h"

extern const struct flag flag_time;
extern const struct flag flag_memory;
extern const struct flag flag_output_limit;
extern const struct flag flag_processes;
extern const struct flag flag_jobs;
extern const struct flag flag_sandbox;
extern const struct flag flag_no_cache;
extern const struct flag flag_no_quick_start;
extern const struct flag flag_no_diagnose;
extern const struct flag flag_samples;
extern const struct flag flag_case;
extern const struct flag flag_checker;
extern const struct flag flag_match;
extern const struct flag flag_tolerance;

/* For a command's list: the flags of judge_flags_limits, and those of judge_flags_start_engine. */
#define LIMIT_FLAGS &flag_time, &flag_memory, &flag_output_limit, &flag_processes
#define ENGINE_FLAGS &flag_jobs, &flag_sandbox, &flag_no_cache, &flag_no_quick_start

/* Applies --checker, --match and --tolerance. */
MUST_CHECK int judge_flags_override_checking(const struct invocation *invocation,
                                             struct package *package, struct error *error);

/* LIMITS, with those that the flags override. */
struct limits judge_flags_limits(const struct invocation *invocation, struct limits limits);

/* The range of tiers that --sandbox leaves. */
MUST_CHECK int judge_flags_tiers(const struct invocation *invocation, enum sandbox_tier *best,
                                 enum sandbox_tier *worst, struct error *error);

/* Warns if HOST has fallen back to a tier that leaves the user's files open. */
void judge_flags_warn_of_tier(const struct invocation *invocation, const struct sandbox_host *host);

/* MEMORY_BYTES is the largest memory limit to come. Returns null with ERROR set. */
struct engine *judge_flags_start_engine(const struct invocation *invocation, int64_t memory_bytes,
                                        struct error *error);

/* Gives --case and --samples to model/case_patterns.h. */
MUST_CHECK int judge_flags_choose_cases(const struct invocation *invocation,
                                        const struct problem *problem, bool **chosen,
                                        struct error *error);

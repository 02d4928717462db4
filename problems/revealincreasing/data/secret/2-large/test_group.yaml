max_score: 40
score_aggregation: pass-fail
output_validator_args: [case_sensitive]

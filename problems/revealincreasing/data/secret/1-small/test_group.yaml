max_score: 60
score_aggregation: pass-fail
input_validator_args: [small]
output_validator_args: [case_sensitive]

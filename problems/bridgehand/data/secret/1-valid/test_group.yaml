max_score: 50
score_aggregation: pass-fail
output_validator_args: [valid]

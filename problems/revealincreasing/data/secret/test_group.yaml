max_score: 100
score_aggregation: sum
output_validator_args: [case_sensitive]

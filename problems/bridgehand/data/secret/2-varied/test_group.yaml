max_score: 30
score_aggregation: pass-fail
require_pass: secret/1-valid
output_validator_args: [varied]

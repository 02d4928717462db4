max_score: 20
score_aggregation: pass-fail
require_pass: secret/1-valid
output_validator_args: [even]

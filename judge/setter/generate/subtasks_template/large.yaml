max_score: 70
score_aggregation: pass-fail

# These cases are run only for a submission that passed those.
require_pass: secret/1-small

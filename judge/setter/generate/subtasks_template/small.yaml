# A submission gets these points if it passes every case in this folder.
max_score: 30
score_aggregation: pass-fail

# The input validator checks that the cases keep to this subtask.
input_validator_args: ["2"]

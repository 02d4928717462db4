input_validator_args: [small]
output_validator_args: [case_sensitive]

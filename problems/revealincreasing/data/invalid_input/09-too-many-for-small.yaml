input_validator_args: [small]

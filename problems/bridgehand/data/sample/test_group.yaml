output_validator_args: [valid]

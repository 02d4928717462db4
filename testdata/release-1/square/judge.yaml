function: {name: square, parameters: {n: int}, returns: int}

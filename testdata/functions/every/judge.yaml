# Every kind of parameter and of layout. The function says what it was given.
function:
  name: describe
  parameters:
    numbers: int[n]
    big: long
    ratio: double
    flags: bool[]
    lines: string[]
    ragged: long[][]
    grid: word[rows][2]
    last: string
  input: n big numbers ratio flags lines ragged rows grid last
  returns: string[count][count]

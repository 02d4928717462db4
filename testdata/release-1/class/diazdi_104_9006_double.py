print(6 // (int(input()) - 2))

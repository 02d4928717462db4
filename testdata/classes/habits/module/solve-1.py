from cards import twice

print(twice(int(input())))

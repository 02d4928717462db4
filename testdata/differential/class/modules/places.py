def chosen():
    return open("place.txt").read().strip()

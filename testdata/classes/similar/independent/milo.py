from itertools import product


def main():
    hand = {tuple(input().split()) for _ in range(int(input()))}
    values = [str(number) for number in range(2, 11)] + list("JQKA")
    for card in product(values, "DCHS", "12345"):
        if card in hand:
            print(*card)


if __name__ == "__main__":
    main()

"""Does a fixed amount of work in a thread, which is the usual way to get a deep stack."""
import threading


def main() -> None:
    state = 1
    for _ in range(int(input().split()[0])):
        state = state * state % 1000000007 + 2
    print("done")


threading.stack_size(1 << 26)
threading.Thread(target=main).start()

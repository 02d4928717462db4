"""Makes timed waits, and names each that ends too soon. One that never ends makes this too slow."""
import queue
import select
import threading
import time

held = threading.Lock()
held.acquire()


def take(seconds):
    try:
        queue.SimpleQueue().get(timeout=seconds)
    except queue.Empty:
        pass


for name, wait in {
    "sleep": time.sleep,
    "lock": lambda seconds: held.acquire(timeout=seconds),
    "event": threading.Event().wait,
    "queue": take,
    "select": lambda seconds: select.select([], [], [], seconds),
}.items():
    start = time.monotonic()
    wait(0.02)
    if time.monotonic() - start < 0.015:
        print(name)
print("done")

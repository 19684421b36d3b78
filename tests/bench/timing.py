import statistics
import time

REPEATS = 3


def timed(work):
    """The median seconds of the repeats, and the last one's result."""
    seconds = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), result

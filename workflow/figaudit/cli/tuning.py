"""What every process of a run does first, before it imports anything heavy."""

import atexit
import gc
import os

THREAD_VARIABLES = ("OMP_THREAD_LIMIT", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM")
# At Python's own threshold, a fifth of a short job goes into searching freshly imported modules for garbage.
OBJECTS_BETWEEN_COLLECTIONS = 100_000


def tune_process() -> None:
    # Jobs are the unit of parallel work; threads inside each would only compete for the same cores.
    for name in THREAD_VARIABLES:
        os.environ.setdefault(name, "1")
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # spares the last search, which frees nothing that the exit would not

"""Python's side of `first-read`, as a process of its own: FILE THREADS VERIFY."""

import sys
import time

import asdf
import blosc
import numpy as np

import blsc

if __name__ == "__main__":
    blsc.register()
    blosc.set_nthreads(int(sys.argv[2]))
    config = asdf.get_config()
    config.io_block_size = 256 * 1024
    config.validate_on_read = False
    start = time.perf_counter()
    with asdf.open(sys.argv[1], memmap=False, validate_checksums=sys.argv[3] == "True") as file:
        arrays = [np.asarray(array) for array in file["data"].values()]
    print((time.perf_counter() - start) * 1000)

"""Python's side of `convert`, as a process of its own: IN OUT THREADS."""

import sys
from pathlib import Path

import blsc
from reading import configure, load_arrays
from workloads import Storage, write_arrays

if __name__ == "__main__":
    blsc.register()
    configure(int(sys.argv[3]))
    write_arrays(Path(sys.argv[2]), load_arrays(Path(sys.argv[1])), Storage("blsc"))

"""Opens each ASDF file of a folder with Python asdf, which validates it, and reads its arrays."""

import sys
from pathlib import Path

import asdf
import numpy as np

for path in sorted(Path(sys.argv[1]).glob("*.asdf")):
    print(path.name)
    with asdf.open(path, lazy_load=False, memmap=False, validate_checksums=True) as file:
        for node in asdf.treeutil.iter_tree(file.tree):
            if isinstance(node, asdf.tags.core.NDArrayType):
                np.asarray(node)

"""Files from another writer."""

import hashlib
import json
import os
from pathlib import Path

import asdf
import pytest

NEEDS_OTHER_CODECS = ("zfp_",)


@pytest.mark.filterwarnings("ignore:.*was created with extension URI")
@pytest.mark.skipif("ASDF_CORPUS" not in os.environ, reason="ASDF_CORPUS is not set")
def test_arrays_have_the_expected_values():
    folder = Path(os.environ["ASDF_CORPUS"], "ncdx")
    expected = json.loads((folder / "expected.json").read_text())
    names = [name for name in expected if not name.startswith(NEEDS_OTHER_CODECS)]
    assert names
    for name in names:
        with asdf.open(folder / name) as file:
            for pointer, facts in expected[name]["arrays"].items():
                array = file[pointer.removeprefix("/")][...]
                values = array.astype(array.dtype.newbyteorder("<")).tobytes()
                assert list(array.shape) == facts["shape"], name
                assert hashlib.sha256(values).hexdigest() == facts["sha256"], name

# The Python peers and linters for the tests and benchmarks.
channels:
  - conda-forge
dependencies:
  - python=3.13
  - asdf=5.3.1
  - asdf-astropy
  - astropy
  - fastparquet
  - fitsverify
  - google-crc32c
  - gwcs
  - lz4
  - numcodecs
  - pyarrow
  - python-blosc
  - python-blosc2
  - python-duckdb
  - zarr
  - zfp=1.0.1
  - zstandard
  - mypy=1.20
  - pip
  - pytest
  - ruff=0.16
  - setuptools

"""Speed and memory, each against a baseline in the same run. They run from a checkout, on Linux."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the `trickwatch` command sets it

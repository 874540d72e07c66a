"""Work that is done once in a run of the tests, for whichever test asks first, in whichever process."""

import hashlib
import os
import pickle
import threading

import numpy as np

folder = None  # new in each run; conftest.py sets it. Outside pytest nothing is shared


def once_a_run(key, make):
    """What `make` gives. Two processes that ask at the same moment both make it, so that neither waits."""
    if folder is None:
        return make()
    file = folder / hashlib.sha1(repr(key).encode()).hexdigest()
    if file.exists():
        return pickle.loads(file.read_bytes())
    made = make()
    unfinished = file.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
    unfinished.write_bytes(pickle.dumps(made))
    unfinished.replace(file)
    return made


def noting_its_weights(build):
    """`Network.__init__`, which now notes which of the shipped weights it loads, and how."""

    def noting(network, name, folder=None, threads=None, exact=False):
        build(network, name, folder, threads, exact)
        network.shipped_as = None if folder else (name, exact)

    return noting


def run_once(infer):
    """`Network.__call__`, which now gives the output that it gave before where the very same pixels come again."""

    def remembering(network, pictures):
        if not getattr(network, "shipped_as", None):
            return infer(network, pictures)
        pixels = hashlib.sha1(np.ascontiguousarray(pictures)).hexdigest()
        return once_a_run((network.shipped_as, pictures.shape, pixels), lambda: infer(network, pictures))

    return remembering

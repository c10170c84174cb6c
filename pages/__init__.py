"""The interface."""

import os

# Visitors already run side by side. BLAS threads that spin between small products slow them all.
# It is read once, when numpy is imported, so it is set here, before any page can do that.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# For the worker's torch. A thread that spins while a browser has its core makes training many times slower.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")

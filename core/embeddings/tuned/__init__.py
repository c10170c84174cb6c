"""word2vec's inner loop as machine code. core/textbook/word2vec.py is the plain version.

The kernel needs numba, so it is imported when training starts and not before.
"""

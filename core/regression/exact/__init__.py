"""The machinery that makes `fit` fast on a million rows and right to the last digits.

core/textbook/least_squares.py is the plain version, and the tests hold the two together.
"""

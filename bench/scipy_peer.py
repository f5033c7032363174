"""The chance of staying by scipy's sparse matrix-vector product.

Usage: scipy_peer.py N K ROW COL. Prints the chance and the loop's seconds.
"""
import sys
import time

import numpy
import scipy.sparse


def main() -> None:
    n, k, row, col = (int(word) for word in sys.argv[1:])
    near = scipy.sparse.diags([1.0, 1.0], [-1, 1], shape=(n, n))
    far = scipy.sparse.diags([1.0, 1.0], [-2, 2], shape=(n, n))
    move = (scipy.sparse.kron(near, far) + scipy.sparse.kron(far, near)) / 8
    move = move.tocsr()
    move.eliminate_zeros()
    chances = numpy.ones(n * n)
    started = time.perf_counter()
    for _ in range(k):
        chances = move @ chances
    print(float(chances[row * n + col]), time.perf_counter() - started)


if __name__ == "__main__":
    main()

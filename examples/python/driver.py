"""Runs the class in solution.py on "n k row col" from standard input.

    knightwalk check -- python3 driver.py
"""

from solution import Solution


def main() -> None:
    n, k, row, column = map(int, input().split())
    print(Solution().knightProbability(n, k, row, column))


if __name__ == "__main__":
    main()

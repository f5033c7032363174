"""Replace this file with your own solution, and the imports it needs."""

MOVES = [(1, 2), (2, 1), (2, -1), (1, -2),
         (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


class Solution:
    def knightProbability(
        self, n: int, k: int, row: int, column: int
    ) -> float:
        # The chance of standing on each square after the moves so far.
        chances = {(row, column): 1.0}
        for _ in range(k):
            after: dict[tuple[int, int], float] = {}
            for (r, c), chance in chances.items():
                for down, right in MOVES:
                    if 0 <= r + down < n and 0 <= c + right < n:
                        square = (r + down, c + right)
                        after[square] = after.get(square, 0.0) + chance / 8
            chances = after
        return sum(chances.values())

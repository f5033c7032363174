/** Replace this file with your own solution, and the imports it needs. */
class Solution {
  private static final int[][] MOVES = {
    {1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}
  };

  public double knightProbability(int n, int k, int row, int column) {
    return stay(k, row, column, new Double[k + 1][n][n]);
  }

  /** The chance of surviving so many more moves from a square, worked out once. */
  private static double stay(int moves, int row, int column, Double[][][] known) {
    int n = known[0].length;
    if (row < 0 || row >= n || column < 0 || column >= n) {
      return 0;
    }
    if (moves == 0) {
      return 1;
    }
    if (known[moves][row][column] == null) {
      double sum = 0;
      for (int[] move : MOVES) {
        sum += stay(moves - 1, row + move[0], column + move[1], known);
      }
      known[moves][row][column] = sum / MOVES.length;
    }
    return known[moves][row][column];
  }
}

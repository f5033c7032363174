import java.io.IOException;
import java.nio.charset.StandardCharsets;

/**
 * Runs the class in Solution.java on "n k row col" from standard input.
 *
 * <pre>
 * javac Driver.java Solution.java
 * knightwalk check -- java Driver
 * </pre>
 */
final class Driver {
  private Driver() {}

  public static void main(String[] args) throws IOException {
    // A Scanner would take longer to load than most cases take to solve.
    String[] words = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split(" ");
    int n = Integer.parseInt(words[0]);
    int k = Integer.parseInt(words[1]);
    int row = Integer.parseInt(words[2]);
    int column = Integer.parseInt(words[3].trim());
    System.out.println(new Solution().knightProbability(n, k, row, column));
  }
}

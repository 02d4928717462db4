// One bug for each input. The tests find a bug's line by its comment.
import java.util.*;

public class Bugs {
    static int parse(String word) {
        return Integer.parseInt(word); // parse
    }

    static int depth(int n) { return depth(n + 1) + 1; } // recursion

    public static void main(String[] args) {
        String bug = new Scanner(System.in).next();
        if (bug.equals("recursion")) depth(0);
        try {
            parse(bug); // caller
        } catch (NumberFormatException cause) {
            throw new IllegalStateException(cause);
        }
    }
}

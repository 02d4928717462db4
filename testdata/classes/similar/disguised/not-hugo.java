import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** My solution. */
class Solution
{
  public static void main(String[] argv)
  {
    final Scanner keyboard = new Scanner(System.in);
    final int amount = Integer.parseInt(keyboard.nextLine().trim());
    final List<String> result = new ArrayList<>();
    for (int c = 0; c < amount; c++)
      place(result, keyboard.nextLine().trim());
    System.out.println(String.join("\n", result));
  }

  // Puts a card where it belongs.
  private static void place(List<String> result, String text)
  {
    int index = result.size();
    while (index > 0 && worth(result.get(index - 1)) > worth(text))
      index--;
    result.add(index, text);
  }

  private static long worth(String text)
  {
    String[] w = text.split(" ");
    long a = "234567891JQKA".indexOf(w[0].charAt(0));
    long b = "DCHS".indexOf(w[1]);
    return (a * 4 + b) * 5 + Integer.parseInt(w[2]);
  }
}

// Mistake: the array has room only for the 1,000 cards of the small group.

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Scanner;

public class SmallArray {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        int[] cards = new int[1000];
        for (int i = 0; i < n; i++) {
            cards[i] = in.nextInt();
        }
        Arrays.sort(cards, 0, n);
        ArrayDeque<String> deck = new ArrayDeque<>();
        for (int i = n - 1; i >= 0; i--) {
            if (!deck.isEmpty()) {
                deck.addFirst(deck.removeLast());
            }
            deck.addFirst(Integer.toString(cards[i]));
        }
        System.out.println(String.join(" ", deck));
    }
}

// Sorts the cards with a comparison of value, then suit, then deck.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.List;

public class SortCards {
    private static final List<List<String>> ORDERS = List.of(
        List.of("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"),
        List.of("D", "C", "H", "S"),
        List.of("1", "2", "3", "4", "5"));

    private static int compare(String first, String second) {
        String[] a = first.split(" ");
        String[] b = second.split(" ");
        for (int part = 0; part < ORDERS.size(); part++) {
            List<String> order = ORDERS.get(part);
            int difference = order.indexOf(a[part]) - order.indexOf(b[part]);
            if (difference != 0) {
                return difference;
            }
        }
        return 0;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] cards = new String[Integer.parseInt(in.readLine())];
        for (int i = 0; i < cards.length; i++) {
            cards[i] = in.readLine();
        }
        Arrays.sort(cards, SortCards::compare);
        System.out.println(String.join("\n", cards));
    }
}

// Shuffles with java.util.Random, which seeds itself.

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

public class BridgeHand {
    private static final String[] RANKS = "A K Q J 10 9 8 7 6 5 4 3 2".split(" ");
    private static final String[] SUITS = "S H D C".split(" ");
    private static final int HAND_SIZE = 13;

    private static void shuffle(String[] array) {
        Random random = new Random();
        for (int i = 0; i < array.length - 1; i++) {
            int other = i + random.nextInt(array.length - i);
            String element = array[i];
            array[i] = array[other];
            array[other] = element;
        }
    }

    public static void main(String[] args) {
        List<String> cards = new ArrayList<>();
        for (String suit : SUITS) {
            for (String rank : RANKS) {
                cards.add(rank.concat(suit));
            }
        }
        String[] deck = cards.toArray(new String[0]);
        shuffle(deck);

        // The list is in the order of a sorted hand, so dropping the other cards sorts the hand.
        cards.retainAll(Arrays.asList(deck).subList(0, HAND_SIZE));
        System.out.print("Hand: ");
        System.out.println(String.join(" ", cards));
    }
}

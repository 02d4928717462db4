// Plays the deal backwards on a deque. A BitSet sorts the cards, since no two are equal.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

public class RevealIncreasing {
    private static int nextInt(StreamTokenizer in) throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        int count = nextInt(in);
        BitSet cards = new BitSet();
        for (int i = 0; i < count; i++) {
            cards.set(nextInt(in));
        }

        Deque<String> deck = new ArrayDeque<>(count);
        for (int card = cards.length() - 1; card >= 0; card = cards.previousSetBit(card - 1)) {
            if (!deck.isEmpty()) {
                deck.addFirst(deck.removeLast());
            }
            deck.addFirst(Integer.toString(card));
        }
        System.out.println(String.join(" ", deck));
    }
}

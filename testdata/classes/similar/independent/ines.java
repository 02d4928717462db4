import java.util.Arrays;
import java.util.Scanner;

class Main {
    enum Suit { D, C, H, S }

    static class Card implements Comparable<Card> {
        final String face;
        final Suit suit;
        final int deck;

        Card(String face, Suit suit, int deck) {
            this.face = face;
            this.suit = suit;
            this.deck = deck;
        }

        int number() {
            return Character.isDigit(face.charAt(0)) ? Integer.valueOf(face) : 11 + "JQKA".indexOf(face);
        }

        @Override
        public int compareTo(Card o) {
            if (number() != o.number()) return number() - o.number();
            if (suit != o.suit) return suit.compareTo(o.suit);
            return deck - o.deck;
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        Card[] cards = new Card[n];
        for (int i = 0; i < n; i++) {
            cards[i] = new Card(sc.next(), Suit.valueOf(sc.next()), sc.nextInt());
        }
        Arrays.sort(cards);
        for (Card c : cards) {
            System.out.println(c.face + " " + c.suit + " " + c.deck);
        }
    }
}

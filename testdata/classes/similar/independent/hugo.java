import java.util.*;

class Main {
    static int rank(String card) {
        String[] parts = card.split(" ");
        int value = "234567891JQKA".indexOf(parts[0].charAt(0));
        int suit = "DCHS".indexOf(parts[1]);
        return (value * 4 + suit) * 5 + Integer.parseInt(parts[2]);
    }

    static void insert(List<String> sorted, String card) {
        int at = sorted.size();
        while (at > 0 && rank(sorted.get(at - 1)) > rank(card)) {
            at--;
        }
        sorted.add(at, card);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = Integer.parseInt(in.nextLine().trim());
        List<String> sorted = new ArrayList<>();
        for (int i = 0; i < n; i++) {
            insert(sorted, in.nextLine().trim());
        }
        System.out.println(String.join("\n", sorted));
    }
}

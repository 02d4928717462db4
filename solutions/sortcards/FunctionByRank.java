// A method in place of a program: the judge supplies main and the imports.

public class SortCards {
    private static int rank(String card) {
        String[] parts = card.split(" ");
        int value = "234567891JQKA".indexOf(parts[0].charAt(0)); // the 1 is that of 10
        return (value * 4 + "DCHS".indexOf(parts[1])) * 5 + Integer.parseInt(parts[2]);
    }

    public String[] sort(String[] cards) {
        Arrays.sort(cards, Comparator.comparingInt(SortCards::rank));
        return cards;
    }
}

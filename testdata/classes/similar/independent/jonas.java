import java.io.*;
import java.util.*;

class Main {
    private static final List<String> VALUES = List.of("2 3 4 5 6 7 8 9 10 J Q K A".split(" "));

    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        long count = Long.parseLong(reader.readLine().strip());
        reader.lines()
            .limit(count)
            .map(line -> line.split(" "))
            .sorted(Comparator.<String[]>comparingInt(card -> VALUES.indexOf(card[0]))
                .thenComparingInt(card -> "DCHS".indexOf(card[1]))
                .thenComparing(card -> card[2]))
            .forEach(card -> System.out.println(String.join(" ", card)));
    }
}

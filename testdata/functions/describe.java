package course.week1;

import java.util.function.Supplier;

class Driver {} // names that a driver might want
class Array {}

public class Solution {
    int describe(int overload) {
        return overload;
    }

    List<List<String>> describe(List<Integer> numbers, long big, double ratio, boolean[] flags,
                                String[] lines, List<long[]> ragged, String[][] grid, String last) {
        System.out.print("debug");
        String letters = "", rows = "", cells = "";
        for (boolean flag : flags)
            letters += flag ? 't' : 'f';
        for (long[] row : ragged)
            rows += "[" + Arrays.stream(row).mapToObj(n -> n + ";").collect(Collectors.joining()) + "]";
        for (String[] row : grid)
            cells += String.join("", row);
        return List.of(numbers.stream().map(String::valueOf).collect(Collectors.toList()),
                       Arrays.asList(lines), new LinkedList<>(),
                       List.of("" + big, ratio == 0.1 ? "exact" : "other", letters, rows, cells, last));
    }
}

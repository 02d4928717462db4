// The Java submission of the benchmarks: adds numbers, and reads them as a usual solution does.
import java.io.*;
import java.util.*;

public class Sum {
    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer tokens = new StringTokenizer(reader.readLine());
        List<Long> numbers = new ArrayList<>();
        while (tokens.hasMoreTokens())
            numbers.add(Long.parseLong(tokens.nextToken()));
        Collections.sort(numbers);
        long sum = 0;
        for (long number : numbers)
            sum += number;
        System.out.println(sum);
    }
}

package school.week3;

public class Doubler {
    public static void main(String[] words) {
        System.out.println(2 * new java.util.Scanner(System.in).nextInt());
    }
}

// public class Decoy
public class Main {
    public static void main(String[] words) {
        System.out.println(2 * new java.util.Scanner(System.in).nextInt());
    }
}

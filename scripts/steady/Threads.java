import java.util.Scanner;

/** Does a fixed amount of work in a thread, which is the usual way to get a deep stack. */
public class Threads {
    static long state = 1;

    static void work() {
        for (long steps = new Scanner(System.in).nextLong(); steps > 0; steps--)
            state = state * state % 1000000007 + 2;
        System.out.println("done");
    }

    public static void main(String[] args) {
        new Thread(null, Threads::work, "work", 1 << 26).start();
    }
}

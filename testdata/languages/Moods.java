// Does what its input says: answers from a thread, crashes, fills the memory or recurses.
public class Moods {
    static int recurse() {
        return recurse() + 1;
    }

    public static void main(String[] args) {
        String mood = new java.util.Scanner(System.in).next();
        if (mood.equals("right"))
            new Thread(() -> System.out.println(mood)).start();
        else if (mood.equals("crash"))
            throw new IllegalStateException(mood);
        else if (mood.equals("fill"))
            System.out.println(new byte[512][1 << 20].length);
        else
            recurse();
    }
}

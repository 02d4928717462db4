import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;

/** Does what the input names, and then prints "ok". */
public class Misbehave {
    static int descend(int depth) {
        return depth == 0 ? 0 : descend(depth - 1) + 1;
    }

    public static void main(String[] args) throws Exception {
        String[] words = new BufferedReader(new InputStreamReader(System.in)).readLine().split(" ");
        ArrayList<byte[]> kept = new ArrayList<>();
        switch (words[0]) {
        case "fill":
            while (kept.size() < Integer.parseInt(words[1]))
                kept.add(new byte[1 << 20]);
            break;
        case "throw":
            throw new OutOfMemoryError("Java heap space");
        case "recurse":
            descend(Integer.parseInt(words[1]));
            break;
        case "accents":
            String café = "déjà";
            System.out.print(café + " " + café.length() + " " + words[1].length() + " ");
            break;
        }
        System.out.println("ok");
    }
}

// One bug for each input. The tests find a bug's line by its comment.
import java.io.*;

public class Traced {
    static long spare;

    static void spin() {
        while (spare >= 0) { // spin
            spare = (spare + 1) % 1000;
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String bug = in.readLine().split(" ")[0];
        if (bug.equals("spin")) spin();
        while (bug.equals("flood")) { // flood
            System.out.println("on and on and on and on and on");
        }
        while (bug.equals("eof") && !".".equals(in.readLine())) { // eof
            spare++;
        }
        if (bug.equals("buffered")) {
            PrintWriter out = new PrintWriter(System.out);
            out.println("wrong");
            out.flush();
            return;
        }
        System.out.print("ri");
        System.out.println("te"); // print
    }
}

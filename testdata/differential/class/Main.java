/** Inherits its main method, and another class has one too. */
public class Main extends Base {}

class Base {
    public static void main(String[] args) throws Exception {
        System.out.println(System.in.readAllBytes().length);
    }
}

class Other {
    public static void main(String[] args) {}
}

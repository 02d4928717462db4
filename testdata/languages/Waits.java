// Makes timed waits, and names each that ends too soon. One that never ends makes this too slow.
import java.util.Date;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

class Waits {
    static long start = System.nanoTime();

    static void check(String name) {
        if (System.nanoTime() - start < 15_000_000) System.out.println(name);
        start = System.nanoTime();
    }

    public static synchronized void main(String[] args) throws InterruptedException {
        Thread.sleep(20);
        check("sleep");
        Waits.class.wait(20);
        check("wait");
        new Semaphore(0).tryAcquire(20, TimeUnit.MILLISECONDS);
        check("semaphore");
        Lock lock = new ReentrantLock();
        lock.lock();
        lock.newCondition().awaitUntil(new Date(System.currentTimeMillis() + 20));
        check("date");
        System.out.println("done");
    }
}

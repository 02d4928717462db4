import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.*;
import java.util.concurrent.locks.LockSupport;

/**
 * The tracer for Java; see model/trace_events.h. It runs the class in its arguments. Java cannot
 * be asked for each line that runs, so the stack is sampled instead.
 */
public class JudgeTrace {
    static final int MOST_FRAMES = 48;
    static final int MOST_SAMPLES = 400;
    static final int LEAST_SAMPLES = 20;
    static final int SEVERAL_READS = 3;
    static final int ENDLESS_READS = 20000;

    static final PrintStream ERRORS = System.err;
    static long wantedByte, cpuMs, outputBytes;
    static volatile long printed, lateReads;

    static boolean isOwn(StackTraceElement frame) {
        String name = frame.getClassName();
        for (String start : new String[] {"java.", "jdk.", "sun.", "JudgeTrace"}) {
            if (name.startsWith(start)) return false;
        }
        return true;
    }

    /** The user's calls, with the innermost first. */
    static List<StackTraceElement> ownFrames(StackTraceElement[] stack) {
        List<StackTraceElement> frames = new ArrayList<>();
        for (StackTraceElement frame : stack) {
            if (isOwn(frame)) frames.add(frame);
        }
        return frames;
    }

    static void say(String event, Collection<StackTraceElement> places) {
        StringBuilder text = new StringBuilder("\njudge-trace: ").append(event).append('\n');
        int count = 0;
        for (StackTraceElement place : places) {
            if (count++ == MOST_FRAMES) break;
            text.append("frame ").append(place.getFileName()).append(':');
            text.append(place.getLineNumber()).append('\n');
        }
        ERRORS.print(text);
    }

    /** Behind a buffer of the program's own, a byte comes out long after it was printed. */
    static void sayWhoPrints() {
        StackTraceElement[] stack = new Throwable().getStackTrace();
        for (int i = 1; i < stack.length; i++) {
            if (!isOwn(stack[i])) continue;
            if (stack[i - 1].getClassName().equals("java.io.PrintStream"))
                say("printed", ownFrames(stack));
            return;
        }
    }

    static class Output extends FilterOutputStream {
        Output() {
            super(new FileOutputStream(FileDescriptor.out));
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            if (wantedByte >= printed && wantedByte - printed < length) sayWhoPrints();
            printed += length;
            if (outputBytes == 0 || printed < outputBytes / 2) out.write(bytes, start, length);
        }
    }

    static class Input extends FileInputStream {
        Input() {
            super(FileDescriptor.in);
        }

        @Override
        public int read(byte[] bytes, int start, int length) throws IOException {
            int count = super.read(bytes, start, length);
            if (count < 0) lateReads++;
            return count;
        }
    }

    static class Sampler extends Thread {
        final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        final List<List<StackTraceElement>> samples = new ArrayList<>();
        long busiest;

        /** 1 at the nearest bound. A program may do its work in a thread with a larger stack. */
        double progress() {
            long mostNs = 0;
            for (long id : threads.getAllThreadIds()) {
                long ns = id == getId() ? 0 : threads.getThreadCpuTime(id);
                if (ns > mostNs) {
                    mostNs = ns;
                    busiest = id;
                }
            }
            double flooded = outputBytes == 0 ? 0 : (double) printed / outputBytes;
            double read = (double) lateReads / ENDLESS_READS;
            return Math.max(mostNs / 1e6 / cpuMs, Math.max(flooded, read));
        }

        void sample() {
            ThreadInfo info = threads.getThreadInfo(busiest, Integer.MAX_VALUE);
            if (info == null) return;
            if (samples.size() == MOST_SAMPLES) samples.remove(0);
            samples.add(ownFrames(info.getStackTrace()));
        }

        /** Goes inwards for as long as all samples are in one call. */
        void saySpins() {
            Deque<Set<StackTraceElement>> spins = new ArrayDeque<>();
            for (int depth = 1; spins.size() < MOST_FRAMES; depth++) {
                Set<StackTraceElement> places = new HashSet<>();
                boolean allGoDeeper = true;
                for (List<StackTraceElement> frames : samples) {
                    if (frames.size() >= depth) places.add(frames.get(frames.size() - depth));
                    allGoDeeper &= frames.size() > depth;
                }
                spins.push(places);
                if (places.size() != 1 || !allGoDeeper) break;
            }
            for (Set<StackTraceElement> places : spins) say("spun", places);
        }

        @Override
        public void run() {
            while (progress() < 0.5) LockSupport.parkNanos(5000000);
            long lateReadsBefore = lateReads;
            while (progress() < 1 || samples.size() < LEAST_SAMPLES) {
                sample();
                LockSupport.parkNanos(1000000);
            }
            if (lateReads - lateReadsBefore >= SEVERAL_READS)
                say("still reading", Collections.<StackTraceElement>emptyList());
            saySpins();
            say("stopped", samples.get(samples.size() - 1));
            Runtime.getRuntime().halt(1);
        }
    }

    public static void main(String[] arguments) throws Throwable {
        String[] numbers = System.getenv("JUDGE_TRACE").split(" ");
        wantedByte = Long.parseLong(numbers[0]);
        cpuMs = Long.parseLong(numbers[2]);
        outputBytes = Long.parseLong(numbers[3]);
        if (wantedByte >= 0 || outputBytes > 0)
            System.setOut(new PrintStream(new Output(), false, "UTF-8"));
        if (cpuMs > 0) {
            System.setIn(new BufferedInputStream(new Input()));
            Thread sampler = new Sampler();
            sampler.setDaemon(true);
            sampler.start();
        }
        Method main = Class.forName(arguments[0]).getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
        } catch (InvocationTargetException failure) {
            throw failure.getCause();
        }
    }
}

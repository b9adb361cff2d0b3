package judge_probes;

import java.io.*;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;

/**
 * Runs an instrumented program on one request after another, loading its classes anew for each.
 *
 * <p>Arguments: the folder of classes, the class to start, and the number of probes. runs.py tells
 * the form of a request and of a reply.
 */
public class Host {
    public static int mutant;
    private static final int MOST_OUTPUT = 1 << 25;
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static long steps, mostSteps;
    private static long[] counts, lows, highs, since, turns;
    private static boolean[] isSet;
    private static volatile boolean failed, exited;

    /** Ends a run. It has no trace, which would be slow to make on a deep stack. */
    private static final class Halt extends Error {
        Halt() { super(null, null, false, false); }
    }

    public static void branch(int at) { counts[at]++; }

    public static void call(int at) {
        counts[at]++;
        if (++steps > mostSteps) throw new Halt();
    }

    public static void turn(int at, int outer) {
        call(at);
        if (since[at] != counts[outer]) { since[at] = counts[outer]; turns[at] = 0; }
        if (++turns[at] > highs[at]) highs[at] = turns[at];
    }

    public static long value(int at, long number) {
        if (!isSet[at] || number < lows[at]) lows[at] = number;
        if (!isSet[at] || number > highs[at]) highs[at] = number;
        isSet[at] = true;
        return number;
    }

    public static int value(int at, int number) { value(at, (long) number); return number; }
    public static short value(int at, short number) { return number; }
    public static byte value(int at, byte number) { return number; }
    public static char value(int at, char letter) { return letter; }
    public static float value(int at, float number) { return number; }
    public static double value(int at, double number) { value(at, (long) number); return number; }
    public static boolean value(int at, boolean truth) { return truth; }

    public static <T> T value(int at, T it) {
        // A class of the program's own could count steps in its `size`.
        if (it == null || it.getClass().getClassLoader() != null) return it;
        if (it instanceof Collection) value(at, ((Collection<?>) it).size());
        else if (it instanceof Map) value(at, ((Map<?, ?>) it).size());
        else if (it instanceof Integer || it instanceof Long) value(at, ((Number) it).longValue());
        return it;
    }

    /** Stands in for System.exit. */
    public static void exit(int status) {
        failed |= status != 0;
        exited = true;
        throw new Halt();
    }

    public static void main(String[] arguments) throws Exception {
        DataInputStream requests = new DataInputStream(System.in);
        DataOutputStream replies = new DataOutputStream(System.out);
        System.setErr(new PrintStream(new Sink()));
        ThreadGroup group = new ThreadGroup("program") {
            @Override
            public void uncaughtException(Thread thread, Throwable thrown) { failed |= !exited; }
        };
        for (int probes = Integer.parseInt(arguments[2]); ; replies.flush()) {
            mutant = requests.readInt();
            mostSteps = requests.readLong();
            byte[] input = new byte[requests.readInt()];
            requests.readFully(input);
            reset(probes);
            Sink output = new Sink();
            System.setIn(new ByteArrayInputStream(input));
            System.setOut(new PrintStream(output, false, "UTF-8"));
            Thread[] running = {new Thread(group, () -> start(arguments[0], arguments[1]))};
            running[0].start();
            do running[0].join(); while (group.enumerate(running) > 0);
            output.write(report().getBytes());
            failed |= steps > mostSteps;
            replies.writeInt(failed ? 0 : output.size());
            if (!failed) output.writeTo(replies);
        }
    }

    private static void reset(int probes) {
        counts = new long[probes];
        lows = new long[probes];
        highs = new long[probes];
        since = new long[probes];
        turns = new long[probes];
        isSet = new boolean[probes];
        counts[0] = 1;
        steps = 0;
        failed = exited = false;
    }

    private static String report() {
        StringBuilder report = new StringBuilder("\n").append(steps);
        for (int at = 0; mutant < 0 && at < counts.length; at++) {
            report.append(' ').append(counts[at]).append(' ').append(lows[at]);
            report.append(' ').append(highs[at]);
        }
        return report.toString();
    }

    private static void start(String folder, String name) {
        try {
            Method main = new Loader(folder).loadClass(name).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (Throwable thrown) {
            failed |= !exited;
        }
    }

    private static final class Sink extends ByteArrayOutputStream {
        @Override
        public void write(byte[] bytes, int offset, int length) {
            if (length > MOST_OUTPUT - size()) reset();
            else super.write(bytes, offset, length);
        }
    }

    private static final class Loader extends ClassLoader {
        private final String folder;

        Loader(String folder) {
            super(ClassLoader.getSystemClassLoader().getParent());
            this.folder = folder;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(Host.class.getName())) return Host.class;
            try {
                if (!CLASSES.containsKey(name)) {
                    String file = name.replace('.', '/') + ".class";
                    CLASSES.put(name, Files.readAllBytes(Paths.get(folder, file)));
                }
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
            return defineClass(name, CLASSES.get(name), 0, CLASSES.get(name).length);
        }
    }
}

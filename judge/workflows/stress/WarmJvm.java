import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;

/**
 * Runs a program on one input after another, loading its classes anew for each.
 *
 * <p>Arguments: the folder of classes, and the class to start. A request is (long ticket, int CPU
 * milliseconds, int wall milliseconds, int length, input). A reply is (long ticket, byte ending,
 * int exit code, int milliseconds, int length, output). warm_jvm.py is the other end.
 */
public class WarmJvm {
    private static final byte ENDED = 0, OVERDUE = 1, UNSURE = 2;
    private static final int MOST_OUTPUT = 1 << 20;
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static String folder, mainClass;
    private static volatile Run current;

    public static void main(String[] arguments) throws Exception {
        folder = arguments[0];
        mainClass = arguments[1];
        DataInputStream requests = new DataInputStream(System.in);
        DataOutputStream replies =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        while (true) {
            long ticket = requests.readLong();
            int cpuLimit = requests.readInt(), wallLimit = requests.readInt();
            byte[] input = new byte[requests.readInt()];
            requests.readFully(input);
            Run run = current = new Run();
            long millis = run.execute(input, cpuLimit, wallLimit);
            replies.writeLong(ticket);
            replies.writeByte(run.ending);
            replies.writeInt(run.status);
            replies.writeInt((int) millis);
            replies.writeInt(run.output.length);
            replies.write(run.output);
            replies.flush();
        }
    }

    /** Stands in for System.exit. Whatever the program does as the error unwinds is ignored. */
    public static void exit(int status) {
        current.end(ENDED, status & 0xFF);
        throw new Error("exit");
    }

    private static final class Run implements Runnable {
        private final Sink stdout = new Sink(), stderr = new Sink();
        private byte ending = -1;
        private int status;
        private byte[] output;

        /** The time that it took: CPU time, unless it was too short for that to be worth asking. */
        long execute(byte[] input, int cpuLimit, int wallLimit) throws InterruptedException {
            // Wrapped as the JVM wraps its own, so that closing and buffering act the same.
            System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
            System.setOut(new PrintStream(new BufferedOutputStream(stdout), true));
            System.setErr(new PrintStream(stderr, true));
            Thread thread = new Thread(this, "main");
            long start = System.nanoTime(), cpu = 0;
            thread.start();
            for (thread.join(20); thread.isAlive(); thread.join(10)) {
                cpu = Math.max(cpu, Clock.THREADS.getThreadCpuTime(thread.getId()) / 1_000_000);
                if (cpu > cpuLimit || (System.nanoTime() - start) / 1_000_000 > wallLimit) {
                    synchronized (this) {
                        // After System.exit, only a fresh process would have ended it.
                        byte late = ending < 0 ? OVERDUE : UNSURE;
                        end(late, 0);
                        ending = late;
                    }
                    break;
                }
            }
            return cpu;
        }

        @Override
        public void run() {
            try {
                Method main = new Loader().loadClass(mainClass).getMethod("main", String[].class);
                if (!Modifier.isStatic(main.getModifiers())) throw new NoSuchMethodException();
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
                end(ENDED, 0);
            } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
                // An overflow may have struck inside the JDK and left it in a bad state.
                end(thrown.getCause() instanceof VirtualMachineError ? UNSURE : ENDED, 1);
            } catch (Throwable other) {
                end(UNSURE, 1);
            }
        }

        synchronized void end(byte how, int code) {
            if (ending >= 0) return;
            ending = stdout.overflowed || stderr.overflowed ? UNSURE : how;
            status = code;
            output = stdout.toByteArray();
        }
    }

    /** Loaded on first use, which most runs never reach. */
    private static final class Clock {
        static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    }

    private static final class Sink extends ByteArrayOutputStream {
        volatile boolean overflowed;

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            if (length > MOST_OUTPUT - size()) overflowed = true;
            else super.write(bytes, offset, length);
        }
    }

    private static final class Loader extends ClassLoader {
        Loader() {
            super(ClassLoader.getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.equals(WarmJvm.class.getName())) return WarmJvm.class;
            if (name.startsWith("java.")) return super.loadClass(name, resolve);
            Class<?> known = findLoadedClass(name);
            if (known != null) return known;
            try {
                if (!CLASSES.containsKey(name)) {
                    String file = name.replace('.', '/') + ".class";
                    CLASSES.put(name, redirectExit(Files.readAllBytes(Paths.get(folder, file))));
                }
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
            return defineClass(name, CLASSES.get(name), 0, CLASSES.get(name).length);
        }
    }

    /** Adds this class to a class file's constant pool, and points System.exit at it. */
    private static byte[] redirectExit(byte[] file) throws IOException {
        ByteBuffer pool = ByteBuffer.wrap(file);
        int count = pool.getChar(8), at = 10;
        int[] starts = new int[count];
        for (int index = 1; index < count; index++) {
            int tag = file[at];
            starts[index] = at + 1;
            at += 1 + (tag == 1 ? 2 + pool.getChar(at + 1) : constantSize(tag));
            if (tag == 5 || tag == 6) index++;
        }
        for (int start : starts) {
            boolean isMethod = start > 0 && file[start - 1] == 10;
            if (isMethod
                    && nameOf(pool, starts, start).equals("java/lang/System")
                    && nameOf(pool, starts, start + 2).equals("exit")) {
                pool.putChar(start, (char) (count + 1));
            }
        }
        pool.putChar(8, (char) (count + 2));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(file, 0, at);
        out.writeByte(1);
        out.writeUTF(WarmJvm.class.getName());
        out.writeByte(7);
        out.writeShort(count);
        out.write(file, at, file.length - at);
        return bytes.toByteArray();
    }

    private static int constantSize(int tag) {
        switch (tag) {
            case 5: case 6: return 8;
            case 7: case 8: case 16: case 19: case 20: return 2;
            case 15: return 3;
            default: return 4;
        }
    }

    /** The name in the class or name-and-type entry whose index stands at `at`. */
    private static String nameOf(ByteBuffer pool, int[] starts, int at) throws IOException {
        int text = starts[pool.getChar(starts[pool.getChar(at)])];
        return new String(pool.array(), text + 2, pool.getChar(text), "UTF-8");
    }
}

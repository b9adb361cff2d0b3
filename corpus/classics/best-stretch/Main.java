// Model-written.
import java.io.*;
import java.util.*;

public class Main {
    static StreamTokenizer in =
        new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int nextInt() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        int tests = nextInt();
        StringBuilder out = new StringBuilder();
        while (tests-- > 0) {
            int n = nextInt();
            long[] a = new long[n];
            for (int i = 0; i < n; i++) a[i] = nextInt();
            long best = a[0];
            long ending = 0;
            for (int i = 0; i < n; i++) {
                ending = Math.max(ending + a[i], a[i]);
                best = Math.max(best, ending);
            }
            out.append(best).append('\n');
        }
        System.out.print(out);
    }
}

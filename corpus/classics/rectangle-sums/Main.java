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
        int n = nextInt(), m = nextInt(), q = nextInt();
        long[][] sum = new long[n + 1][m + 1];
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= m; c++)
                sum[r][c] = nextInt() + sum[r - 1][c] + sum[r][c - 1] - sum[r - 1][c - 1];
        StringBuilder out = new StringBuilder();
        while (q-- > 0) {
            int a = nextInt(), c = nextInt(), b = nextInt(), d = nextInt();
            long total = sum[b][d] - sum[a - 1][d] - sum[b][c - 1] + sum[a - 1][c - 1];
            out.append(total).append('\n');
        }
        System.out.print(out);
    }
}

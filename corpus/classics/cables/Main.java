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

    static boolean enough(int[] cables, long length, int k) {
        long pieces = 0;
        for (int cable : cables) pieces += cable / length;
        return pieces >= k;
    }

    public static void main(String[] args) throws IOException {
        int n = nextInt(), k = nextInt();
        int[] cables = new int[n];
        for (int i = 0; i < n; i++) cables[i] = nextInt();
        long low = 1, high = Arrays.stream(cables).max().getAsInt();
        while (low <= high) {
            long middle = (low + high) / 2;
            if (enough(cables, middle, k)) low = middle + 1;
            else high = middle - 1;
        }
        System.out.println(high);
    }
}

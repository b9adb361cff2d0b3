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

    static int compare(int[] a, int[] b) {
        if (a[1] != b[1]) return Integer.compare(a[1], b[1]);
        return Integer.compare(a[0], b[0]);
    }

    public static void main(String[] args) throws IOException {
        int n = nextInt();
        List<int[]> meetings = new ArrayList<>();
        for (int i = 0; i < n; i++) meetings.add(new int[] {nextInt(), nextInt()});
        meetings.sort(Main::compare);
        int held = 0, free = 0;
        for (int[] meeting : meetings) {
            if (meeting[0] >= free) {
                held++;
                free = meeting[1];
            }
        }
        System.out.println(held);
    }
}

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

    static List<List<Integer>> rivals = new ArrayList<>();
    static int[] team;

    static boolean split(int start) {
        Queue<Integer> queue = new ArrayDeque<>();
        team[start] = 1;
        queue.add(start);
        while (!queue.isEmpty()) {
            int u = queue.poll();
            for (int v : rivals.get(u)) {
                if (team[v] == team[u]) return false;
                if (team[v] == 0) {
                    team[v] = -team[u];
                    queue.add(v);
                }
            }
        }
        return true;
    }

    public static void main(String[] args) throws IOException {
        int n = nextInt(), m = nextInt();
        for (int i = 0; i <= n; i++) rivals.add(new ArrayList<>());
        for (int i = 0; i < m; i++) {
            int u = nextInt(), v = nextInt();
            rivals.get(u).add(v);
            rivals.get(v).add(u);
        }
        team = new int[n + 1];
        boolean possible = true;
        for (int start = 1; start <= n; start++)
            if (team[start] == 0) possible &= split(start);
        System.out.println(possible ? "YES" : "NO");
    }
}

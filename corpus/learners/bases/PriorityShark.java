import java.io.*;
import java.util.*;

class Main {
    static class Node implements Comparable<Node> {
        int x, y, dist;

        Node(int x, int y, int dist) {
            this.x = x;
            this.y = y;
            this.dist = dist;
        }

        public int compareTo(Node o) {
            if (dist != o.dist) return dist - o.dist;
            if (x != o.x) return x - o.x;
            return y - o.y;
        }
    }

    static int n, size = 2;
    static int[][] map;
    static int[] dx = {-1, 0, 0, 1};
    static int[] dy = {0, -1, 1, 0};

    static Node search(Node shark) {
        Queue<Node> q = new PriorityQueue<>();
        boolean[][] visited = new boolean[n][n];
        q.add(new Node(shark.x, shark.y, 0));
        visited[shark.x][shark.y] = true;
        while (!q.isEmpty()) {
            Node cur = q.poll();
            if (map[cur.x][cur.y] != 0 && map[cur.x][cur.y] < size) return cur;
            for (int d = 0; d < 4; d++) {
                int nx = cur.x + dx[d];
                int ny = cur.y + dy[d];
                if (nx < 0 || ny < 0 || nx >= n || ny >= n) continue;
                if (visited[nx][ny] || map[nx][ny] > size) continue;
                visited[nx][ny] = true;
                q.add(new Node(nx, ny, cur.dist + 1));
            }
        }
        return null;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        n = Integer.parseInt(br.readLine().trim());
        map = new int[n][n];
        Node shark = null;
        for (int i = 0; i < n; i++) {
            StringTokenizer st = new StringTokenizer(br.readLine());
            for (int j = 0; j < n; j++) {
                map[i][j] = Integer.parseInt(st.nextToken());
                if (map[i][j] == 9) {
                    shark = new Node(i, j, 0);
                    map[i][j] = 0;
                }
            }
        }
        int time = 0, eat = 0;
        while (true) {
            Node fish = search(shark);
            if (fish == null) break;
            time += fish.dist;
            map[fish.x][fish.y] = 0;
            shark = fish;
            eat++;
            if (eat == size) {
                size++;
                eat = 0;
            }
        }
        System.out.println(time);
    }
}

import java.util.*;

class Main {
    static int n, sharkR, sharkC, minDist, minR, minC;
    static int size = 2;
    static int[][] arr;
    static int[] dr = {-1, 1, 0, 0};
    static int[] dc = {0, 0, -1, 1};

    static void consider(int r, int c, int d) {
        if (d < minDist) {
            minDist = d;
            minR = r;
            minC = c;
        } else if (d == minDist) {
            if (r < minR || (r == minR && c < minC)) {
                minR = r;
                minC = c;
            }
        }
    }

    static void bfs() {
        int[][] check = new int[n][n];
        Queue<int[]> queue = new LinkedList<>();
        queue.offer(new int[] {sharkR, sharkC});
        check[sharkR][sharkC] = 1;
        while (!queue.isEmpty()) {
            int[] now = queue.poll();
            for (int i = 0; i < 4; i++) {
                int r = now[0] + dr[i];
                int c = now[1] + dc[i];
                if (r < 0 || c < 0 || r >= n || c >= n) continue;
                if (check[r][c] != 0 || arr[r][c] > size) continue;
                check[r][c] = check[now[0]][now[1]] + 1;
                if (arr[r][c] > 0 && arr[r][c] < size) {
                    consider(r, c, check[r][c] - 1);
                }
                queue.offer(new int[] {r, c});
            }
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        n = sc.nextInt();
        arr = new int[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                arr[i][j] = sc.nextInt();
                if (arr[i][j] == 9) {
                    sharkR = i;
                    sharkC = j;
                }
            }
        }
        arr[sharkR][sharkC] = 0;
        int result = 0;
        int eatCount = 0;
        while (true) {
            minDist = Integer.MAX_VALUE;
            minR = -1;
            minC = -1;
            bfs();
            if (minR == -1) break;
            result += minDist;
            arr[minR][minC] = 0;
            sharkR = minR;
            sharkC = minC;
            eatCount++;
            if (eatCount == size) {
                size++;
                eatCount = 0;
            }
        }
        System.out.println(result);
    }
}

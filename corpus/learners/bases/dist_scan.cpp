#include <cstdio>
#include <cstring>
#include <queue>
using namespace std;

#define MAX 20
#define INF 987654321

int n;
int a[MAX][MAX];
int dist[MAX][MAX];
int sx, sy, sz = 2, ate;
int dx[4] = {0, 0, 1, -1};
int dy[4] = {1, -1, 0, 0};

void bfs() {
    memset(dist, -1, sizeof(dist));
    queue<pair<int, int>> q;
    q.push({sx, sy});
    dist[sx][sy] = 0;
    while (!q.empty()) {
        int x = q.front().first;
        int y = q.front().second;
        q.pop();
        for (int k = 0; k < 4; k++) {
            int nx = x + dx[k];
            int ny = y + dy[k];
            if (nx < 0 || ny < 0 || nx >= n || ny >= n) continue;
            if (dist[nx][ny] != -1 || a[nx][ny] > sz) continue;
            dist[nx][ny] = dist[x][y] + 1;
            q.push({nx, ny});
        }
    }
}

int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            scanf("%d", &a[i][j]);
            if (a[i][j] == 9) {
                sx = i;
                sy = j;
                a[i][j] = 0;
            }
        }
    }
    int ans = 0;
    while (true) {
        bfs();
        int best = INF, bx = -1, by = -1;
        for (int x = 0; x < n; x++) {
            for (int y = 0; y < n; y++) {
                if (dist[x][y] == -1) continue;
                if (a[x][y] == 0 || a[x][y] >= sz) continue;
                if (dist[x][y] < best) {
                    best = dist[x][y];
                    bx = x;
                    by = y;
                }
            }
        }
        if (best == INF) break;
        ans += best;
        a[bx][by] = 0;
        sx = bx;
        sy = by;
        ate++;
        if (ate == sz) {
            sz++;
            ate = 0;
        }
    }
    printf("%d\n", ans);
    return 0;
}

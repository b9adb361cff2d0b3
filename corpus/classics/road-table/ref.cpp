// Model-written.
#include <bits/stdc++.h>
using namespace std;

const int INF = 1e9;
int dist[405][405];

int main() {
    int n;
    scanf("%d", &n);
    for (int a = 1; a <= n; a++) {
        for (int b = 1; b <= n; b++) {
            scanf("%d", &dist[a][b]);
            if (a != b && dist[a][b] == 0) dist[a][b] = INF;
        }
    }
    for (int k = 1; k <= n; k++)
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++)
                dist[i][j] = min(dist[i][j], dist[i][k] + dist[k][j]);
    long long total = 0;
    for (int a = 1; a <= n; a++)
        for (int b = a + 1; b <= n; b++)
            if (dist[a][b] < INF) total += dist[a][b];
    cout << total << "\n";
}

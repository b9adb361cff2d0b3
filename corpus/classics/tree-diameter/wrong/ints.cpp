// Model-written.
#include <bits/stdc++.h>
using namespace std;

vector<pair<int, int>> edges[100001];
int longest = 0, farthest = 1;

void visit(int u, int parent, int dist) {
    if (dist > longest) longest = dist, farthest = u;
    for (auto [v, w] : edges[u])
        if (v != parent) visit(v, u, dist + w);
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v, w;
        scanf("%d %d %d", &u, &v, &w);
        edges[u].push_back({v, w});
        edges[v].push_back({u, w});
    }
    visit(1, 0, 0);
    visit(farthest, 0, 0);
    printf("%d\n", longest);
}

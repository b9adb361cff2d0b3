#include <algorithm>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

struct Cell {
    int r, c, d;
};

int N;
int sea[21][21];
bool visited[21][21];
int dr[] = {-1, 0, 0, 1};
int dc[] = {0, -1, 1, 0};

bool cmp(const Cell& a, const Cell& b) {
    if (a.d != b.d) return a.d < b.d;
    if (a.r != b.r) return a.r < b.r;
    return a.c < b.c;
}

vector<Cell> findFish(Cell start, int level) {
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) visited[i][j] = false;
    vector<Cell> fish;
    queue<Cell> q;
    q.push({start.r, start.c, 0});
    visited[start.r][start.c] = true;
    while (!q.empty()) {
        Cell cur = q.front();
        q.pop();
        for (int i = 0; i < 4; i++) {
            int nr = cur.r + dr[i];
            int nc = cur.c + dc[i];
            if (nr < 0 || nr >= N || nc < 0 || nc >= N) continue;
            if (visited[nr][nc]) continue;
            if (sea[nr][nc] > level) continue;
            visited[nr][nc] = true;
            Cell next = {nr, nc, cur.d + 1};
            if (sea[nr][nc] != 0 && sea[nr][nc] < level) fish.push_back(next);
            q.push(next);
        }
    }
    return fish;
}

int main() {
    cin >> N;
    Cell shark = {0, 0, 0};
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < N; j++) {
            cin >> sea[i][j];
            if (sea[i][j] == 9) shark = {i, j, 0};
        }
    }
    int level = 2, cnt = 0, total = 0;
    while (true) {
        sea[shark.r][shark.c] = 0;
        vector<Cell> fish = findFish(shark, level);
        if (fish.empty()) break;
        sort(fish.begin(), fish.end(), cmp);
        shark = fish[0];
        total += shark.d;
        if (++cnt == level) {
            level++;
            cnt = 0;
        }
    }
    cout << total << '\n';
}

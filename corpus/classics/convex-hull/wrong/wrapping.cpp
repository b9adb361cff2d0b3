// Model-written.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<pair<long long, long long>> points(n);
    for (auto &[x, y] : points) scanf("%lld %lld", &x, &y);
    auto start = *min_element(points.begin(), points.end()), at = start;
    int corners = 0;
    do {
        long long dx = 0, dy = 0;
        for (auto [px, py] : points) {
            long long x = px - at.first, y = py - at.second, cross = dx * y - dy * x;
            if (cross < 0 || (cross == 0 && abs(x) + abs(y) > abs(dx) + abs(dy))) dx = x, dy = y;
        }
        at = {at.first + dx, at.second + dy};
        corners++;
    } while (at != start);
    printf("%d\n", corners);
}

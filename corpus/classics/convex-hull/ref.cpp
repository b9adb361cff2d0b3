// Model-written.
#include <bits/stdc++.h>
using namespace std;

using Point = pair<long long, long long>;

bool turnsLeft(Point a, Point b, Point c) {
    long long x1 = b.first - a.first, y1 = b.second - a.second;
    long long x2 = c.first - a.first, y2 = c.second - a.second;
    return x1 * y2 - x2 * y1 > 0;
}

int sides(const vector<Point> &points) {
    vector<Point> chain;
    for (Point p : points) {
        while (chain.size() >= 2 && !turnsLeft(chain[chain.size() - 2], chain.back(), p))
            chain.pop_back();
        chain.push_back(p);
    }
    return chain.size() - 1;
}

int main() {
    int n;
    scanf("%d", &n);
    vector<Point> points(n);
    for (auto &[x, y] : points) scanf("%lld %lld", &x, &y);
    sort(points.begin(), points.end());
    int lower = sides(points);
    reverse(points.begin(), points.end());
    int upper = sides(points);
    printf("%d\n", n == 1 ? 1 : lower + upper);
}

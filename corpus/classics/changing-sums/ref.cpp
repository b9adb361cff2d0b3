// Model-written.
#include <bits/stdc++.h>
using namespace std;

int n, q;
vector<long long> a;
vector<long long> tree;

void add(int at, long long change) {
    for (int i = at; i <= n; i += i & -i) tree[i] += change;
}

long long prefix(int at) {
    long long sum = 0;
    for (int i = at; i > 0; i -= i & -i) sum += tree[i];
    return sum;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cin >> n >> q;
    a.resize(n + 1);
    tree.resize(n + 1);
    for (int i = 1; i <= n; i++) {
        cin >> a[i];
        add(i, a[i]);
    }
    while (q--) {
        int kind, x, y;
        cin >> kind >> x >> y;
        if (kind == 1) {
            add(x, y - a[x]);
            a[x] = y;
        } else {
            cout << prefix(y) - prefix(x - 1) << "\n";
        }
    }
}
